"""The weights that a list has beside its words, as numbers. `weights.py` turns those into integers."""

import re
from collections.abc import Sequence
from decimal import Decimal

from guesstree.player.errors import InputError
from guesstree.player.lists.options import Entries
from guesstree.player.lists.weights import gather_weights

_FORM = "write a word and its weight on each line, as in crane 2.5"
_NUMBER = re.compile(r"[+-]?((\d++\.?\d*+|\.\d+)(e[+-]?\d{1,9})?|nan|inf|infinity)", re.ASCII | re.IGNORECASE)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,.'’ \xa0\u202f])\d{3}(\1\d{3})*([,.]\d+)?")  # noqa: RUF001
_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}[,.]\d{3}")


def weights_of(
    entries: Entries, folded: list[str], words: list[str], decimal: str | None
) -> dict[str, Decimal]:
    """The weight of each of `words`, exactly as written. `folded` runs beside the entries."""
    if entries.weights is None:
        raise InputError(f"there are no weights; {_FORM}")
    numbers = numbers_in(entries.weights, decimal)
    wanted, pairs = set(words), []
    for index, (word, cell, weight) in enumerate(zip(folded, entries.weights, numbers, strict=True)):
        where = f"line {entries.lines[index]}" if entries.lines else f"entry {index + 1}"
        if not word:
            raise InputError(f"{where} has no word; {_FORM}")
        if word not in wanted:
            continue
        if not cell:
            raise InputError(f"{where} has no weight for {word!r}; {_FORM}")
        if weight is None:
            raise InputError(f"{where} has {cell[:40]!r} where a weight should be; {_FORM}")
        pairs.append((word, weight))
    weights = gather_weights(pairs)
    return {word: weights[word] for word in words}


def numbers_in(cells: Sequence[str], decimal: str | None) -> list[Decimal | None]:
    """The number in each cell of a column, or None where it has none."""
    if all(cell.endswith("%") for cell in cells):
        cells = [cell[:-1].strip() for cell in cells]
    mark = {"point": ".", "comma": ","}[decimal] if decimal else _decimal_mark(cells)
    return [_number(cell, mark) for cell in cells]


def _decimal_mark(cells: Sequence[str]) -> str:
    """The mark that the column shows itself to use. Alone, 1,500 could be either of two numbers."""
    doubtful = []
    for cell in cells:
        if _EITHER.fullmatch(cell):
            doubtful.append(cell)
        elif marks := re.findall("[,.]", cell):
            return marks[-1] if marks.count(marks[-1]) == 1 else ",."[marks[-1] == ","]
    # Where every weight has three places after a point, both readings give the same proportions.
    if doubtful and not (len(doubtful) == len(cells) and all("." in cell for cell in doubtful)):
        raise InputError(
            f"the weight {doubtful[0]!r} may have decimals or thousands; give --decimal point or comma"
        )
    return "."


def _number(cell: str, mark: str) -> Decimal | None:
    if (grouped := _GROUPED.fullmatch(cell)) and grouped[1] != mark:
        whole = len(cell) - len(grouped[3] or "")
        cell = cell[:whole].replace(grouped[1], "") + cell[whole:]
    if mark == ",":
        if "." in cell:
            return None
        cell = cell.replace(",", ".")
    return Decimal(cell) if len(cell) < 1100 and _NUMBER.fullmatch(cell) else None
