"""Lists that are written as JSON, or as a literal in JavaScript or Python source. Nothing is ever run."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace

from guesstree.player.errors import InputError
from guesstree.player.lists.columns import Row, read_table
from guesstree.player.lists.options import (
    AmbiguousListError,
    Entries,
    ListOptions,
    Note,
    check_count,
    examples,
)

# A parsed value is a string (a number stays as it is written), a list, or an object as a tuple of pairs.
_Pairs = tuple[tuple[str, object], ...]

_START = re.compile(r"""\A\s*[\[{]|(?:=|\bdefault)[\w. (]{0,40}[\[({]\s*(?:["'`]|//|/\*|[\[{(]|\w+:)""")
_TOKEN = re.compile(
    r"""(?P<comment>(?://|\#).*|/\*(?s:.*?)(?:\*/|\Z)|\"\"\"(?s:.*?)(?:\"\"\"|\Z))"""
    r"""|(?P<string>"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`\\$]*+`)|(?P<bare>[\w.+-]+)|(?P<sign>\S)"""
)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))")
_CLOSING = {"[": "]", "(": ")", "{": "}"}
_MAX_DEPTH = 20


def is_literal(text: str) -> bool:
    """Whether a text, less its comment lines, starts with a bracket or assigns one."""
    return bool(_START.search(text[:20_000]))


def read_literal(text: str, options: ListOptions, note: Note, weighted: bool | None) -> Entries:
    check_count(text.count(","))
    try:
        # Not orjson, which rounds numbers to floats, and hides a word that is given twice.
        value = json.loads(text, object_pairs_hook=tuple, parse_float=str, parse_int=str, parse_constant=str)
    except (ValueError, RecursionError):
        value = _Source(text).named_values()
    for _ in range(_MAX_DEPTH):
        if not isinstance(value, tuple):
            break
        nested = tuple(pair for pair in value if isinstance(pair[1], list | tuple))
        if not nested:
            return _from_object(value, note, weighted)
        key, inner = _choose(nested, options.column)
        if others := [other for other, _ in value if other != key]:
            note(f"read {key[:40]!r}, and ignored {examples(others)}")
        value, options = inner, replace(options, column=None) if key == options.column else options
    if not isinstance(value, list):
        raise InputError("there is no array of words")
    if all(isinstance(item, str) for item in value):
        return Entries(value)
    return read_table(_rows(value), replace(options, header=isinstance(value[0], tuple)), note, weighted)


def _choose(nested: _Pairs, column: str | int | None) -> tuple[str, object]:
    chosen = [pair for pair in nested if pair[0] == column] or nested
    if len(chosen) == 1:
        return chosen[0]
    if str(column) in map(str, range(1, len(nested) + 1)):
        return nested[int(str(column)) - 1]
    names = examples([key for key, _ in nested])
    raise AmbiguousListError(f"there are {len(nested)} lists ({names}); choose with --column NAME or NUMBER")


def _from_object(pairs: _Pairs, note: Note, weighted: bool | None) -> Entries:
    keys, values = [key for key, _ in pairs], [value if isinstance(value, str) else "" for _, value in pairs]
    if pairs and all(map(str.isdecimal, keys)) and all(map(str.isalpha, values)):
        note("ignored the keys, which number the words")
        return Entries(values)
    if not any(re.search(r"\d", value) for value in values) and any(values):
        raise InputError("the object holds no array, and does not map words to weights")
    if weighted is False and pairs:
        note("ignored the weights; --weighted uses them")
    return Entries(keys, values if weighted or any(values) else None)


def _rows(items: list[object]) -> list[Row]:
    """Arrays or objects as the rows of a table."""
    if all(isinstance(item, tuple) for item in items):
        records = [dict(item) for item in items if isinstance(item, tuple)]
        keys = list(records[0])
        check_count(len(keys), "keys in an entry", 50)
        items = [keys, *([_cell(record.get(key)) for key in keys] for record in records)]
    rows = []
    for number, item in enumerate(items, 1):
        if not (isinstance(item, list) and all(isinstance(cell, str) for cell in item)):
            raise InputError(
                f"the array has {item!r:.40}, and must hold only words, only pairs or only objects"
            )
        rows.append((number, item))
    return rows


def _cell(value: object) -> str:
    return value if isinstance(value, str) else ""


class _Source:
    """The literals of a program. Anything computed inside one is refused."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = self._scan()
        self._at = 0

    def _scan(self) -> Iterator[re.Match[str]]:
        for count, token in enumerate(_TOKEN.finditer(self._text)):
            check_count(count, "pieces of source code")
            self._at = token.start()
            if token.lastgroup != "comment":
                if token[0] in "\"'`":
                    raise self._fault("has a quote that is never closed")
                yield token

    def _fault(self, what: str) -> InputError:
        line = self._text.count("\n", 0, self._at) + 1
        return InputError(f"the JSON or array literal is not valid: line {line} {what}")

    def named_values(self) -> _Pairs:
        """Each literal that is assigned, exported or stands alone, with its name."""
        found: list[tuple[str, object]] = []
        name, named, expected, closed = "the array", False, True, False
        for token in self._tokens:
            text = token[0]
            if closed and text in ("+", ".concat", ".filter", ".map", ".slice", "|", "-"):
                raise self._fault("computes the list")
            closed = False
            if text in _CLOSING and expected and not (text == "(" and self._is_call()):
                found.append((name, self._group(text, 1)))
                named, closed = False, True
                expected = False
            elif text in ("=", "default"):
                expected = True
            elif text in ("const", "let", "var", ";") or self._text[self._at - 1 : self._at] in "\n":
                named = expected = False
            if token.lastgroup == "bare" and not named and text not in ("export", "const", "let", "var"):
                name, named = text, True
        return tuple(pair for pair in found if pair[1])

    def _is_call(self) -> bool:
        """As in new Set([...]), where the list is the argument."""
        return self._text[self._at + 1 : self._at + 200].lstrip()[:1] in ("[", "{")

    def _next(self) -> re.Match[str]:
        if (token := next(self._tokens, None)) is None:
            raise self._fault("ends before the closing bracket")
        return token

    def _group(self, opening: str, depth: int) -> object:
        if depth > _MAX_DEPTH:
            raise self._fault("nests too deeply")
        items: list[object] = []
        pairs: list[tuple[str, object]] = []
        while (token := self._next())[0] != _CLOSING[opening]:
            value, after = self._value(token, depth), self._next()[0]
            if after == ":" and opening == "{":
                pairs.append((str(value), self._value(self._next(), depth)))
                after = self._next()[0]
            elif token.lastgroup == "bare" and not token[0][-1].isdigit():
                raise self._fault(f"has {token[0][:40]!r} without quotes")
            else:
                items.append(value)
            if after == _CLOSING[opening]:
                break
            if after != ",":
                raise self._fault(f"has {after[:40]!r} where a comma should be")
        if items and pairs:
            raise self._fault("mixes words with pairs")
        return tuple(pairs) or items

    def _value(self, token: re.Match[str], depth: int) -> object:
        text = token[0]
        if token.lastgroup == "string":
            return _ESCAPE.sub(_unescape, text[1:-1])
        if text in _CLOSING:
            return self._group(text, depth + 1)
        if token.lastgroup != "bare":
            raise self._fault(f"has {text!r} where a word should be")
        return text


def _unescape(found: re.Match[str]) -> str:
    if found[3]:
        return found[3] if found[3] in "\"'/" else found[0]
    return chr(int(found[1] or found[2], 16))
