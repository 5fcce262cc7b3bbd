"""Plain text and CSV: what parts the cells, and which text is a comment. Quotes are read before comments."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from guesstree.player.lists.formats.column import SEPARATOR, pieces, read_column
from guesstree.player.lists.formats.request import Request, Row, mostly, sample
from guesstree.player.lists.formats.table import is_heading, is_number, read_table
from guesstree.player.lists.options import MAX_ENTRIES, Entries, check_count

_Line = tuple[int, str]

_COMMENT = re.compile(r"(?<!\S)(?:#|//(?!\S*\d=))(?s:.*)")
_COMMENT_BUT_NO_NUMBER = re.compile(r"(?<!\S)(?:#(?! ?\d)|//(?!\S*\d=))(?s:.*)")
_NUMBER_THEN_MORE = re.compile(r"# ?\d{1,9}+[.):]?[\s,;|]++(?:\d[\d./-]{5,9}+[\s,;|]++)?[^\W\d]")
_DATE_THEN_SIGN = re.compile(r"\A( *+\d{1,4}([-/.])\d{1,2}\2\d{1,4}) ++# *+(?=[^\W\d])")
_QUOTED_CELL = re.compile(r'(?<![^,;\t|\n]) *+"(?![,;\t|]\d)(?:[^"]|"")*+"(?= *+(?:[,;\t|\n]|\Z))')
# A list of frequencies may count the quotation mark as a word.
_COUNTED_QUOTE = re.compile(r'(?:\d+[,;\t|])?"[^\s",;|]*[,;\t|][\d.,;\t|eE+-]*\d')
_NUMBERING = re.compile(r"#?\d+[.):](?:\s+|(?=[^\W\d][^\W\d]))|[-*•]\s+(?=\w)")
_SPACED_WEIGHT = re.compile(r"[^\s,;]+ +[+-]?\d[\d.]*,\d[\d,.eE+%-]*")
_WORD_AND_WEIGHT = re.compile(r"""(?:[^\s,;:]+ *(:)|["']?[^\W\d]+["']? *(=)) *[+-]?\.?\d[\d.,eE+%-]*[,;]?""")
_GLOSSED = re.compile(r"\A([^\W\d]{2,}+)(?::| ++[-\u2013\u2014]) ++(?=[^\W\d][^\t]*$)")  # cigar - a roll
_BLANK = " \t,;\xa0"


def read_lines(text: str, request: Request) -> Entries:
    separators = sum(map(text.count, " \t,;|\n"))
    check_count(separators, "separators", 4 * MAX_ENTRIES)
    if separators >= MAX_ENTRIES:
        check_count(len(text.translate(str.maketrans(",;|", "   ")).split(None, MAX_ENTRIES)))
    text = re.sub(r"\A\s*+sep=.(?=\n|\Z)", "", text)

    # The shape is judged on a sample of the lines, with each quoted cell as one plain letter.
    lines = text.split("\n")
    masked = _QUOTED_CELL.sub("q", text).split("\n") if '"' in text else lines
    probe = sample([line for line in masked if line.strip(_BLANK)])
    if mostly(list(map(_DATE_THEN_SIGN.match, probe))):
        lines, probe = ([_DATE_THEN_SIGN.sub(r"\1 ", line) for line in each] for each in (lines, probe))
    comment = _COMMENT_BUT_NO_NUMBER if mostly(list(map(_NUMBER_THEN_MORE.search, probe))) else _COMMENT
    probe = [bare for line in probe if (bare := comment.sub("", line)).strip(_BLANK)]
    if mostly([_NUMBERING.match(line.lstrip()) for line in probe]):
        request.note("dropped the numbers or bullets that start the lines")
        lines, probe = list(map(_unnumbered, lines)), list(map(_unnumbered, probe))
    if len(probe) > 2 and mostly(list(map(_GLOSSED.match, probe))):
        lines, probe = ([_GLOSSED.sub("\\1\t", line) for line in each] for each in (lines, probe))

    if not probe or (_is_one_column(probe) and not request.weighted):
        if "#" in text or "//" in text:
            lines, whole = [comment.sub("", line) for line in lines], lines
            _note_comments(sum(map(str.__ne__, lines, whole)), request)
        return read_column([line.strip(_BLANK) for line in lines], request)
    delimiter = _delimiter(probe)
    if not any(sign in text for sign in ('"', "#", "//")):
        rows = [(at, _cells(line, delimiter)) for at, line in enumerate(lines, 1) if line.strip(_BLANK)]
        return read_table(rows, request)
    rows, comments = _rows(lines, delimiter, comment, request)
    return read_table(*_without_comments(rows, comments, delimiter, comment, request))


def _unnumbered(line: str) -> str:
    return line[found.end() :] if (found := _NUMBERING.match(line := line.lstrip())) else line


def _is_one_column(probe: list[str]) -> bool:
    lines = [line.strip(_BLANK) for line in probe]
    has_header = len(lines) > 1 and re.search("[,;\t]", lines[0]) and any(map(is_heading, pieces(lines[0])))
    single = [
        not (SEPARATOR.search(line) or "|" in line or _WORD_AND_WEIGHT.fullmatch(line)) for line in lines
    ]
    return mostly(single) and not has_header


def _delimiter(probe: list[str]) -> str | None:
    """The sign between cells, or None for spaces. In `crane;1,5` and `crane 1,5` the comma is none."""
    weighted = [found for line in probe if (found := _WORD_AND_WEIGHT.fullmatch(line.strip()))]
    if 2 * len(weighted) >= len(probe):
        return weighted[0][1] or weighted[0][2]
    for sign in "\t;|,":
        if 2 * sum(sign in line for line in probe) >= len(probe):
            with_sign = [line.strip() for line in probe if sign in line]
            return None if sign == "," and all(map(_SPACED_WEIGHT.fullmatch, with_sign)) else sign
    return None


def _rows(
    lines: list[str], delimiter: str | None, comment: re.Pattern[str], request: Request
) -> tuple[list[Row], list[_Line]]:
    """The rows, and apart from them the lines that are comments from their start."""
    rows: list[Row] = []
    comments: list[_Line] = []
    at, may_span = 0, True
    while at < len(lines):
        line, used = lines[at], 1
        if line.lstrip().startswith(("#", "//")) and comment.match(line.lstrip()):
            comments.append((at + 1, line.strip()))
        elif line.strip(_BLANK):
            is_open = line.count('"') % 2 and not _COUNTED_QUOTE.fullmatch(line)
            if may_span and is_open and delimiter and not (used := _span(lines, at, delimiter)):
                request.note(
                    f"line {at + 1} opens a quote that is never closed, so each line is read as a row"
                )
                may_span, used = False, 1
            rows.append((at + 1, _cells(line if used == 1 else "\n".join(lines[at : at + used]), delimiter)))
        at += used
    return rows, comments


def _span(lines: list[str], at: int, delimiter: str) -> int:
    """How many lines the row at this one takes, or 0 if its quote is a stray one."""
    following = (lines[each] + "\n" for each in range(at, len(lines)))
    reader = csv.reader(following, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        next(reader)
    except csv.Error:
        return 0
    return reader.line_num


def _cells(text: str, delimiter: str | None) -> list[str]:
    if delimiter is None:
        return text.split()
    if delimiter in ":=":
        text = text.rstrip(_BLANK)
    cells = text.split(delimiter)
    if '"' in text and not _COUNTED_QUOTE.fullmatch(text):
        with suppress(csv.Error):
            cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    cells = list(map(str.strip, cells))
    if delimiter == "\t" and len(cells) == 3 and cells[0] and not cells[1] and is_number(cells[2]):
        del cells[1]  # Two tabs line the numbers up.
    return cells


def _without_comments(
    rows: list[Row], comments: list[_Line], delimiter: str | None, comment: re.Pattern[str], request: Request
) -> tuple[list[Row], Request]:
    """In a table, a # that has more cells after it is text, so long as the row is as wide as the others."""
    if not rows:
        return rows, request
    probe = [cells for _, cells in sample(rows)]
    plain = [cells for cells in probe if not any(map(comment.search, cells))]
    width = Counter(map(len, plain or probe)).most_common(1)[0][0]
    is_grid = mostly([len(set(map(len, cells))) == 1 for cells in plain])
    count, kept = len(comments), []
    for index, (number, cells) in enumerate(rows):
        if comment.search("\n".join(cells)):
            at = next(at for at, cell in enumerate(cells) if comment.search(cell))
            cut = [*cells[:at], *filter(None, [comment.sub("", cells[at]).strip()])]
            is_header = index == 0 and plain and not any(map(is_number, cut))
            # Where every row has one, no row shows the true width, and spaces around it mark a comment.
            is_inside = at < width - 1 and (plain or not re.search(" (#|//) ", cells[at]))
            is_name = is_header and "#" in (cells[at][0], cells[at][-1])
            if is_grid or len(cells) != width or not (is_name or (is_inside and delimiter)):
                cells, count = cut, count + 1
        kept.append((number, cells))
    above = [line for line in comments if line[0] < rows[0][0]]
    if above and request.options.header is not False:
        names = _header_in(above[-1][1], delimiter, kept[0][1], request)
        if names:
            kept.insert(0, (above[-1][0], names))
            count, request = count - 1, request._replace(options=replace(request.options, header=True))
    _note_comments(count, request)
    return kept, request


def _header_in(line: str, delimiter: str | None, below: Sequence[str], request: Request) -> list[str]:
    """The names of the columns, if the comment above the first row gives them, as `#,word` does."""
    for names in (_cells(line, delimiter), _cells(line.lstrip("#/ "), delimiter)):
        is_asked = str(request.options.column).lower() in (name.lower() for name in names)
        is_above_data = any(map(is_number, below)) and (names[:1] == ["#"] or any(map(is_heading, names)))
        if len(names) == len(below) > 1 and not re.match(r"#.", names[0]) and (is_asked or is_above_data):
            return names
    return []


def _note_comments(count: int, request: Request) -> None:
    if count:
        request.note(f"dropped {count:,} comment{'s' if count > 1 else ''}")
