"""YAML, through PyYAML. Every scalar stays text, so the words no, null and false stay words."""

import re
from collections.abc import Iterator
from typing import Any

from guesstree.player.errors import InputError
from guesstree.player.lists.formats.data import MAX_DEPTH, Pairs, numbered
from guesstree.player.lists.formats.grid import check_count

_KEY = r"""(?:[^\W\d][\w .-]{0,80}|\d+|"[^"\n]{1,80}"|'[^'\n]{1,80}'):"""
_COMMENTS = r"(?:[ \t]*+(?:#.*+)?\n)*+"
# A list or a mapping under a key, after any plain keys; a list of mappings; or [words, without, quotes].
_START = re.compile(
    rf"""{_COMMENTS}(?:%YAML.*\n)?(?:---.*\n{_COMMENTS})?(?:{_KEY} ++[^\[|>&#\n].*+\n{_COMMENTS})*+"""
    rf"""(?:{_KEY}(?: ++&\w+)?(?: ++[\[{{|>](?!.*\] *=)"""
    rf"""|[ \t]*+(?:#.*+)?\n{_COMMENTS}(?: *+- | ++(?:{_KEY}|<<:)| ++\[))"""
    rf"""|- ++\{{?{_KEY} |\[\s*+[^\W\d]\w*+,[\w\s,]*+\]\s*+\Z)"""
)


def fits(text: str, ending: str) -> bool:
    return ending in ("yaml", "yml") or bool(_START.match(text))


def parse(text: str) -> object:
    import yaml

    text = re.sub(r"(?m)^\t+(?=- )", lambda tabs: "  " * len(tabs[0]), text)  # People indent with tabs too.
    try:
        events = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        builder = _Builder(iter(events))
        documents = [
            builder.value(next(events), 0) for event in events if type(event) is yaml.DocumentStartEvent
        ]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or getattr(error, "reason", "")
        raise InputError(
            f"{f'line {mark.line + 1}' if mark else 'this'} is not valid YAML: {problem}"
        ) from None
    return numbered([document.split() if isinstance(document, str) else document for document in documents])


def _mapping(items: list[object]) -> Pairs:
    """Keys and values by turns. The key << takes in other mappings, except for the keys that are here."""
    pairs = list(zip((key if isinstance(key, str) else "" for key in items[::2]), items[1::2], strict=True))
    own = [pair for pair in pairs if pair[0] != "<<"]
    merged: dict[str, object] = {}
    for value in (value for key, value in pairs if key == "<<"):
        for other in value if isinstance(value, list) else [value]:
            if not isinstance(other, tuple):
                raise InputError("this is not valid YAML: << takes only mappings")
            for key, inner in other:
                merged.setdefault(key, inner)
    keys = dict(own)
    return (*(pair for pair in merged.items() if pair[0] not in keys), *own)


class _Builder:
    """Values from the parser's events. An alias counts as all that it stands for, which stops a YAML bomb."""

    def __init__(self, events: Iterator[Any]) -> None:
        self._events = events
        self._anchors: dict[str, tuple[object, int]] = {}
        self._count = 0

    def value(self, event: Any, depth: int) -> object:
        if depth > MAX_DEPTH:
            raise InputError(f"line {event.start_mark.line + 1} nests too deeply")
        kind, before = type(event).__name__, self._count
        value: object
        if kind == "AliasEvent":
            if event.anchor not in self._anchors:
                raise InputError(
                    f"line {event.start_mark.line + 1} is not valid YAML: its alias is not defined"
                )
            value, size = self._anchors[event.anchor]
        elif kind == "ScalarEvent":
            # A block of text with a word on each line is a list too.
            is_block = event.style in ("|", ">") and depth < 2
            value, size = event.value.split() if is_block else event.value, 1 + len(event.value) // 20
        else:
            items = []
            while not type(inner := next(self._events)).__name__.endswith("EndEvent"):
                items.append(self.value(inner, depth + 1))
            value, size = items if kind == "SequenceStartEvent" else _mapping(items), 1
        self._count += size
        check_count(self._count, "values once the aliases are written out" if self._anchors else "values")
        if event.anchor and kind != "AliasEvent":
            self._anchors[event.anchor] = value, self._count - before
        return value
