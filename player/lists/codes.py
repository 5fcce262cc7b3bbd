"""The codes of Mastermind and of Bulls and Cows, which are generated from their names and not stored."""

import math
import os
import re
from itertools import permutations, product
from typing import NamedTuple

from guesstree.player.errors import InputError
from guesstree.player.rules.checks import MAX_LENGTH
from guesstree.player.rules.colours import SYMBOLS

DIGITS = "0123456789"
MAX_CODES = 63_245  # The most words that the compiler's reply table takes as both answers and guesses.

PATTERNS = {
    "mastermind-PxC": "P pegs and C colours",
    "mastermind-PxC-no-repeats": "P pegs of different colours, among C",
    "bulls-and-cows-P": "P different digits",
    "bulls-and-cows-P-no-leading-zero": "P different digits, of which the first is not 0",
}

_MASTERMIND = re.compile(r"mastermind-([0-9]{1,9})x([0-9]{1,9})(-no-repeats)?")
_BULLS_AND_COWS = re.compile(r"bulls-and-cows(?:-([0-9]{1,9}))?(-no-leading-zero)?")
# A dot or a slash makes it a path, and a comma a list of words.
_NEAR_MISSES = {
    r"(?i)master[-_ ]?mind(?![a-z])[^./\\,]*": "a Mastermind size; write mastermind-PxC for P pegs "
    "and C colours, as in mastermind-4x6 or mastermind-4x6-no-repeats",
    r"(?i)bulls?([-_ ]*(and|n|&)[-_ ]*|[-_])cows?(?![a-z])[^./\\,]*": "a size of Bulls and Cows; write "
    "bulls-and-cows-P for P digits, as in bulls-and-cows-3 or bulls-and-cows-4-no-leading-zero",
}


class Codes(NamedTuple):
    """All the codes of one size."""

    length: int
    symbols: str
    repeats: bool
    leading_zero: bool = True

    @property
    def about(self) -> str:
        if self.symbols == DIGITS:
            return f"codes of {self.length} different digits{'' if self.leading_zero else ', not 0 first'}"
        return f"{self.length} pegs and {len(self.symbols)} colours{'' if self.repeats else ', none twice'}"

    @property
    def size(self) -> int:
        symbols = len(self.symbols)
        every: int = symbols**self.length if self.repeats else math.perm(symbols, self.length)
        return every if self.leading_zero else every - every // symbols

    def words(self) -> list[str]:
        """Every code, sorted."""
        symbols, length = self.symbols, self.length
        codes = product(symbols, repeat=length) if self.repeats else permutations(symbols, length)
        return ["".join(code) for code in codes if self.leading_zero or code[0] != "0"]


def named_codes(name: str) -> Codes | None:
    """The codes that a name such as mastermind-4x6 asks for. None if it is another name."""
    if found := _MASTERMIND.fullmatch(name):
        codes = _mastermind(name, int(found[1]), int(found[2]), repeats=not found[3])
    elif found := _BULLS_AND_COWS.fullmatch(name):
        codes = Codes(int(found[1] or 4), DIGITS, repeats=False, leading_zero=not found[2])
        if not 1 <= codes.length <= len(DIGITS):
            raise InputError(
                f"{name} has {codes.length} digits; a code has 1 to {len(DIGITS)} different ones"
            )
    else:
        for pattern, cure in _NEAR_MISSES.items():
            if re.fullmatch(pattern, name) and not os.path.exists(name):
                raise InputError(f"{name!r} is neither a file nor {cure}")
        return None
    if codes.size > MAX_CODES:
        raise InputError(f"{name} is too large: it has {codes.size:,} codes, and the limit is {MAX_CODES:,}")
    return codes


def _mastermind(name: str, pegs: int, colours: int, *, repeats: bool) -> Codes:
    if not 1 <= pegs <= MAX_LENGTH:
        raise InputError(f"{name} has {pegs} pegs; a code has 1 to {MAX_LENGTH}")
    if not 1 <= colours <= len(SYMBOLS):
        raise InputError(f"{name} has {colours} colours; there can be 1 to {len(SYMBOLS)}")
    if pegs > colours and not repeats:
        raise InputError(
            f"{name} has no codes: {pegs} pegs need at least {pegs} colours; the pegs come first"
        )
    return Codes(pegs, SYMBOLS[:colours], repeats)
