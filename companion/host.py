"""The secret of a hosted game."""

import random

from guesstree.player.rules.game import Game


def pick_secret(game: Game, seed: str | None = None) -> str:
    """One of the answers, as likely as its weight. The same seed gives the same word."""
    return random.Random(seed).choices(game.answers, game.weights)[0]
