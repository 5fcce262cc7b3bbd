"""How a word list is to be read, the limits on it, and what reading it gives."""

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from guesstree.player.errors import InputError
from guesstree.player.rules.folding import language_code
from guesstree.player.rules.game import MAX_LENGTH

MAX_BYTES = 32 * 2**20
MAX_ENTRIES = 1_000_000

Note = Callable[[str], None]


class AmbiguousListError(InputError):
    """A list can be read in two ways. The message names the option that settles it."""


def warn(note: str) -> None:
    """Where notes go if the caller does not take them."""
    warnings.warn(note, stacklevel=2)


class ListOptions(NamedTuple):
    """The options of `load_game` that concern reading.

    A `secondary` list, such as the guesses, shares the options with the answers but may be laid out
    otherwise. It uses `encoding`, `column` and `header` only if it cannot be read without them.
    """

    length: int | None = None
    language: str | None = None
    fold_accents: bool = False
    encoding: str | None = None
    column: str | int | None = None
    header: bool | None = None
    weight_column: str | int | None = None
    decimal: str | None = None
    secondary: bool = False
    on_note: Note = warn

    def checked(self) -> "ListOptions":
        if self.length is not None and not (type(self.length) is int and 1 <= self.length <= MAX_LENGTH):
            raise InputError(f"words must have 1 to {MAX_LENGTH} letters, not {self.length!r:.40}")
        if self.decimal not in (None, "point", "comma"):
            raise InputError(f"unknown decimal mark {self.decimal!r:.40}; choose from point, comma")
        return self._replace(language=language_code(self.language))


class Entries(NamedTuple):
    """What a layout holds, as written. `weights` and `lines` run beside `words`, where they are known."""

    words: Sequence[str]
    weights: Sequence[str] | None = None
    lines: Sequence[int] | None = None


class WordList:
    """A list that has been read: distinct folded words of one length, sorted, and any weights asked for."""

    def __init__(self, words: list[str], weights: Mapping[str, object] | None = None) -> None:
        self.words = words
        self.weights = weights or {}

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)


def check_count(count: int, what: str = "entries", most: int = MAX_ENTRIES) -> None:
    if count > most:
        raise InputError(f"there are more than {most:,} {what}, the limit; keep only the words of one length")


def examples(entries: Sequence[str]) -> str:
    """The first few of some entries, for a message."""
    distinct = list(dict.fromkeys(entries[:100]))
    return ", ".join(repr(entry[:40]) for entry in distinct[:3]) + (", ..." if len(distinct) > 3 else "")
