"""A CSV file as a header and full rows, with the line that each row starts on."""

import csv
import io
import re
from itertools import islice
from typing import NamedTuple

from guesstree.player.errors import InputError

_DELIMITERS = ",;\t|"
_SAMPLE_ROWS = 200


class Line(NamedTuple):
    number: int
    cells: list[str]


def read_grid(text: str) -> list[Line]:
    """The header and then the rows, all of one width. Blank rows and blank last columns are left out."""
    declared = re.match(r'"?sep=(.)"?\n', text)  # Excel's own way to name the delimiter.
    if declared:
        text = text[declared.end() - 1 :]
    delimiter = (
        declared[1] if declared and declared[1] != '"' else max(_DELIMITERS, key=lambda d: _fit(text, d))
    )
    lines = _split(text, delimiter)
    if not lines:
        raise InputError("there is no table, as the file is empty")
    header = lines[0].cells
    width = max(place for place, cell in enumerate(header, 1) if cell)
    if width < 2:
        raise InputError(
            "the first line has one column; a table has the names and then a column for each question, "
            "separated by commas, semicolons or tabs"
        )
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
    return [Line(number, cells[:width]) for number, cells in lines]


def _fit(text: str, delimiter: str) -> tuple[bool, float, int]:
    """How well a delimiter suits: it splits the header, most rows alike, and into many columns."""
    try:
        widths = [
            len(row) for row in islice(csv.reader(io.StringIO(text), delimiter=delimiter), _SAMPLE_ROWS)
        ]
    except csv.Error:
        return False, 0, 0
    widths = [width for width in widths if width] or [0]
    return widths[0] > 1, widths.count(widths[0]) / len(widths), widths[0]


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
