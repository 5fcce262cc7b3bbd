"""The codes of Mastermind and of Bulls and Cows, which are generated and not stored."""

import os
import re
from itertools import permutations, product

from guesstree.player.errors import InputError
from guesstree.player.rules.game import MAX_LENGTH

MASTERMIND = "mastermind-PxC"
COLOURS = "123456789abcdefghijklmnopqrstuvwxyz"
MAX_CODES = 63_245  # The most words that the compiler's reply table takes as both answers and guesses.


def mastermind_size(name: str) -> tuple[int, int] | None:
    """The pegs and the colours that a name such as mastermind-4x6 asks for. None if it is another name."""
    found = re.fullmatch(r"mastermind-([0-9]{1,9})x([0-9]{1,9})", name)
    if found is None:
        if re.fullmatch(r"mastermind(-[^./\\]*)?", name) and not os.path.exists(name):
            raise InputError(
                f"{name!r} is neither a file nor a Mastermind size; "
                f"write {MASTERMIND} for P pegs and C colours, as in mastermind-4x6"
            )
        return None
    pegs, colours = map(int, found.groups())
    if not 1 <= pegs <= MAX_LENGTH:
        raise InputError(f"{name} has {pegs} pegs; a code has 1 to {MAX_LENGTH}")
    if not 1 <= colours <= len(COLOURS):
        raise InputError(f"{name} has {colours} colours; there can be 1 to {len(COLOURS)}")
    if colours**pegs > MAX_CODES:
        raise InputError(
            f"{name} is too large: it has {colours**pegs:,} codes, and the limit is {MAX_CODES:,}"
        )
    return pegs, colours


def mastermind(pegs: int, colours: int) -> list[str]:
    """Every code, sorted. Colours may repeat."""
    return list(map("".join, product(COLOURS[:colours], repeat=pegs)))


def bulls_and_cows() -> list[str]:
    """Every code of four different digits, sorted. It may start with 0."""
    return list(map("".join, permutations("0123456789", 4)))
