"""The one reader of word lists. It says what it drops, and refuses what it could misread.

The steps are in encodings.py, layouts.py and entries.py. They are imported late: playing needs none.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from guesstree.player.errors import InputError
from guesstree.player.files import StrPath
from guesstree.player.lists.bundled import find_list
from guesstree.player.lists.options import (
    MAX_ENTRIES,
    AmbiguousListError,
    Answers,
    ListContent,
    ListOptions,
    WordList,
    examples,
)
from guesstree.player.rules.folding import fold
from guesstree.player.rules.game import Game

__all__ = [
    "WordSource",
    "fold",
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


def options_for(game: Game, options: ListOptions = _DEFAULTS) -> ListOptions:
    """How to read one more list for a game: folded as the game's own lists were."""
    return replace(
        options.as_secondary(), length=game.length, language=game.language, fold_accents=game.fold_accents
    )


def read_words(source: WordSource, options: ListOptions = _DEFAULTS) -> list[str]:
    """The distinct words of a list, folded and sorted. A bundled name gives its answers."""
    return read_list(source, options).words


def read_guesses(source: WordSource, options: ListOptions = _DEFAULTS) -> list[str]:
    """As `read_words`, but a bundled name gives all of its guesses."""
    return bundled.guesses() if (bundled := find_list(source)) else read_words(source, options)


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
        return Answers(found.words, None, list(found.guess_only))
    from guesstree.player.lists.weights import scale_weights  # Playing a tree should not wait for `decimal`.

    scaled = scale_weights(found.words, given, folded=options.fold)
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
        words = bundled.answers()
        if options.length not in (None, len(words[0])) and not options.secondary:
            raise InputError(f"the words of {source!r} have length {len(words[0])}, not {options.length}")
        return WordList(words)
    if not isinstance(source, str | os.PathLike):
        return WordList(_given_words(source, options))
    from guesstree.player.lists.encodings import read_limited

    name = "standard input" if source == "-" else repr(os.fspath(source))
    return parse_list(read_limited(source), name, options, weighted=weighted)


def parse_list(
    content: bytes, name: str, options: ListOptions = _DEFAULTS, *, weighted: bool | None = False
) -> WordList:
    """As `read_list`, for bytes from anywhere. `name` stands in errors, and in each note to `on_note`."""
    options = options.checked()
    try:
        try:
            first_try = replace(options, column=None, header=None) if options.secondary else options
            found, notes = _parse(content, name, first_try, weighted)
        except AmbiguousListError:
            if vars(first_try) == vars(options):
                raise
            found, notes = _parse(content, name, options, weighted)
    except InputError as error:
        raise InputError(f"in {name}, {error}") from None
    for note in notes:
        options.note(f"In {name}: {note}")
    return found


def _parse(
    content: bytes, name: str, options: ListOptions, weighted: bool | None
) -> tuple[WordList, list[str]]:
    from guesstree.player.lists.encodings import decode
    from guesstree.player.lists.entries import check_language, clean, fold_entries
    from guesstree.player.lists.layouts import read_entries

    notes: list[str] = []
    entries = read_entries(decode(content, options, notes.append), name, options, notes.append, weighted)
    folded = fold_entries(entries.words, options)
    check_language(entries.words, options, notes.append)
    words = clean(folded, options, notes.append)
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

    if not isinstance(source, Iterable):
        raise InputError(f"a word list is a path, a bundled name or an iterable of words, not {source!r}")
    entries = []
    for entry in islice(source, MAX_ENTRIES + 1):
        if not isinstance(entry, str):
            raise InputError(f"the word list has {entry!r:.40}, which is not a string")
        entries.append(entry)
    try:
        return clean(fold_entries(entries, options), options, lambda _: None, strict=True)
    except InputError as error:
        raise InputError(f"in the word list, {error}") from None
