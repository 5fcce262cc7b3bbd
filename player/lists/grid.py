"""A CSV file or a workbook as a header and full rows, with the line that each row starts on."""

import csv
import io
import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

from guesstree.player.errors import InputError
from guesstree.player.lists.encodings import decode
from guesstree.player.lists.options import MAX_ENTRIES, ListOptions, Note, check_count, examples

_DELIMITERS = ",;\t|"
_SAMPLE_ROWS = 200


class Line(NamedTuple):
    number: int
    cells: list[str]


def read_grid(content: bytes, options: ListOptions, note: Note) -> tuple[list[int], list[Line]]:
    """The numbers of the columns, and the header and rows with a cell in each. What is blank is left out."""
    if content.startswith(b"PK\3\4"):
        lines, delimiter = _first_sheet(content, options, note), ""
    else:
        lines, delimiter = _lines(decode(content, options, note))
    if not lines:
        raise InputError("there is no table, as the file is empty")
    lines = _without_title(lines, note)
    header = lines[0].cells
    width = max(place for place, cell in enumerate(header, 1) if cell)
    for number, cells in lines[1:]:
        if any(extra := cells[width:]) and len(cells) == len(header):
            place = width + next(place for place, cell in enumerate(extra, 1) if cell)
            raise InputError(f"column {place} has no question in the header")
        if len(cells) < width or any(extra):
            cure = f"; put a cell that holds {delimiter!r} in quotes" if len(cells) > width else ""
            raise InputError(
                f"line {number} ({cells[0][:40]!r}) has {len(cells)} cell{'s' * (len(cells) > 1)}, "
                f"but the header has {width}{cure}"
            )
    used = [place for place in range(width) if any(cells[place] for _, cells in lines)]
    return [place + 1 for place in used], [Line(at, [cells[place] for place in used]) for at, cells in lines]


def _first_sheet(content: bytes, options: ListOptions, note: Note) -> list[Line]:
    from guesstree.player.lists.formats.workbook import sheets_of

    if not (sheets := sheets_of(content, options)):
        return []
    (name, sheet), *others = sheets
    if others:
        note(f"read the sheet {name[:40]!r}, and ignored {examples([other for other, _ in others])}")
    width = max(len(cells) for _, cells in sheet.rows)
    check_count(width * len(sheet.rows), "cells, counting empty ones", 2 * MAX_ENTRIES)
    return [Line(number, cells + [""] * (width - len(cells))) for number, cells in sheet.rows]


def _lines(text: str) -> tuple[list[Line], str]:
    """The rows of a text, and its delimiter."""
    declared = re.match(r'"?sep=(.)"?\n', text)  # Excel's own way to name the delimiter.
    if declared:
        text = text[declared.end() - 1 :]
    delimiter = (
        declared[1] if declared and declared[1] != '"' else max(_DELIMITERS, key=lambda d: _fit(text, d))
    )
    lines = _split(text, delimiter)
    if delimiter == "|":  # Markdown draws a rule under the header.
        lines = [line for line in lines if not all(re.fullmatch(":?--+:?|:-:|", cell) for cell in line.cells)]
    return lines, delimiter


def _fit(text: str, delimiter: str) -> tuple[int, int]:
    """How well a delimiter suits: how many rows it splits alike, and into how many columns."""
    try:
        rows = islice(csv.reader(io.StringIO(text), delimiter=delimiter), _SAMPLE_ROWS)
        widths = Counter(len(row) for row in rows if len(row) > 1)
    except csv.Error:
        return 0, 0
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _without_title(lines: list[Line], note: Note) -> list[Line]:
    start = next((place for place, line in enumerate(lines) if any(line.cells[1:])), None)
    if start is None:
        raise InputError(
            "there is only one column; a table has the names and then a column for each question, "
            "separated by commas, semicolons or tabs"
        )
    if start:
        note(
            f"skipped {lines[0].cells[0][:40]!r} as a title; the questions are on line {lines[start].number}"
        )
    return lines[start:]


def _split(text: str, delimiter: str) -> list[Line]:
    # A space after a closing quote is common in typed files, and the strict parser would refuse it.
    quoted, end = r'"(?:[^"]|"")*+"', re.escape(delimiter)
    text = re.sub(rf"(?<![^{end}\n]) *+({quoted}) *+", r"\1", text)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    lines, number = [], 1
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                lines.append(Line(number, cells))
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {number} is not CSV ({error}); check its quotes") from None
    return lines
