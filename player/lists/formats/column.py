"""A list with a word on each line: which lines at its top are titles, and which lines hold several words."""

import re
from collections import Counter

from guesstree.player.lists.formats.request import Request, sample
from guesstree.player.lists.formats.table import QUOTES, is_heading, is_number
from guesstree.player.lists.options import AmbiguousListError, Entries

SEPARATOR = re.compile(r"[\s,;]+")
_MAX_TITLES = 4


def pieces(line: str) -> list[str]:
    return [piece.strip(QUOTES) for piece in SEPARATOR.split(line) if piece]


def read_column(lines: list[str], request: Request) -> Entries:
    """A line with several words is split if they are as long as the rest. Otherwise it is a phrase."""
    if not (lines := list(filter(None, lines))):
        return Entries([])
    if any(line[0] in QUOTES for line in sample(lines)):
        lines = [
            line[1:-1] if len(line) > 1 and {line[0], line[-1]} <= set(QUOTES) else line for line in lines
        ]
    lengths = Counter(map(len, lines))
    usual, count = lengths.most_common(1)[0]
    uniform = 2 * count > len(lines)
    lines = _without_titles(lines, request, request.options.length or usual, uniform)
    if not re.search(r"[^\S\n]|[,;]", "\n".join(lines)):
        return Entries(lines)
    words = []
    for line in lines:
        parts = pieces(line) if SEPARATOR.search(line) else [line]
        if (
            (len(parts) == 2 and is_number(parts[1]) and not is_number(parts[0]))
            or any(sign in line for sign in ",;\t")
            or (uniform and all(len(each) == usual for each in parts))
        ):
            words += parts
        else:
            words.append(line)
    return Entries(words)


def _without_titles(lines: list[str], request: Request, length: int, uniform: bool) -> list[str]:
    """Titles have several words. A header of one word is the last of them, and --column may name it."""
    header, column = request.options.header, str(request.options.column).lower()
    top = 0
    while top < min(len(lines) - 1, _MAX_TITLES) and header is not False:
        line = lines[top]
        is_named = line.lower() == column and column not in ("1", "all")
        if not ((header and not top) or is_named or _is_title(line, lines[top + 1 :], length, uniform)):
            break
        request.note(f"dropped the header {line[:40]!r}")
        top += 1
        if not SEPARATOR.search(line):
            break
    request.one_column("a list with one column", *lines[:top], has_header=True)
    return lines[top:]


def _is_title(line: str, rest: list[str], length: int, uniform: bool) -> bool:
    """Whether a line at the top is no word. One that could be either is refused."""
    parts = pieces(line)
    if len(parts) > 1:
        if any(len(piece) != length for piece in parts):
            return not any(sign in line for sign in ",;\t") or not any(len(each) == length for each in parts)
        if len(rest) < 3 or any(SEPARATOR.search(each) for each in rest):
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
