"""Splitting a game's words into letters, where a letter may have several code points.

`letters.py` decides what a letter is, and may need a library for it. A game keeps the longer letters that it
found, its tiles, and splits by those, so that a stored tree plays the same everywhere and with no library.
"""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from guesstree.player.errors import InputError
from guesstree.player.rules.letters import Speller, spell

_JOINERS = "\u200c\u200d"


def find_tiles(words: Iterable[str], letters: str, digraphs: tuple[str, ...]) -> tuple[str, ...]:
    """The digraphs, and the letters of several code points that these words have."""
    if letters != "graphemes":
        return digraphs
    spellings = {word: tuple(spell(word, letters, digraphs)) for word in words}
    found = {letter for spelling in spellings.values() for letter in spelling if len(letter) > 1}
    tiles = tuple(sorted(found.union(digraphs)))
    by_tiles = speller(letters, digraphs, tiles)
    if odd := [word for word, spelling in spellings.items() if by_tiles(word) != spelling]:
        raise InputError(f"{odd[0]!a} can be split into letters in two ways; leave it out")
    return tiles


@lru_cache(maxsize=8)  # The positions of a game are games too, and share its spellings.
def speller(letters: str, digraphs: tuple[str, ...], tiles: tuple[str, ...]) -> Speller:
    """What splits a word. It remembers its answers."""
    remember = lru_cache(maxsize=1 << 20)
    if letters == "jamo":
        return remember(lambda word: tuple(spell(word, letters, digraphs)))
    known, sizes = frozenset(tiles), sorted({len(tile) for tile in tiles}, reverse=True)

    def leans_back(word: str, place: int) -> bool:
        """Whether the code point here belongs to the letter before it."""
        if letters != "graphemes" or place >= len(word):
            return False
        return word[place] in _JOINERS or unicodedata.category(word[place]) in ("Mn", "Me")

    def split(word: str) -> tuple[str, ...]:
        found, start = [], 0
        while start < len(word):
            ends = (start + size for size in sizes if word[start : start + size] in known)
            end = next((end for end in ends if not leans_back(word, end)), start + 1)
            while leans_back(word, end):
                end += 1
            found.append(word[start:end])
            start = end
        return tuple(found)

    return remember(split)
