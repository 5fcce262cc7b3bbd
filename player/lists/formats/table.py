"""Rows of cells: which rows are headers, which column holds the words, and which the weights."""

import re
from collections import Counter

from guesstree.player.errors import InputError
from guesstree.player.lists.formats.request import Request, Row, mostly, sample
from guesstree.player.lists.options import (
    AmbiguousListError,
    Entries,
    ListOptions,
    Note,
    check_count,
    examples,
)

_WORD_HEADINGS = frozenset(
    "word words wordlist word_list answer answers secret secrets solution solutions guesses code codes "  # noqa: SIM905
    "equation equations lemma wort wörter palabra palabras palavra mots parola woord kelime слово".split()
)
_WEIGHT_HEADING = re.compile(r"weight|freq|count|occurrence|score|prob|prior", re.IGNORECASE)
_NUMBER = re.compile(
    r"(?:[+\-\u2212(]|\# ?)?[.,]?\d[\d.,'\u2019 \xa0\u202f]{0,400}(e[+-]?\d+)?[%)]?|[+-]?(nan|inf)",
    re.IGNORECASE,
)
_DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}(?:[ T][\d:.]+Z?)?")
_QUESTIONS = "if the columns are questions, --feedback table plays them"
QUOTES = "\"'‘’“”"  # noqa: RUF001
MAX_COLUMNS = 100
_MAX_TITLE_ROWS = 10


def is_heading(cell: str) -> bool:
    return cell.lower().rstrip(":") in _WORD_HEADINGS


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def read_table(rows: list[Row], request: Request) -> Entries:
    options, note, weighted = request
    rows = [row for row in rows if any(row[1])]
    if not rows:
        return Entries([])
    if options.column == "all":
        return _every_cell(rows[1:] if options.header else rows)
    top = _first_data_row(rows, options)
    for _, cells in rows[:top]:
        note(f"dropped the header {' '.join(filter(None, cells))[:60]!r}")
    names, rows = rows[top - 1][1] if top else [], rows[top:]
    probe = [cells for _, cells in sample(rows)]
    width = max(map(len, probe), default=0)
    if not rows or (width > MAX_COLUMNS and options.column is None):
        return _every_cell(rows)
    columns = {
        i: filled
        for i in range(min(width, 10 * MAX_COLUMNS))
        if (filled := [row[i] for row in probe if row[i:] and row[i]])
    }
    numeric = [i for i, cells in columns.items() if 2 * sum(map(is_number, cells)) >= len(cells)]
    questions = _asks_questions(list(columns.values())[1:])
    try:
        chosen = _word_column(columns, numeric, names, options, weighted)
    except AmbiguousListError as error:
        raise AmbiguousListError(f"{error}; {_QUESTIONS}" if questions else str(error)) from None
    if questions:
        note(_QUESTIONS)
    if chosen is None and options.length != 1 and _spells_words(probe):
        note("read each row as a word, with a letter in each cell; --column all takes them one by one")
        return Entries(["".join(cells) for _, cells in rows])
    if chosen is None:
        return _every_cell(rows)
    words, lines = _column(rows, chosen), [number for number, _ in rows]
    others = [i for i in numeric if i != chosen]
    if weighted or (weighted is None and others):
        if ragged := next((row for row in rows if any(row[1][max(len(names) or width, 2) :])), None):
            raise InputError(f"line {ragged[0]} has more cells than the others; quote a decimal comma")
        spare = [i for i in columns if i != chosen]
        return Entries(words, _weights(rows, others or spare[:1], names, options, note), lines)
    if len(columns) > 1:
        hint = "; --weighted uses the numbers as weights" if others else ""
        note(f"read the words of column {chosen + 1}, and ignored the other columns{hint}")
    if words[-1].lower() in ("total", "sum") and others and _is_sum(_column(rows, others[-1])):
        note(f"dropped the last row, {words.pop()!r}, which is the sum of the others")
    return Entries(words)


def _spells_words(rows: list[list[str]]) -> bool:
    """Whether each cell is one letter, and some letter comes again, as it would not in an alphabet."""
    letters = [cell for cells in rows for cell in cells if cell]
    return len(rows) > 1 and max(map(len, letters)) == 1 and len(set(letters)) < len(letters)


def _asks_questions(columns: list[list[str]]) -> bool:
    """Whether most of several columns repeat a few replies, such as yes and no."""
    few = [len(set(cells)) <= min(6, len(cells) // 2 + 1) < len(cells) for cells in columns]
    return len(columns) > 1 and mostly(few)


def _is_sum(cells: list[str]) -> bool:
    try:
        *parts, last = (float(cell.replace(",", ".")) for cell in cells)
    except ValueError:
        return False
    return len(parts) > 1 and abs(sum(parts) - last) <= 1e-4 * abs(last)


def _column(rows: list[Row], index: int) -> list[str]:
    return [cells[index] if index < len(cells) else "" for _, cells in rows]


def _every_cell(rows: list[Row]) -> Entries:
    check_count(sum(len(cells) for _, cells in rows))
    text = " ".join(cell for _, cells in rows for cell in cells)
    return Entries([piece.strip(QUOTES) for piece in re.split(r"[\s,;]+", text) if piece])


def _first_data_row(rows: list[Row], options: ListOptions) -> int:
    """Titles and the header come before it."""
    if (header := options.header) is False:
        return 0
    head = [list(filter(None, cells)) for _, cells in rows[:_MAX_TITLE_ROWS]]
    if options.column is not None and not is_number(name := str(options.column).lower()):
        for index, cells in enumerate(head):
            if len(cells) > 1 and name in map(str.lower, cells) and not any(map(_is_data, head[: index + 1])):
                return index + 1
    body = [cells for _, cells in sample(rows[len(rows) // 2 :])]
    numbered = 2 * sum(any(map(is_number, cells)) for cells in body) >= len(body)
    usual = Counter(len(cell) for cells in body for cell in cells if cell).most_common(1)[0][0]
    for index, cells in enumerate(head):
        if any(map(_is_data, head[:index])) and len(head[index - 1]) == len(cells):
            break
        below = head[index + 1] if index + 1 < len(head) else []
        is_title = any(map(is_heading, below)) and not _is_data(below) and len(rows) > index + 2
        if any(map(is_heading, cells)) and not _is_data(cells) and not is_title:
            odd = len(rows) > 1 and any(len(cell) != usual for cell in cells)
            if numbered or odd or any(map(_WEIGHT_HEADING.match, cells)):
                return index + 1
    if numbered:
        width = Counter(len(list(filter(None, cells))) for cells in body).most_common(1)[0][0]
        lengths = {len(cell) for cells in body for cell in cells if not is_number(cell)}
        for index, cells in enumerate(head):
            a_word = cells[0].isalpha() and len(cells[0]) in lengths and len("".join(cells[1:])) < 2
            if a_word or (_is_data(cells) and (len(cells) <= width or index)):
                return max(index, bool(header))
    elif len(rows) > 2 and all(len(cell) == usual for cells in body for cell in cells if cell):
        is_title = any(len(cell) != usual for cell in head[0]) and len(head[0]) != len(head[1])
        return int(is_title or bool(header))
    return int(bool(header))


def _is_data(cells: list[str]) -> bool:
    return any(map(is_number, cells))


def _find(choice: str | int, names: list[str], width: int) -> int:
    lowered = [name.lower() for name in names]
    if str(choice).lower() in lowered:
        return lowered.index(str(choice).lower())
    if str(choice) in map(str, range(1, width + 1)):
        return int(choice) - 1
    named = f", or one of {examples(names)}" if names else ""
    raise InputError(f"there is no column {choice!r:.40}; give a number from 1 to {width}{named}")


def _word_column(
    columns: dict[int, list[str]],
    numeric: list[int],
    names: list[str],
    options: ListOptions,
    weighted: bool | None,
) -> int | None:
    """None if every cell is a word."""
    if options.column is not None:
        return _find(options.column, names, max(columns, default=0) + 1)
    texts = [i for i in columns if i not in numeric and not mostly(list(map(_DATE.fullmatch, columns[i])))]
    headed = [i for i in columns if names[i:] and is_heading(names[i])]
    if len(headed) == 1:
        return headed[0]
    if not headed and (empty := next(filter(is_heading, names), None)):
        raise InputError(f"the column {empty!r} is empty; give --column NAME or NUMBER for another")
    if len(texts) == 1 or len(columns) == 1:
        return (texts or list(columns))[0]
    if weighted and len(columns) == 2 and not mostly(list(map(_DATE.fullmatch, columns[min(columns)]))):
        return min(columns)
    lengths = [{len(cell) for cell in cells} for cells in columns.values()]
    one_row = all(len(cells) == 1 for cells in columns.values())
    spaced = any(" " in cell for cells in columns.values() for cell in cells)
    ragged = len({len(cells) for cells in columns.values()}) > 2
    alike = len(set().union(*lengths)) == 1
    if not names and (one_row or alike or ragged) and (one_row or not (texts and numeric)):
        return None
    if (
        not names
        and not numeric
        and not spaced
        and (len(columns) > 3 or all(len(each) > 2 for each in lengths))
    ):
        return None
    fitting = [i for i in texts if mostly([len(cell) == options.length for cell in columns[i]])]
    if len(fitting) == 1 and _are_different_words(columns[fitting[0]]):
        return fitting[0]
    firsts = examples([names[i] if names[i:] else cells[0] for i, cells in columns.items()])
    raise AmbiguousListError(
        f"several columns could hold the words ({firsts}); give --column NAME or NUMBER, or --column all"
    )


def _are_different_words(cells: list[str]) -> bool:
    """Nearly all of them, unlike a column of months or parts of speech."""
    return 10 * len(set(filter(str.isalpha, cells))) >= 9 * len(cells)


def _weights(
    rows: list[Row], found: list[int], names: list[str], options: ListOptions, note: Note
) -> list[str]:
    if options.weight_column is not None:
        return _column(rows, _find(options.weight_column, names, max(len(cells) for _, cells in rows)))
    if len(found) > 1:
        ranks = ([str(n + start) for n in range(len(rows))] for start in (0, 1))
        named = [i for i in found if names[i:] and _WEIGHT_HEADING.search(names[i])]
        found = named or (found[1:] if found[0] == 0 and _column(rows, 0) in ranks else found)
        if len(found) > 1:
            raise AmbiguousListError(
                f"columns {found[0] + 1} and {found[1] + 1} both hold numbers; "
                "choose with --weight-column NAME or NUMBER, or quote a decimal comma"
            )
        note(f"read the weights of column {found[0] + 1}")
    return _column(rows, found[0]) if found else [""] * len(rows)
