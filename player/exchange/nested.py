"""A JSON reader for nested strategies. Unlike orjson it keeps lines, refuses equal keys and goes deep.

It also takes what JavaScript allows in an object literal: bare keys, single quotes, last commas and comments.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import orjson

from guesstree.player.exchange.text import fault, quoted

_TOKEN = re.compile(
    r"""(?P<blank>(?:\s++|//.*+|/\*(?s:.*?)\*/)++)|(?P<string>"(?:[^"\\\n]++|\\.)*+"|'[^'\\\n]*+')"""
    r"|(?P<numbers>\[(?:\d++, ?)*+\d++\])|(?P<bare>[\w.+-]+)|(?P<mark>.)"
)


class Value(NamedTuple):
    """A string, an object, or None for an array or a number, whose content no strategy needs."""

    content: "str | dict[str, Value] | None"
    line: int
    key_line: int


class _Token(NamedTuple):
    kind: str
    text: str
    line: int


def parse(text: str, start: int, most_levels: int, most_tokens: int) -> Value:
    """The one value that follows `start`."""
    tokens = _tokens(text, start, most_tokens)
    top: dict[str, Value] = {}
    # The open objects, with None for an open array.
    opened: list[dict[str, Value] | None] = []
    token = next(tokens)
    while True:
        parent = opened[-1] if opened else top
        if opened and token.text == ("]" if parent is None else "}"):
            opened.pop()
        else:
            key, key_line = "", token.line
            if opened and parent is not None:
                key = _read_key(token, next(tokens), parent)
                token = next(tokens)
            content: str | dict[str, Value] | None = None
            if token.text in ("{", "["):
                opened.append(content := {} if token.text == "{" else None)
                if len(opened) > most_levels:
                    raise fault(token.line, f"it is nested more than {most_levels} levels deep")
            elif token.kind == "string":
                content = _read_string(token)
            elif token.kind not in ("bare", "numbers"):
                raise _unexpected(token, "a value")
            if parent is not None:
                parent[key] = Value(content, token.line, key_line)
            if token.text in ("{", "["):
                token = next(tokens)
                continue
        token = next(tokens)
        if not opened:
            token = next(tokens) if token.text == ";" else token
            if token.kind != "end":
                raise _unexpected(token, "the end of the file")
            return top[""]
        if token.text == ",":
            token = next(tokens)
        elif token.text != ("]" if opened[-1] is None else "}"):
            raise _unexpected(token, "a comma or a closing bracket")


def _tokens(text: str, start: int, most: int) -> Iterator[_Token]:
    line = text.count("\n", 0, start) + 1
    for found in _TOKEN.finditer(text, start):
        if found.lastgroup == "blank":
            line += text.count("\n", *found.span())
        elif (most := most - 1) < 0:
            raise fault(line, "the file holds far more than a strategy for this list could")
        else:
            yield _Token(str(found.lastgroup), found[0], line)
    while True:
        yield _Token("end", "", line)


def _read_key(token: _Token, colon: _Token, parent: dict[str, Value]) -> str:
    if token.kind not in ("string", "bare"):
        raise _unexpected(token, "a key")
    if colon.text != ":":
        raise _unexpected(colon, "a colon")
    key = _read_string(token) if token.kind == "string" else token.text
    if key in parent:
        raise fault(token.line, f"the key {quoted(key)} is given twice, first on line {parent[key].key_line}")
    return key


def _read_string(token: _Token) -> str:
    if "\\" not in token.text:
        return token.text[1:-1]
    try:
        return str(orjson.loads(token.text))
    except orjson.JSONDecodeError:
        raise fault(token.line, f"the string {quoted(token.text)} has a broken escape") from None


def _unexpected(token: _Token, wanted: str) -> Exception:
    found = "the file ends" if token.kind == "end" else f"found {quoted(token.text)}"
    return fault(token.line, f"expected {wanted}, but {found}")
