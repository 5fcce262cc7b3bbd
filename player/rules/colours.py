"""Colour names for the pegs of a code. The first name stands for 1, the second for 2, and so on."""

import re
from collections.abc import Iterable, Sequence

from guesstree.player.errors import InputError
from guesstree.player.rules.typed import listing

SYMBOLS = "123456789abcdefghijklmnopqrstuvwxyz"
USUAL = ("red", "green", "blue", "yellow", "orange", "purple", "white", "black", "pink")
"""The names in a game that was given none. The first six differ in their initials."""


def check_colours(colours: Sequence[str], words: Iterable[str]) -> None:
    if odd := [
        name for name in colours if not (isinstance(name, str) and name.isalpha() and name == name.lower())
    ]:
        raise InputError(f"a colour's name is one word of small letters, unlike {odd[0]!r:.40}")
    if twice := [name for place, name in enumerate(colours) if name in colours[:place]]:
        raise InputError(f"the colour {twice[0]} is named twice")
    if len(colours) > len(SYMBOLS):
        raise InputError(f"there can be at most {len(SYMBOLS)} colours")
    if unnamed := set("".join(words)).difference(SYMBOLS[: len(colours)]):
        raise InputError(
            f"{len(colours)} colours name the pegs 1 to {SYMBOLS[len(colours) - 1]}, "
            f"but the codes have {min(unnamed)!r} too"
        )


def usual_colours(words: Iterable[str]) -> tuple[str, ...]:
    """The usual names for these codes, or none if they are not made of the digits from 1."""
    symbols = set("".join(words))
    return USUAL[: int(max(symbols))] if symbols <= set(SYMBOLS[: len(USUAL)]) else ()


def read_colours(text: str, colours: Sequence[str], length: int) -> str | None:
    """The code for "red red gr blue" or for initials such as "rrgb". None if the text is not meant so."""
    names = re.split(r"[\s,-]+", text)
    if len(names) == 1 and len(text) == length and text not in colours:
        names = list(text)
    meanings = [[name] if name in colours else [c for c in colours if c.startswith(name)] for name in names]
    if not (all(map(str.isalpha, names)) and any(meanings)):
        return None
    for name, meant in zip(names, meanings, strict=True):
        if len(meant) > 1:
            raise InputError(f"{name!r} could be {listing(meant, 'or')}; type more of it")
        if not meant:
            raise InputError(
                f"{name[:40]!r} is none of the colours, which are {listing(colours)}; --colours names others"
            )
    return "".join(SYMBOLS[colours.index(colour)] for (colour,) in meanings)


def write_colours(code: str, colours: Sequence[str]) -> str:
    names = dict(zip(SYMBOLS, colours, strict=False))
    return " ".join(names.get(symbol, symbol) for symbol in code)
