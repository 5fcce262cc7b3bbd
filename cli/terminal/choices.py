"""Texts that are offered as choices, each with a short label that is none of the texts."""

from collections.abc import Container, Sequence

from guesstree.player import InputError
from guesstree.player.rules import typed

_SHORTEST_PART = 3
_LETTERS = "abcdefghijklmnopqrstuvwxyz"


class Choices:
    """The labels are numbers. Where a text has a digit they are letters, or failing that #1, #2 and on."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        self._labelled = dict(zip(_labels(texts), texts, strict=False))

    def pick(self, text: str) -> str | None:
        """The choice that is typed in full, or by its label."""
        found = typed.match(text, self.texts)
        return self._labelled.get(typed.loosely(text).removesuffix(")")) if found is None else found

    def find(self, text: str) -> str | None:
        """As `pick`, or by a part."""
        found = self.pick(text)
        return by_part(text, self.texts) if found is None else found

    def shown(self, only: Container[str] | None = None) -> list[str]:
        kept = ((label, text) for label, text in self._labelled.items() if only is None or text in only)
        return [f"{label}) {typed.show(text)}" for label, text in kept]


def by_part(text: str, texts: Sequence[str]) -> str | None:
    """The one text that has this part, from the start of a word. Raises InputError if several have it."""
    part = typed.loosely(text)
    if len(part) < _SHORTEST_PART:
        return None
    having = [each for each in texts if f" {part}" in f" {typed.loosely(each)}"]
    if len(having) > 1:
        raise InputError(f"{text[:60]!r} could mean {typed.listing(having, 'or')}")
    return having[0] if having else None


def _labels(texts: Sequence[str]) -> Sequence[str]:
    numbers = [str(number) for number in range(1, len(texts) + 1)]
    plain = [typed.loosely(text) for text in texts]
    if not any(sign.isdigit() for text in plain for sign in text):
        return numbers
    if len(texts) <= len(_LETTERS) and not any(sum(map(str.isalpha, text)) == 1 for text in plain):
        return _LETTERS
    mark = "#" * (1 + max(text.count("#") for text in plain))
    return [f"{mark}{number}" for number in numbers]
