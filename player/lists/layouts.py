"""From the text of a list to its entries: which layout it has, and how its lines split."""

import csv
import re
from collections import Counter

from guesstree.player.errors import InputError
from guesstree.player.lists.columns import is_heading, is_number, read_table, sample
from guesstree.player.lists.literals import is_literal, read_literal
from guesstree.player.lists.options import (
    MAX_ENTRIES,
    AmbiguousListError,
    Entries,
    ListOptions,
    Note,
    check_count,
)

_Line = tuple[int, str]

_COMMENT = re.compile(r"(?<!\S)(?:#|//(?!\S*\d=)).*")
_NUMBERING = re.compile(r"\d+[.):](?:\s+|(?=[^\W\d][^\W\d]))|[-*•]\s+(?=\w)")
_SEPARATOR = re.compile(r"[\s,;]+")
_SPACED_WEIGHT = re.compile(r"[^\s,;]+ +[+-]?\d[\d.]*,\d[\d,.eE+%-]*")
_QUOTES = "\"'‘’“”"  # noqa: RUF001


def read_entries(text: str, name: str, options: ListOptions, note: Note, weighted: bool | None) -> Entries:
    """`weighted` says whether weights are needed, not wanted, or (None) taken if there are any."""
    check_count(text.count("\n") - 1, "lines")
    separators = sum(map(text.count, " \t,;|\n"))
    check_count(separators, "separators", 4 * MAX_ENTRIES)
    bare, comments = _COMMENT.subn("", text) if "#" in text or "//" in text else (text, 0)
    if is_literal(bare):
        return read_literal(text, options, note, weighted)
    if separators >= MAX_ENTRIES:
        check_count(_count_cells(bare))
    if comments:
        note(f"dropped {comments:,} comment{'s' if comments > 1 else ''}")
    lines = [(number, line) for number, line in enumerate(bare.split("\n"), 1) if line.strip(" \t,;\xa0")]
    if lines and re.fullmatch(r"sep=.", lines[0][1]):
        del lines[0]
    if not lines:
        return Entries([])
    if _is_hunspell(lines, name):
        note("read as a hunspell dictionary: stems only, without the count line and the flags")
        return Entries([line.partition("/")[0].partition("\t")[0].strip() for _, line in lines[1:]])
    if _mostly([bool(_NUMBERING.match(line.lstrip())) for _, line in sample(lines)]):
        note("dropped the numbers or bullets that start the lines")
        lines = [(number, _unnumbered(line.lstrip())) for number, line in lines]
    probe = [line.strip(" \t,;") for _, line in sample(lines)]
    single = _mostly([not _SEPARATOR.search(line) and "|" not in line for line in probe])
    if (
        single
        and not weighted
        and not (len(lines) > 1 and _SEPARATOR.search(probe[0]) and _is_header(probe[0]))
    ):
        return _one_a_line([line.strip(" \t,;\xa0") for _, line in lines], options, note)
    delimiter = _delimiter([line for _, line in sample(lines)])
    return read_table(
        [(number, _cells(line, delimiter, number)) for number, line in lines], options, note, weighted
    )


def _count_cells(text: str) -> int:
    """Up to one past the limit, and far sooner than splitting each line."""
    for sign in ",;|":
        text = text.replace(sign, " ")
    return len(text.split(None, MAX_ENTRIES))


def _mostly(votes: list[bool]) -> bool:
    return 2 * sum(votes) > len(votes)


def _is_header(line: str) -> bool:
    return any(sign in line for sign in ",;\t") and any(map(is_heading, _pieces(line)))


def _unnumbered(line: str) -> str:
    return line[found.end() :] if (found := _NUMBERING.match(line)) else line


def _is_hunspell(lines: list[_Line], name: str) -> bool:
    rest = [line for _, line in sample(lines[1:])]
    if not (lines[0][1].strip().isdecimal() and _mostly([line[0].isalpha() for line in rest])):
        return False
    return ".dic" in name.lower() or any(re.match(r"[^\W\d]+/\w", line) for line in rest)


def _pieces(line: str) -> list[str]:
    return [piece.strip(_QUOTES) for piece in _SEPARATOR.split(line) if piece]


def _one_a_line(lines: list[str], options: ListOptions, note: Note) -> Entries:
    """A line with several words is split if they are as long as the rest. Otherwise it is a phrase."""
    if any(line[0] in _QUOTES for line in sample(lines) if line):
        lines = [
            line[1:-1] if len(line) > 1 and {line[0], line[-1]} <= set(_QUOTES) else line for line in lines
        ]
    lengths = Counter(map(len, lines))
    usual, count = lengths.most_common(1)[0]
    uniform = 2 * count > len(lines)
    for index in range(min(len(lines) - 1, 4)):
        top = lines[index]
        if options.header is False or not (
            (options.header and index == 0)
            or _is_title(top, lines[index + 1 :], options.length or usual, uniform)
        ):
            break
        note(f"dropped the header {top[:40]!r}")
        lines[index] = ""
        if not _SEPARATOR.search(top):
            break
    lines = list(filter(None, lines))
    if not re.search(r"[^\S\n]|[,;]", "\n".join(lines)):
        return Entries(lines)
    words = []
    for line in lines:
        pieces = _pieces(line) if _SEPARATOR.search(line) else [line]
        if (
            (len(pieces) == 2 and is_number(pieces[1]) and not is_number(pieces[0]))
            or any(sign in line for sign in ",;\t")
            or (uniform and all(len(each) == usual for each in pieces))
        ):
            words += pieces
        else:
            words.append(line)
    return Entries(words)


def _is_title(line: str, rest: list[str], length: int, uniform: bool) -> bool:
    """Whether a line at the top is no word. One that could be either is refused."""
    pieces = _pieces(line)
    if len(pieces) > 1:
        if any(len(piece) != length for piece in pieces):
            return not any(sign in line for sign in ",;\t") or not any(len(each) == length for each in pieces)
        if len(rest) < 3 or any(_SEPARATOR.search(each) for each in rest):
            return False
    elif not is_heading(line):
        return False
    elif len(line) != length and uniform:
        return True
    else:
        following = [each.lower() for each in rest[:50]]
        in_order = len(following) > 4 and following == sorted(following)
        if in_order or len(line) != length:
            return not (in_order and line.lower() < following[0])
    raise AmbiguousListError(f"{line[:40]!r} at the top may be a header or not; give --header or --no-header")


def _delimiter(lines: list[str]) -> str | None:
    """The sign between cells, or None for spaces. In `crane;1,5` and `crane 1,5` the comma is none."""
    for sign in "\t;|,":
        if 2 * sum(sign in line for line in lines) >= len(lines):
            with_sign = [line.strip() for line in lines if sign in line]
            return None if sign == "," and all(map(_SPACED_WEIGHT.fullmatch, with_sign)) else sign
    return None


def _cells(line: str, delimiter: str | None, number: int) -> list[str]:
    if delimiter is None:
        return line.split()
    if '"' in line:
        try:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            raise InputError(f"line {number} is not valid CSV: {error}") from None
    else:
        cells = line.split(delimiter)
    cells = [cell.strip() for cell in cells]
    if delimiter == "\t" and len(filled := list(filter(None, cells))) == 2 and cells[-1] and cells[0]:
        return filled if len(cells) == 3 and not cells[1] and is_number(cells[2]) else cells
    return cells
