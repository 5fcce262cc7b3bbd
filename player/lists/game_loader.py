"""From the lists and options that a user gives to a Game."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import compress

from guesstree.player.errors import InputError
from guesstree.player.lists.bundled import find_list
from guesstree.player.lists.options import ListOptions, warn
from guesstree.player.lists.reader import WordSource, options_for, read_guesses, read_list, read_words
from guesstree.player.rules.game import Game


def load_game(
    answers: WordSource,
    *,
    guesses: WordSource | None = None,
    feedback: str | None = None,
    objective: str = "average",
    mode: str = "normal",
    finish: str = "guess",
    max_guesses: int | None = None,
    weights: Mapping[str, float] | None = None,
    exclude: WordSource | None = None,
    length: int | None = None,
    language: str | None = None,
    fold_accents: bool = False,
    encoding: str | None = None,
    column: str | int | None = None,
    header: bool | None = None,
    on_note: Callable[[str], None] | None = None,
) -> Game:
    """Read a game's lists, each a path, a bundled name or an iterable of words.

    A bundled list brings its own guesses, feedback and cap. Any other defaults to itself as the guesses,
    wordle feedback and no cap. The answers are always guesses too. `max_guesses=0` lifts the cap.
    Fractional weights are scaled to integers by a power of ten, with a warning if any has to be rounded.
    The words of `exclude` stop being answers, and stay guesses.
    The options from `length` on say how the lists are read. What is dropped from a file is told to
    `on_note`, or else in a warning.
    """
    options = ListOptions(
        length, language, fold_accents, encoding, column, header, on_note=on_note or warn
    ).checked()
    if bundled := find_list(answers):
        guesses = answers if guesses is None else guesses
        feedback = bundled.feedback if feedback is None else feedback
        max_guesses = bundled.max_guesses if max_guesses is None else max_guesses
    words = read_words(answers, options)
    others = [] if guesses is None else read_guesses(guesses, options._replace(secondary=True))
    game = Game(
        answers=tuple(words),
        guesses=tuple(sorted({*words, *others})),
        feedback="wordle" if feedback is None else feedback,
        objective=objective,
        mode=mode,
        finish=finish,
        max_guesses=max_guesses or None,
        weights=None if weights is None else _integer_weights(words, weights, options),
        language=options.language,
        fold_accents=fold_accents,
    )
    return game if exclude is None else without_answers(game, read_list(exclude, options_for(game, options)))


def without_answers(game: Game, exclude: WordSource) -> Game:
    """The game with fewer answers and the same guesses. Words that are no answers anyway are ignored."""
    words = read_words(exclude, options_for(game))
    if len(words[0]) != game.length:
        raise InputError(f"cannot exclude {words[0][:40]!r}: this game's words have length {game.length}")
    dropped = set(words)
    kept = [word not in dropped for word in game.answers]
    if not any(kept):
        raise InputError("every answer is excluded")
    weights = game.weights and tuple(compress(game.weights, kept))
    return replace(game, answers=tuple(compress(game.answers, kept)), weights=weights)


def _integer_weights(
    answers: Sequence[str], weights: Mapping[str, float], options: ListOptions
) -> tuple[int, ...]:
    from guesstree.player.lists.weights import scale_weights  # Playing a tree should not wait for `decimal`.

    scaled = scale_weights(answers, weights, options.language, options.fold_accents)
    if scaled.rounded:
        warnings.warn(str(scaled.explain()), stacklevel=3)
    return tuple(scaled.weights.values())
