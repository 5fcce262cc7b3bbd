"""From the lists and options that a user gives to a Game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import compress
from typing import Annotated, ParamSpec, Protocol, TypeVar

from guesstree.player.errors import InputError
from guesstree.player.lists.bundled import find_list
from guesstree.player.lists.declarations import Help, with_keywords
from guesstree.player.lists.options import ListOptions, WordList
from guesstree.player.lists.reader import WordSource, options_for, read_guesses, read_list, read_words
from guesstree.player.rules.feedback import RULES
from guesstree.player.rules.game import FINISHES, OBJECTIVES, Game
from guesstree.player.rules.modes import MODES

Keywords = ParamSpec("Keywords")
Options = TypeVar("Options")
R_co = TypeVar("R_co", covariant=True)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class GameOptions(ListOptions):
    """Which game is played with a list of answers. A field here is an option wherever a game is loaded."""

    guesses: Annotated[
        WordSource | None, Help("The words that may be played besides the answers.", "LIST")
    ] = None
    feedback: Annotated[str | None, Help(f"{', '.join(RULES)}. A file defaults to wordle.", "RULE")] = None
    objective: Annotated[
        str, Help("Least total, or least worst and then least total.", "|".join(OBJECTIVES))
    ] = "average"
    mode: Annotated[
        str, Help("Play any guess, one that uses the hints, or one that fits every reply.", "|".join(MODES))
    ] = "normal"
    finish: Annotated[
        str, Help("Play the secret, or stop once no guess can tell any more.", "|".join(FINISHES))
    ] = "guess"
    max_guesses: Annotated[int | None, Help("Find every answer within N guesses. 0 means no cap.", "N")] = (
        None
    )
    weighted: Annotated[bool, Help("LIST has a weight beside each word; minimise the weighted total.")] = (
        False
    )
    weights: Mapping[str, float] | None = None
    exclude: Annotated[
        WordSource | None, Help("Past answers: never the secret, but still legal guesses.", "LIST")
    ] = None
    suggest: Annotated[
        WordSource | None, Help("The only words to suggest. Your own guesses stay legal.", "LIST")
    ] = None
    avoid: Annotated[WordSource | None, Help("Words not to suggest. They stay legal.", "LIST")] = None


class TakesAnswers(Protocol[Keywords, R_co]):
    def __call__(self, answers: WordSource, *args: Keywords.args, **kwargs: Keywords.kwargs) -> R_co: ...


def takes_answers_and(
    group: Callable[Keywords, Options],
) -> Callable[[Callable[[WordSource, Options], R_co]], TakesAnswers[Keywords, R_co]]:
    """`with_keywords` as a decorator, from which a type checker learns the keywords too."""
    return lambda function: with_keywords(function, group)


@takes_answers_and(GameOptions)
def load_game(answers: WordSource, options: GameOptions) -> Game:
    """Read a game's lists, each a path, a bundled name or an iterable of words.

    A bundled list brings its own guesses, feedback and cap. Any other defaults to itself as the guesses,
    wordle feedback and no cap. The answers are always guesses too. `max_guesses=0` lifts the cap.
    Weights come from `weights`, or with `weighted` from the file of answers. Fractions are scaled to integers
    by a power of ten. The words of `exclude` stop being answers, and stay guesses.
    Only words of `suggest` are suggested, and none of `avoid`, unless nothing else finds the secret.
    What is dropped from a file, and that weights were rounded, is told to `on_note`, or else in a warning.
    """
    return read_game(answers, options)


def read_game(answers: WordSource, options: GameOptions) -> Game:
    """`load_game`, for a caller that has gathered the options."""
    options = options.checked()
    if options.weighted and options.weights is not None:
        raise InputError("weighted reads the weights from the list; give either it or weights")
    guesses, feedback, max_guesses = options.guesses, options.feedback, options.max_guesses
    if bundled := find_list(answers):
        guesses = answers if guesses is None else guesses
        feedback = bundled.feedback if feedback is None else feedback
        max_guesses = bundled.max_guesses if max_guesses is None else max_guesses
    found = read_list(answers, options, weighted=bool(options.weighted))
    weights = _integer_weights(found, options)
    if weights is None and bundled and bundled.weights:
        weights = tuple(map(bundled.weights().__getitem__, found.words))
    others = [] if guesses is None else read_guesses(guesses, options.as_secondary())
    game = Game(
        answers=tuple(found.words),
        guesses=tuple(sorted({*found.words, *others})),
        feedback="wordle" if feedback is None else feedback,
        objective=options.objective,
        mode=options.mode,
        finish=options.finish,
        max_guesses=max_guesses or None,
        weights=weights,
        language=options.language,
        fold_accents=options.fold_accents,
    )
    if bundled:
        suggest = bundled.suggest() if bundled.suggest and options.suggest is None else None
        game = withholding(game, suggest and WordList(suggest), bundled.avoid and WordList(bundled.avoid()))
    game = withholding(game, options.suggest, options.avoid, options)
    if options.exclude is None:
        return game
    return without_answers(game, read_list(options.exclude, options_for(game, options)))


def withholding(
    game: Game, suggest: WordSource | None, avoid: WordSource | None, options: ListOptions | None = None
) -> Game:
    """The game with these words to suggest in place of its own, and with these to avoid as well as its own.

    Words that are no guesses anyway are ignored.
    """
    if suggest is None and avoid is None:
        return game
    reading, legal = options_for(game, options or ListOptions()), set(game.guesses)
    only, never = game.suggest, set(game.avoid)
    if suggest is not None:
        only = tuple(sorted(legal.intersection(read_words(suggest, reading))))
        if not only:
            raise InputError("none of the words to suggest is in this game's list of guesses")
    if avoid is not None:
        never |= legal.intersection(read_words(avoid, reading))
    return replace(game, suggest=only, avoid=tuple(sorted(never)))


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


def _integer_weights(answers: WordList, options: GameOptions) -> tuple[int, ...] | None:
    """Exact scaling loses nothing, so it is told to a listener but is worth no warning."""
    weights = answers.weights if options.weighted else options.weights
    if weights is None:
        return None
    if options.weighted and not weights:
        raise InputError("weighted is for a file of words and weights; with words alone, give weights")
    from guesstree.player.lists.weights import scale_weights  # Playing a tree should not wait for `decimal`.

    scaled = scale_weights(answers.words, weights, options.language, options.fold_accents)
    if (explanation := scaled.explain()) and (scaled.rounded or options.on_note):
        options.note(explanation)
    return tuple(scaled.weights.values())
