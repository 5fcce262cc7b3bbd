"""Which English words people know, and which should never be suggested to them."""

from functools import cache

from guesstree.player.lists.bundled import SLURS, read_weights


def familiarity(word: str) -> int:
    """How well known a five-letter word is, as a weight. Any word that is not listed weighs 1."""
    return _familiarities().get(word, 1)


@cache
def slurs() -> frozenset[str]:
    """Slurs and obscenities, of any length."""
    return frozenset(SLURS.answers())


@cache
def _familiarities() -> dict[str, int]:
    return read_weights("familiarity")
