"""Which English words people know, and which should never be suggested to them."""

from functools import cache

from guesstree.player.lists.bundled import SLURS, read_weights
from guesstree.player.rules.game import Game, contains


def familiarity(word: str) -> int:
    """How well known a five-letter word is, as a weight. Any word that is not listed weighs 1."""
    return _familiarities().get(word, 1)


@cache
def slurs() -> frozenset[str]:
    """Slurs and obscenities, of any length."""
    return frozenset(SLURS.answers())


def slurs_in(game: Game) -> set[str]:
    """The slurs among a game's guesses, unless it is known to be in another language."""
    if game.language not in (None, "en"):
        return set()
    return {word for word in slurs() if contains(game.guesses, word)}


@cache
def _familiarities() -> dict[str, int]:
    return read_weights("familiarity")
