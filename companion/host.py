"""The other side of a game: it keeps a secret, and scores guesses."""

import random

from guesstree.player import Game, Tree
from guesstree.player.rules.replies import read_listed


class Host:
    """Without a `secret` it draws an answer, as likely as its weight, and the same for the same `seed`."""

    def __init__(self, source: Tree | Game, secret: str | None = None, *, seed: str | None = None) -> None:
        self.game = game = source.game if isinstance(source, Tree) else source
        if secret is None:
            secret = random.Random(seed).choices(game.answers, game.weights)[0]
        self.secret = read_listed(game, secret)

    def reply(self, guess: str) -> str:
        """The reply to a guess as typed. Raises InputError unless it is in the guess list."""
        return self.game.reply(read_listed(self.game, guess), self.secret)
