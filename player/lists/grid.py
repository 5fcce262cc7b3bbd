"""Rows of cells, which every format gives, and what word lists and tables both ask of them."""

import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple, TypeVar

from guesstree.player.errors import InputError
from guesstree.player.lists.numbers import numbers_in
from guesstree.player.lists.options import AmbiguousListError, ListOptions, Note, examples

_T = TypeVar("_T")

Row = tuple[int, list[str]]
"""The number of a line or an entry, and its cells without the space around them."""

MAX_TITLES = 10

_WORD_HEADING = re.compile(
    r"(# ?)?(words?|word_?list|answers?|secrets?|solutions?|guesses|codes?|equations?|lemma"
    r"|wort|wörter|palabras?|palavra|mots|parola|woord|kelime|слово):?",
    re.IGNORECASE,
)
_WEIGHT_HEADING = re.compile(
    r"(#|word|total)?[ _]?(weight|freq(uency)?|count|occurrence|score|prob(ability)?|prior|likelihood)s?",
    re.IGNORECASE,
)
_LABEL_HEADING = re.compile(
    r"(?i:rank|^(#|n[or°º]\.?|number|pos|priority)$|(?<![^\W_])(id|idx|index|key|row|line|order|position"
    r"|rang|rango|platz|year|jahr|año|année|date|day|puzzle|game|length|unnamed)(?![^\W_]))|[a-z]I[dD]$"
)
_NUMBER = re.compile(
    r"(?:[+\-\u2212(]|\# ?)?[.,]?\d[\d.,'\u2019 \xa0\u202f]{0,400}(e[+-]?\d+)? ?[%)]?|[+-]?(nan|inf)",
    re.IGNORECASE,
)


class Grid:
    """Rows that are not blank. `header` says whether the first names the columns, if the format shows it."""

    def __init__(self, rows: list[Row], header: bool | None = None) -> None:
        self.rows = rows
        self.header = header

    def __len__(self) -> int:
        return len(self.rows)


class Request(NamedTuple):
    """What a format is asked for. A table's cells are any text, so none is cut at a bullet or a comment."""

    options: ListOptions
    note: Note
    is_table: bool = False


def sample(items: Sequence[_T]) -> Sequence[_T]:
    """Up to about 400 items, from all over."""
    return items[:: len(items) // 200 or 1]


def mostly(votes: Sequence[object]) -> bool:
    return 2 * sum(map(bool, votes)) > len(votes)


def is_word_heading(cell: str) -> bool:
    return bool(_WORD_HEADING.fullmatch(cell))


def is_weight_heading(cell: str) -> bool:
    return bool(_WEIGHT_HEADING.fullmatch(cell))


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def filled(cells: list[str]) -> list[str]:
    return list(filter(None, cells))


def column_of(rows: Sequence[Row], index: int) -> list[str]:
    return [cells[index] if index < len(cells) else "" for _, cells in rows]


def without_titles(rows: list[Row], note: Note) -> list[Row]:
    """A title is a lone cell above the rows that have several, unless it is as long as the cells below it."""
    for top, (_, cells) in enumerate(rows[:MAX_TITLES]):
        title, *others = filled(cells)
        place, below = cells.index(title), sample(rows[top + 1 :])
        # The header of two columns may leave the first without a name.
        is_header = place and all(len(row) == place + 1 and row[place - 1] for _, row in below)
        is_word = title.isalnum() and {len(cell) for cell in column_of(below, place)} == {len(title)}
        if others or is_header or is_word:
            for _, dropped in rows[:top]:
                note(f"dropped the title {filled(dropped)[0][:60]!r}")
            return rows[top:]
    return rows


def without_total(rows: list[Row], decimal: str | None, note: Note) -> list[Row]:
    """A spreadsheet's last row can pass for a secret, and would take half of all the weight."""
    if len(rows) > 2 and (name := filled(rows[-1][1])[0]).lower().rstrip(":") in ("total", "sum"):
        for at in range(min(len(rows[-1][1]), 50)):
            with suppress(InputError):
                *parts, last = (float(each or 0) for each in numbers_in(column_of(rows, at), decimal))
                if last and math.isclose(sum(parts), last, rel_tol=1e-4):
                    note(f"dropped the last row, {name!r}, which is the sum of the others")
                    return rows[:-1]
    return rows


def find_column(choice: str | int, names: Sequence[str], width: int) -> int:
    """The index of a column that is given by its name, or by its number from 1."""
    wanted = str(choice).strip().lower()
    for index, name in enumerate(names):
        if wanted in (name.lower(), name.lower().strip("#?: ")):
            return names.index(str(choice)) if choice in names else index
    if wanted.isdecimal() and len(wanted) < 10 and 1 <= int(wanted) <= width:
        return int(wanted) - 1
    named = f", or one of {examples(names)}" if names else ""
    raise InputError(f"there is no column {choice!r:.40}; give a number from 1 to {width}{named}")


class NoWeightsError(InputError):
    """The only numbers are ranks, ids, years or the like."""


def find_weights(numbers: Mapping[int, list[str]], names: Sequence[str], words_at: int, note: Note) -> int:
    """Which of the columns of numbers holds the weights. There is at least one to choose from."""
    heads = {index: names[index] if index < len(names) else "" for index in numbers}
    found = [index for index in numbers if is_weight_heading(heads[index])] or [
        index
        for index, cells in numbers.items()
        if not (_LABEL_HEADING.search(heads[index]) or _are_labels(filled(cells), index < words_at))
    ]
    if not found:
        raise NoWeightsError(
            f"column {min(numbers) + 1} seems to hold ranks, ids or years, which are no weights; "
            f"if a larger number does mean a likelier secret, give --weight-column {min(numbers) + 1}"
        )
    if len(found) > 1:
        raise AmbiguousListError(
            f"columns {found[0] + 1} and {found[1] + 1} both hold numbers; "
            "choose with --weight-column NAME or NUMBER, or quote a decimal comma"
        )
    if len(numbers) > 1 or (names and not is_weight_heading(heads[found[0]])):
        note(f"read the weights of column {found[0] + 1}; --weight-column names another")
    return found[0]


def _are_labels(cells: list[str], come_first: bool) -> bool:
    """Whether numbers only label their rows. Few weights can rise by chance, but many hardly will."""
    if all(re.fullmatch(r"# ?\d+|\d+[.)]|(1[89]|20)\d\d([01]\d[0-3]\d)?", cell) for cell in cells):
        return True
    if not all(re.fullmatch(r"\d{1,18}(\.0)?", cell) for cell in cells):
        return False
    values = [int(cell.partition(".")[0]) for cell in cells]
    # Equal ranks share a number, as in 1, 2, 2, 4.
    counts_up = all(this in (last, values[0] + at) for at, (last, this) in enumerate(pairwise(values), 1))
    distinct = len(set(values))
    if counts_up and distinct >= (2 if come_first else 3):
        return True
    is_shuffled = max(values) - min(values) == distinct - 1
    return len(values) == distinct >= (3 if come_first else 6) and (is_shuffled or values == sorted(values))
