"""The one reader of word lists. It says what it drops, and refuses what it could misread.

layouts.py turns bytes into rows, columns.py finds the entries in those, and entries.py makes them words.
They are imported late: playing needs none.
"""

import os
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from numbers import Number
from typing import Any

from guesstree.player.errors import InputError
from guesstree.player.files import StrPath
from guesstree.player.lists.bundled import find_list
from guesstree.player.lists.declarations import values_of
from guesstree.player.lists.options import (
    MAX_ENTRIES,
    AmbiguousListError,
    Answers,
    FileOptions,
    ListContent,
    ListOptions,
    UnusedOptionError,
    WordList,
    examples,
)
from guesstree.player.rules.folding import fold
from guesstree.player.rules.game import Game

__all__ = [
    "WordSource",
    "fold",
    "given_strings",
    "options_for",
    "parse_list",
    "read_answers",
    "read_guesses",
    "read_list",
    "read_words",
]

WordSource = StrPath | Iterable[str] | ListContent
"""A path, "-" for standard input, a bundled name, the words themselves, or the bytes of a file."""

_DEFAULTS = ListOptions()
_Parsed = tuple[WordList, list[str]]


def options_for(game: Game, options: ListOptions = _DEFAULTS) -> ListOptions:
    """How to read one more list for a game: folded as the game's own lists were."""
    signs = "".join(game.guesses)
    has_marks = not signs.isascii() and any(unicodedata.category(sign)[0] == "M" for sign in set(signs))
    return replace(
        options.as_secondary(),
        length=game.length if game.same_length else None,
        any_length=not game.same_length,
        language=game.language,
        fold_accents=game.fold_accents,
        letters=game.letters if game.letters != "points" or has_marks else None,
        digraphs=game.digraphs,
    )


def read_words(source: WordSource, options: ListOptions = _DEFAULTS) -> list[str]:
    """Each word of a list, such as one to exclude, folded and sorted. A bundled name gives its answers."""
    return read_list(source, replace(options, capitals="keep") if _is_file(source) else options).words


def read_guesses(source: WordSource, options: ListOptions = _DEFAULTS) -> list[str]:
    """The words of a list, folded and sorted. A bundled name gives all of its guesses."""
    if bundled := find_list(source):
        return _regrouped(bundled.guesses(), repr(source), options.checked())
    return read_list(source, options).words


def _is_file(source: WordSource) -> bool:
    return isinstance(source, str | os.PathLike | ListContent) and not find_list(source)


def read_answers(
    source: WordSource,
    options: ListOptions,
    weighted: bool = False,
    weights: Mapping[str, object] | None = None,
) -> Answers:
    """A list of answers, with weights from the list if `weighted`, or else from `weights`.

    Exact scaling loses nothing, so it is told to a listener but is worth no warning.
    """
    options = options.checked()
    found = read_list(source, options, weighted=weighted)
    if weighted and not found.weights:
        raise InputError("weighted is for a file of words and weights; with words alone, give weights")
    if (given := found.weights if weighted else weights) is None:
        if isinstance(source, Mapping) and len(set(source.values())) > 1:
            options.note("The words are the mapping's keys. To use its numbers, give it as weights too.")
        return Answers(found.words, None, list(found.guess_only))
    from guesstree.player.lists.weights import scale_weights  # Playing a tree should not wait for `decimal`.

    scaled = scale_weights(found.words, given, options.fold)
    if zero := [word for word in found.words if word not in scaled.weights]:
        options.note(f"Among the weights: {_only_guesses(zero)}")
    if (explanation := scaled.explain()) and (scaled.rounded or options.on_note):
        options.note(explanation)
    return Answers(list(scaled.weights), tuple(scaled.weights.values()), [*found.guess_only, *zero])


def _only_guesses(zero: Sequence[str]) -> str:
    what = "words of weight 0 are legal guesses and no answers"
    if len(zero) == 1:
        what = "word of weight 0 is a legal guess and no answer"
    return f"{len(zero):,} {what}: {examples(zero)}"


def read_list(
    source: WordSource, options: ListOptions = _DEFAULTS, *, weighted: bool | None = False
) -> WordList:
    """A list's words, and its weights: always if `weighted`, and for None if it has any."""
    options = options.checked()
    if isinstance(source, WordList):
        return source
    if isinstance(source, ListContent):
        return parse_list(source.content, source.name, options, weighted=weighted)
    if bundled := find_list(source):
        if weighted:
            raise InputError(f"the bundled list {source!r} has no weights; give a file of words and weights")
        _check_no_file_options(options, f"the bundled list {source!r}")
        words = _regrouped(bundled.answers(), repr(source), options)
        if options.length not in (None, len(words[0])) and not (options.secondary or options.digraphs):
            raise InputError(f"the words of {source!r} have length {len(words[0])}, not {options.length}")
        return WordList(words)
    if not isinstance(source, str | os.PathLike):
        _check_no_file_options(options, "words that are given directly")
        return WordList(_given_words(source, options))
    from guesstree.player.lists.encodings import read_limited

    path = None if source == "-" else os.fspath(source)
    name = "standard input" if path is None else repr(path)
    return parse_list(read_limited(source), name, options, weighted=weighted, path=path)


def _check_no_file_options(options: ListOptions, what: str) -> None:
    for option, value in values_of(FileOptions, options).items():
        if value not in (None, False) and not (options.secondary or options.serves_other_lists()):
            raise UnusedOptionError(option, what)


def _regrouped(words: list[str], name: str, options: ListOptions) -> list[str]:
    """A bundled list's words, whose lengths differ once some letters go in twos."""
    if not options.digraphs:
        return words
    from guesstree.player.lists.entries import of_one_length

    try:
        return of_one_length(words, options, lambda note: options.note(f"In {name}: {note}"))
    except InputError as error:
        raise InputError(f"in {name}, {error}") from None


def parse_list(
    content: bytes,
    name: str,
    options: ListOptions = _DEFAULTS,
    *,
    weighted: bool | None = False,
    path: str | None = None,
) -> WordList:
    """As `read_list`, for bytes from anywhere. `name` stands in errors, and in each note to `on_note`.

    Only with a `path` is any other file read: the affix file beside a Hunspell dictionary.
    """
    options = options.checked()
    for option in ("weight_column", "decimal"):
        if getattr(options, option) is not None and weighted is False and not options.secondary:
            raise UnusedOptionError(option, "a list that is read without --weighted")
    parse = partial(_parse, content, name, path, weighted)
    try:
        found, notes = _as_secondary(parse, options) if options.secondary else parse(options)
    except InputError as error:
        raise InputError(f"in {name}, {error}") from None
    for note in notes:
        options.note(f"In {name}: {note}")
    return found


def _as_secondary(parse: Callable[[ListOptions], _Parsed], options: ListOptions) -> _Parsed:
    """A name in --column is used if this list has it too. A number, and --header, only settle a doubt."""
    if options.column not in (None, "all") and not str(options.column).isdecimal():
        with suppress(InputError):
            return parse(replace(options, header=None))
    try:
        return parse(replace(options, column=None, header=None))
    except AmbiguousListError:
        if options.column is None and options.header is None:
            raise
    return parse(options)


def _parse(
    content: bytes, name: str, path: str | None, weighted: bool | None, options: ListOptions
) -> _Parsed:
    from guesstree.player.lists.columns import entries_in
    from guesstree.player.lists.entries import clean, fold_entries, without_names
    from guesstree.player.lists.grid import Request
    from guesstree.player.lists.hints import hints_for
    from guesstree.player.lists.layouts import read_grids

    notes: list[str] = []
    try:
        grids, column = read_grids(content, name, path, Request(options, notes.append))
        entries = entries_in(grids, Request(replace(options, column=column), notes.append), weighted)
    except UnusedOptionError as error:
        if not (options.secondary or options.serves_other_lists()):
            raise
        unset: dict[str, Any] = {error.option: None}
        found, notes = _parse(content, name, path, weighted, replace(options, **unset))
        return found, notes if options.secondary else [f"{error}; it is left for the other lists", *notes]
    folded = fold_entries(entries.words, options)
    notes += (hints := hints_for(entries.words, options))
    try:
        words = clean(without_names(entries.words, folded, options, notes.append), options, notes.append)
    except InputError as error:
        raise InputError("; ".join([str(error), *(hint for hint in hints if "--letters" in hint)])) from None
    if weighted is False or (weighted is None and entries.weights is None):
        return WordList(words), notes
    from guesstree.player.lists.numbers import weights_of
    from guesstree.player.lists.weights import above_zero

    weights = above_zero(weights_of(entries, folded, words, options.decimal))
    if zero := [word for word in words if word not in weights]:
        notes.append(_only_guesses(zero))
    return WordList(list(weights), weights, zero), notes


def _given_words(source: Iterable[object], options: ListOptions) -> list[str]:
    """A program's own words have no layout, so one that is no word is a mistake, and is not dropped."""
    from guesstree.player.lists.entries import clean, fold_entries

    entries = given_strings(source)
    try:
        return clean(fold_entries(entries, options), options, lambda _: None, strict=True)
    except InputError as error:
        raise InputError(f"in the word list, {error}") from None


def given_strings(source: object) -> list[str]:
    """The strings of an iterable. One that would give its labels in place of its contents is refused."""
    kind = type(source).__name__
    if not isinstance(source, Iterable) or isinstance(source, bytes) or getattr(source, "ndim", 1) == 0:
        raise InputError(f"a word list is a path, a bundled name or an iterable of words, not of type {kind}")
    if hasattr(type(source), "columns") or getattr(source, "ndim", 1) != 1:
        raise InputError(f"this {kind} has rows and columns; give the one column that holds the words")
    if isinstance(source, Mapping) and not all(isinstance(each, Number | None) for each in source.values()):
        raise InputError(f"the words could be this {kind}'s keys or among its values; give just the words")
    entries = list(islice(source, MAX_ENTRIES + 1))
    for entry in entries:
        if not isinstance(entry, str):
            raise InputError(f"the word list has {' '.join(repr(entry).split()):.40}, which is not a string")
    return entries
