"""A table of questions from a CSV file: a row for each secret, and a column for each question.

Names, questions and cells are kept as they are written, but for the space around them.
"""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from guesstree.player.errors import InputError
from guesstree.player.lists.bundled import find_list
from guesstree.player.lists.encodings import decode, read_limited
from guesstree.player.lists.grid import Line, read_grid
from guesstree.player.lists.numbers import weights_of
from guesstree.player.lists.options import Entries, ListContent, ListOptions, Note
from guesstree.player.lists.reader import WordSource
from guesstree.player.rules.listed import Questions
from guesstree.player.rules.typed import listing, loosely, match

_WEIGHT_HEADS = ("weight", "weights", "frequency", "freq", "count", "probability", "prior", "likelihood")
_SHORT_WORDS = ("y", "n", "no", "ja", "si", "sí", "da", "ne", "да")


class TableFile(NamedTuple):
    """The table, with its secrets and questions sorted, and each secret's weight if they were asked for."""

    table: Questions
    weights: Mapping[str, object] | None


def read_table(source: WordSource, options: ListOptions, *, weighted: bool) -> TableFile:
    if find_list(source) or not isinstance(source, str | os.PathLike | ListContent):
        raise InputError("table feedback needs a CSV file, with a row for each secret; this is a word list")
    content, name = _content(source)
    notes: list[str] = []
    try:
        found = _parse(content, options, weighted, notes.append)
    except InputError as error:
        raise InputError(f"in {name}, {error}") from None
    for note in notes:
        options.note(f"In {name}: {note}")
    return found


def read_names(source: WordSource, choices: Sequence[str], what: str, options: ListOptions) -> set[str]:
    """Some of a table's secrets or questions, given as strings or in a file with one on each line."""
    texts: Iterable[object]
    if isinstance(source, str | os.PathLike | ListContent):
        lines = decode(_content(source)[0], options.as_secondary(), options.note).split("\n")
        texts = [line for line in lines if line.strip()]
    else:
        texts = source
    names = set()
    for text in map(str, texts):
        if (name := match(text, choices)) is None:
            raise InputError(f"{text[:60]!r} is not one of the table's {what}")
        names.add(name)
    return names


def _content(source: str | os.PathLike[str] | ListContent) -> tuple[bytes, str]:
    if isinstance(source, ListContent):
        return source.content, source.name
    return read_limited(source), "standard input" if source == "-" else repr(os.fspath(source))


def _parse(content: bytes, options: ListOptions, weighted: bool, note: Note) -> TableFile:
    places, lines = read_grid(content, options, note)
    if _only_counts_the_rows(lines):
        note(f"skipped column {places[0]}, which numbers the rows; the secrets are those of the next")
        places, lines = places[1:], [Line(number, cells[1:]) for number, cells in lines]
    header, *rows = lines
    if not rows:
        raise InputError("there is a header, but no row; write a secret and its replies on each line")
    _check_full(places, header, rows)
    _check_distinct(
        "question", [(f"column {at}", cell) for at, cell in zip(places, header.cells, strict=True)][1:]
    )
    _check_distinct("secret", [(f"line {row.number}", row.cells[0]) for row in rows])
    names = [row.cells[0] for row in rows]
    columns = {head: [row.cells[place] for row in rows] for place, head in enumerate(header.cells) if place}
    if sum(head in cells for head, cells in columns.items()) * 2 > len(columns):
        note("the first line is taken as the questions, but it looks like a row of replies")
    weights = None
    if weighted:
        cells = columns.pop(_weight_head(columns, places[1:], options.weight_column, note))
        entries = Entries(names, cells, [row.number for row in rows])
        weights = weights_of(entries, names, names, options.decimal)
        if not columns:
            raise InputError("there are names and weights, but no question")
    for head in () if weighted else columns:
        if loosely(head) in _WEIGHT_HEADS and _are_numbers(columns[head]):
            note(
                f"the column {head!r} is taken as a question; if it says how likely each is, give --weighted"
            )
    taken, asked = {*names, *columns}, {}
    for head, cells in columns.items():
        question = head
        while question in taken and (question != head or head in names):
            question += "?"  # A question is no secret, so they may not share a name.
        taken.add(question)
        asked[question] = _one_spelling(head, cells, note)
    questions = sorted(asked)
    by_name = sorted(zip(names, zip(*map(asked.__getitem__, questions), strict=True), strict=True))
    _note_twins(by_name, note)
    return TableFile(Questions(sorted(names), questions, (row for _, row in by_name)), weights)


def _only_counts_the_rows(lines: list[Line]) -> bool:
    """Whether an index comes before the names, as pandas and databases write one."""
    header, *rows = (line.cells for line in lines)
    if len(header) < 3 or len({cells[1] for cells in rows}) < max(len(rows), 3):
        return False
    if not header[0] and all(cells[0] == str(number) for number, cells in enumerate(rows)):
        return all(any(map(str.isalpha, cells[1])) for cells in rows)
    return "name" in re.split(r"[ _]", header[1].lower()) and all(cells[0].isdecimal() for cells in rows)


def _check_full(places: list[int], header: Line, rows: list[Line]) -> None:
    if "" in header.cells[1:]:
        raise InputError(f"column {places[header.cells.index('', 1)]} has no question in the header")
    for number, cells in rows:
        if cells == header.cells:
            raise InputError(f"line {number} repeats the header; drop it")
        if not cells[0]:
            raise InputError(f"line {number} has no name in its first column")
        if "" in cells:
            place = cells.index("")
            raise InputError(
                f"line {number}, column {places[place]} is empty: {cells[0][:40]!r} has no reply to "
                f"{header.cells[place][:60]!r}; fill it in, with a word such as none if need be"
            )


def _check_distinct(what: str, placed: list[tuple[str, str]]) -> None:
    places: dict[str, str] = {}
    for place, text in placed:
        if (first := places.setdefault(_tidied(text), place)) != place:
            raise InputError(
                f"the {what} {text[:60]!r} comes twice, in {first} and {place}; rename or drop one"
            )


def _tidied(text: str) -> str:
    """Texts that are equal in this form look the same."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def _weight_head(
    columns: dict[str, list[str]], places: list[int], given: str | int | None, note: Note
) -> str:
    heads = list(columns)
    if given is not None:
        if (head := match(str(given), heads)) is not None:
            return head
        if str(given) in map(str, places):
            return heads[places.index(int(given))]
        raise InputError(f"there is no column {given!r} for the weights; choose from {listing(heads, 'or')}")
    if len(named := [head for head in heads if loosely(head) in _WEIGHT_HEADS]) == 1:
        return named[0]
    numeric = [head for head in heads if _are_numbers(columns[head]) and not {*columns[head]} <= {"0", "1"}]
    if len(numeric) == 1:
        note(f"the weights are taken from the column {numeric[0]!r}; --weight-column names another")
        return numeric[0]
    raise InputError("no one column is plainly the weights; name it with --weight-column")


def _are_numbers(cells: list[str]) -> bool:
    return all(not cell.strip("0123456789.,%eE+- ") and any(map(str.isdigit, cell)) for cell in cells)


def _one_spelling(head: str, cells: list[str], note: Note) -> list[str]:
    """Yes, yes and YES are one reply, as nobody could tell which is meant. AA and Aa are two."""
    spellings: dict[str, list[str]] = {}
    for cell, _ in Counter(cells).most_common():
        spellings.setdefault(re.sub(r"(?<=\d)\.0+$|\.$", "", loosely(cell)), []).append(cell)
    usual: dict[str, str] = {}
    for plain, variants in spellings.items():
        if len(variants) == 1:
            continue
        forms = {_tidied(variant) for variant in variants}
        is_long = sum(map(str.isalpha, plain)) > 2
        is_word = plain in _SHORT_WORDS or (is_long and all(map(_has_usual_case, forms)))
        if len(forms) == 1 or is_word:
            usual.update(dict.fromkeys(variants, variants[0]))
            note(f"under {head!r}, {listing(variants)} are taken as one reply")
        else:
            note(f"under {head!r}, {listing(variants)} look alike, but are taken as different replies")
    return [usual.get(cell, cell) for cell in cells]


def _has_usual_case(text: str) -> bool:
    return text in (text.lower(), text.upper(), text.capitalize(), text.title())


def _note_twins(rows: Iterable[tuple[str, tuple[str, ...]]], note: Note) -> None:
    alike: dict[tuple[str, ...], list[str]] = {}
    for name, replies in rows:
        alike.setdefault(replies, []).append(name)
    if twins := [listing(names) for names in alike.values() if len(names) > 1]:
        more = f"; and {len(twins) - 3:,} more groups" if len(twins) > 3 else ""
        note(f"no question separates these, so they are named together: {'; '.join(twins[:3])}{more}")
