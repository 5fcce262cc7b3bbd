"""What the companion knows of English: which words are familiar, and which are slurs."""

from collections.abc import Sequence
from dataclasses import replace

from guesstree.player import Game
from guesstree.player.lists.familiar import familiarity, slurs_in

_SAMPLE = 50


def unlisted_weights(game: Game, words: Sequence[str]) -> dict[str, int]:
    """How likely each of some words is to be the secret, though none is an answer.

    On an English Wordle list, which is one whose answers are mostly familiar, familiar words are likelier.
    """
    sample = game.answers[:: len(game.answers) // _SAMPLE + 1]
    if game.rule.colours_letters and 2 * sum(familiarity(word) > 1 for word in sample) > len(sample):
        return {word: familiarity(word) for word in words}
    return dict.fromkeys(words, 1)


def avoiding_slurs(game: Game) -> Game:
    return replace(game, avoid=tuple(sorted(slurs_in(game).union(game.avoid))))
