"""How a word list is to be read, the limits on it, and what reading it gives."""

import inspect
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, NamedTuple, Self, TypedDict

from guesstree.player.errors import InputError
from guesstree.player.lists.declarations import Help, values_of
from guesstree.player.rules.folding import fold, language_code
from guesstree.player.rules.game import MAX_LENGTH
from guesstree.player.rules.letters import LETTERS, Speller, check_letters, speller

MAX_BYTES = 32 * 2**20
MAX_ENTRIES = 1_000_000

Note = Callable[[str], None]


class AmbiguousListError(InputError):
    """A list can be read in two ways. The message names the option that settles it."""


class UnusedOptionError(InputError):
    """An option was given that a list's format has no use for."""

    def __init__(self, option: str, what: str) -> None:
        super().__init__(f"--{option.replace('_', '-')} cannot apply to {what}")
        self.option = option


def warn(note: str) -> None:
    """Where notes go if the caller does not take them. The warning names the caller's line, not ours."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("guesstree."):
        frame, level = frame.f_back, level + 1
    warnings.warn(note, stacklevel=level)


class Spelling(TypedDict):
    """The fields of a Game that say how its words are folded and split into letters."""

    language: str | None
    fold_accents: bool
    letters: str
    digraphs: tuple[str, ...]


# Options are never compared or printed, and making those methods would slow the start of every command.
@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class FileOptions:
    """How the file of a word list is laid out."""

    encoding: Annotated[str | None, Help("A file's encoding, if it is not found by itself.", "NAME")] = None
    column: Annotated[
        str | int | None, Help("The column, array or sheet with the words or names.", "NAME|N|all")
    ] = None
    header: Annotated[bool | None, Help("Whether a file's first line is a header.")] = None
    weight_column: Annotated[str | int | None, Help("The column that holds the weights.", "NAME|N")] = None
    decimal: Annotated[str | None, Help("The decimal mark of the weights.", "point|comma")] = None
    capitals: Annotated[
        str | None, Help("Whether capitalised entries are words, or names to drop.", "keep|drop")
    ] = None


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ListOptions(FileOptions):
    """Also which words are kept, how they are folded, and who is told of what was dropped."""

    length: Annotated[int | None, Help("Keep only the words of N letters.", "N")] = None
    language: Annotated[
        str | None, Help("Fold by a language's rules, such as tr, el, he, ja or es.", "CODE")
    ] = None
    fold_accents: Annotated[bool, Help("Read accented letters as plain ones.")] = False
    letters: Annotated[str | None, Help("What one letter is.", "|".join(LETTERS))] = None
    digraphs: Annotated[
        str | Sequence[str] | None, Help("Groups of letters that count as one, such as ij,ch.", "A,B")
    ] = None
    on_note: Note | None = None

    secondary: ClassVar[bool] = False

    def checked(self) -> Self:
        if self.length is not None and not (type(self.length) is int and 1 <= self.length <= MAX_LENGTH):
            raise InputError(f"words must have 1 to {MAX_LENGTH} letters, not {self.length!r:.40}")
        if self.decimal not in (None, "point", "comma"):
            raise InputError(f"unknown decimal mark {self.decimal!r:.40}; choose from point, comma")
        if self.capitals not in (None, "keep", "drop"):
            raise InputError(f"--capitals is keep or drop, not {self.capitals!r:.40}")
        checked = replace(self, language=language_code(self.language))
        check_letters("points" if self.letters is None else self.letters, checked._digraphs())
        return checked

    def spelling(self) -> Spelling:
        """What a game must record of these options, once they are checked."""
        return Spelling(
            language=self.language,
            fold_accents=self.fold_accents,
            letters=self.letters or "points",
            digraphs=self._digraphs(),
        )

    def fold(self, text: str) -> str:
        return fold(text, self.language, self.fold_accents, self.letters or "points")

    def speller(self) -> Speller:
        return speller(self.letters or "points", self._digraphs())

    def _digraphs(self) -> tuple[str, ...]:
        given = self.digraphs or ()
        if isinstance(given, str):
            given = given.replace(",", " ").split()
        if not (isinstance(given, Iterable) and all(isinstance(each, str) for each in given)):
            raise InputError(f"the digraphs must be strings, as in ij,ch, not {given!r:.40}")
        return tuple(sorted({self.fold(each.strip()[:200]) for each in given}))

    def takes_any_length(self) -> bool:
        """Whether the game's rule lets words differ in length."""
        return False

    def serves_other_lists(self) -> bool:
        """Whether an option that does not suit the answers may be meant for another list."""
        return False

    def as_secondary(self) -> "SecondaryOptions":
        values = values_of(ListOptions, self)
        return SecondaryOptions(**values, any_length=self.takes_any_length())

    def note(self, text: str) -> None:
        (self.on_note or warn)(text)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class SecondaryOptions(ListOptions):
    """For a list, such as the guesses, that shares the answers' options but may be laid out otherwise.

    It uses `encoding`, `column` and `header` only if it cannot be read without them.
    """

    any_length: bool

    secondary: ClassVar[bool] = True

    def takes_any_length(self) -> bool:
        return self.any_length


class ListContent:
    """The bytes of a list that is no file here, such as an upload. `name` only labels notes and errors."""

    def __init__(self, content: bytes, name: str) -> None:
        self.content = content
        self.name = name


class Entries(NamedTuple):
    """What a layout holds, as written. `weights` and `lines` run beside `words`, where they are known."""

    words: Sequence[str]
    weights: Sequence[str] | None = None
    lines: Sequence[int] | None = None


class WordList:
    """A list that has been read: distinct folded words of one length, sorted, and any weights asked for.

    The words of weight zero are not among `words`, but in `guess_only`.
    """

    def __init__(
        self, words: list[str], weights: Mapping[str, object] | None = None, guess_only: Sequence[str] = ()
    ) -> None:
        self.words = words
        self.weights = weights or {}
        self.guess_only = guess_only

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)


class Answers(NamedTuple):
    """A game's answers, their weights as integers, and the words of weight zero, which are only guesses."""

    words: list[str]
    weights: tuple[int, ...] | None
    guess_only: list[str]


def check_count(count: int, what: str = "entries", most: int = MAX_ENTRIES) -> None:
    if count > most:
        raise InputError(f"there are more than {most:,} {what}, the limit; keep only the words of one length")


def examples(entries: Sequence[str]) -> str:
    """The first few of some entries, for a message."""
    distinct = list(dict.fromkeys(entries[:100]))
    return ", ".join(repr(entry[:40]) for entry in distinct[:3]) + (", ..." if len(distinct) > 3 else "")
