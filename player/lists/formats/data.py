"""Nested data, as JSON, YAML, source code and workbooks give it: which list is meant, and what it holds.

A value is a string (a number stays as it is written), a list, an object as a tuple of pairs, or a Sheet.
Source code may also give an InputError, which stands for a list that cannot be read.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from operator import length_hint
from typing import Any

from guesstree.player.errors import InputError
from guesstree.player.lists.formats.lines import read_lines
from guesstree.player.lists.formats.request import Request, Row
from guesstree.player.lists.formats.table import MAX_COLUMNS, is_number, read_table
from guesstree.player.lists.options import AmbiguousListError, Entries, check_count, examples

MAX_DEPTH = 20

Pairs = tuple[tuple[str, object], ...]
_Path = tuple[str, ...]

# Not orjson, which rounds numbers to floats, and hides a word that is given twice.
_JSON = json.JSONDecoder(object_pairs_hook=tuple, parse_float=str, parse_int=str, parse_constant=str)


@dataclass
class Sheet:
    rows: list[Row]


def parse_json(text: str) -> object:
    """The value of JSON, or of JSON Lines with an object on each. None if the text is neither."""
    if (text := text.strip())[:1] not in ("[", "{"):
        return None
    check_count(text.count(","))
    with suppress(ValueError, RecursionError):
        return _JSON.decode(text)
    with suppress(ValueError, RecursionError):
        if text[0] == "{":
            return [_JSON.decode(line) for line in text.split("\n") if line.strip()]
    return None


def read_data(value: object, request: Request) -> Entries:
    lists = list(_lists_in(value, ()))
    if not lists or value == ():
        raise InputError("there is no list of words")
    if len(lists) > 1 and request.options.column == "all" and not any("all" in path for path, _ in lists):
        parts = [_read_one(path, each, request) for path, each in lists]
        weights = [cell for part in parts for cell in part.weights or [""] * len(part.words)]
        return Entries([word for part in parts for word in part.words], weights if any(weights) else None)
    index, column = _choose(lists, request.options.column)
    path, chosen = lists[index]
    others = [_name(other) for other, _ in lists if other is not path]
    if path and not others and isinstance(value, tuple):
        others = [key for key, _ in value if key != path[0]]
    if others:
        request.note(f"read {_name(path)[:40]!r}, and ignored {examples(others)}")
    return _read_one(path, chosen, request._replace(options=replace(request.options, column=column)))


def _name(path: _Path) -> str:
    return ".".join(path)


def _lists_in(value: object, path: _Path) -> Iterator[tuple[_Path, object]]:
    """Everything that could be a list of words, with the keys that lead to it."""
    if len(path) > MAX_DEPTH:
        raise InputError("the data nests too deeply")
    if isinstance(value, list) and _is_several_lists(value):
        value = tuple((str(number), item) for number, item in enumerate(value, 1))
    is_parent = isinstance(value, tuple) and not _is_keyed_by_words(value)
    nested = [pair for pair in value if _can_hold_words(pair[1])] if isinstance(value, tuple) else []
    if is_parent and nested:
        for key, inner in nested:
            yield from _lists_in(inner, (*path, key))
    elif _can_hold_words(value):
        yield path, value


def _can_hold_words(value: object) -> bool:
    return isinstance(value, list | tuple | Sheet | InputError)


def _is_several_lists(items: list[Any]) -> bool:
    """Whether an array holds arrays that are too long to be the rows of a table."""
    return all(isinstance(item, list) for item in items) and max(map(len, items), default=0) > MAX_COLUMNS


def _is_keyed_by_words(pairs: Pairs) -> bool:
    """Whether an object has too many objects in it for them to be separate lists."""
    return len(pairs) > MAX_COLUMNS and all(isinstance(inner, tuple) for _, inner in pairs)


def _choose(lists: list[tuple[_Path, object]], column: str | int | None) -> tuple[int, str | int | None]:
    """Which list --column names, and what is left of it to name a column of that list, as in sheet.word."""
    paths, wanted = [path for path, _ in lists], str(column).lower()
    names = [f".{_name(path).lower()}." for path in paths]
    head, _, rest = wanted.rpartition(".")
    for part, left in ((wanted, None), (head, rest)) if column is not None else ():
        exact = [at for at, path in enumerate(paths) if path[-1:] == (column,)]
        for found in (exact, [at for at, name in enumerate(names) if part and f".{part}." in name]):
            if len(found) == 1:
                return found[0], left
    if len(paths) == 1:
        return 0, column
    for part, left in ((wanted, None), (head, rest)):
        if part in map(str, range(1, len(paths) + 1)):
            return int(part) - 1, left
    if len(lists) > 3:  # Only three are named, and the words are likely to be in the longest.
        paths = [path for path, each in sorted(lists, key=lambda pair: -length_hint(pair[1]))]
    which = "" if column is None else f", and {column!r:.40} names no single one"
    raise AmbiguousListError(
        f"there are {len(paths):,} lists ({examples([_name(path) for path in paths])}){which}; "
        "choose with --column NAME or NUMBER, or --column all"
    )


def _read_one(path: _Path, value: object, request: Request) -> Entries:
    if isinstance(value, InputError):
        raise value
    if isinstance(value, Sheet):
        filled = {at for _, cells in value.rows for at, cell in enumerate(cells) if cell}
        if len(filled) > 1 or str(request.options.column).isdecimal():
            return read_table(value.rows, request)
        # A CSV file that was opened with the wrong delimiter has a whole line in each cell.
        return read_lines("\n".join("".join(cells) for _, cells in value.rows), request)
    if isinstance(value, tuple):
        if not _is_keyed_by_words(value):
            return _from_object(value, request)
        value = [(("word", key), *inner) for key, inner in value]
    assert isinstance(value, list)
    if all(isinstance(item, str) for item in value):
        request.one_column(f"the one array, {_name(path)[:40]!r}" if path else "an array of words")
        return Entries(value)
    header = isinstance(value[0], tuple) or bool(request.options.header)
    return read_table(_rows(value), request._replace(options=replace(request.options, header=header)))


def _from_object(pairs: Pairs, request: Request) -> Entries:
    """Words with their weights, or numbers or dates with their words. Any other is two columns."""
    keys, values = [key for key, _ in pairs], [_cell(value) for _, value in pairs]
    if request.options.column is not None or request.options.weight_column is not None:
        rows = [(number, list(pair)) for number, pair in enumerate(zip(keys, values, strict=True), 1)]
        return read_table(rows, request._replace(options=replace(request.options, header=False)))
    request.one_column("an object")
    if pairs and not any(key[:1].isalpha() for key in keys) and all(word[:1].isalpha() for word in values):
        request.note("ignored the keys, which number the words")
        return Entries(values)
    if any(values) and not any(is_number(value) or value in ("true", "True") for value in values):
        raise AmbiguousListError(
            "the object holds no array, and does not map words to weights; "
            "give --column 1 for its keys, or --column 2 for its values"
        )
    if request.weighted is False and any(values):
        request.note("ignored the weights; --weighted uses them")
    return Entries(keys, values if request.weighted or any(values) else None)


def _rows(items: list[object]) -> list[Row]:
    """Arrays or objects as the rows of a table."""
    if all(isinstance(item, tuple) for item in items):
        records = [dict(item) for item in items if isinstance(item, tuple)]
        if (
            len(records) > 1
            and all(len(each) == 1 for each in records)
            and records[0].keys() != records[1].keys()
        ):
            items = [
                ["word", "weight"],
                *([key, _cell(cell)] for each in records for key, cell in each.items()),
            ]
        else:
            keys = list(records[0])
            check_count(len(keys), "keys in an entry", 50)
            check_count(len(keys) * len(records), "cells", 4_000_000)
            items = [keys, *([_cell(record.get(key)) for key in keys] for record in records)]
    rows = []
    for number, item in enumerate(items, 1):
        if not (isinstance(item, list) and all(isinstance(cell, str) for cell in item)):
            raise InputError(
                f"the array must hold only words, only pairs or only objects; see entry {number}"
            )
        rows.append((number, item))
    return rows


def _cell(value: object) -> str:
    return value if isinstance(value, str) else ""
