"""A game: its word lists and its rules."""

from bisect import bisect_left
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import pairwise

from guesstree.player.errors import InputError
from guesstree.player.rules.feedback import RULES
from guesstree.player.rules.folding import fold, is_language
from guesstree.player.rules.modes import MODES
from guesstree.player.rules.rule import WIN, Move, Rule

OBJECTIVES = ("average", "minimax")
FINISHES = ("guess", "identify")
MAX_LENGTH = 16
MAX_WEIGHT_SUM = 2**40  # Leaves room for any total in 64 bits, which the search and JSON readers need.


@dataclass(frozen=True, repr=False)
class Game:
    """Everything that decides which tree is best.

    `answers` and `guesses` are sorted, without repeats, and of one length; every answer is a guess.
    `weights`, if given, holds a positive integer for each answer.
    `language` and `fold_accents` say how the lists were folded, so that typed words can be folded alike.
    A guess that is outside `suggest`, or in `avoid`, is withheld. It stays legal, but a tree plays it only as
    a candidate, and only where no other legal guess tells the candidates apart.
    """

    answers: tuple[str, ...]
    guesses: tuple[str, ...]
    feedback: str = "wordle"
    objective: str = "average"
    mode: str = "normal"
    finish: str = "guess"
    max_guesses: int | None = None
    weights: tuple[int, ...] | None = None
    language: str | None = None
    fold_accents: bool = False
    suggest: tuple[str, ...] | None = None
    avoid: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        _check_choice("feedback", self.feedback, RULES)
        _check_choice("objective", self.objective, OBJECTIVES)
        _check_choice("mode", self.mode, MODES)
        _check_choice("finish", self.finish, FINISHES)
        if self.language is not None and not (isinstance(self.language, str) and is_language(self.language)):
            raise InputError(f"the language must be a code such as tr, el or he, not {self.language!r:.40}")
        if type(self.fold_accents) is not bool:
            raise InputError(f"fold_accents must be true or false, not {self.fold_accents!r:.40}")
        if not MODES[self.mode].suits(self.rule):
            raise InputError(f"{self.mode} mode needs wordle feedback, not {self.feedback}; use strict mode")
        if self.max_guesses is not None and not _is_count(self.max_guesses, 2**31 - 1):
            raise InputError(f"the cap must be a positive number of guesses, not {self.max_guesses!r}")
        _check_lists(self.answers, self.guesses)
        if self.weights is not None:
            _check_weights(self.answers, self.weights)
        _check_order("words to suggest", self.suggest or ())
        _check_order("words to avoid", self.avoid)

    def __repr__(self) -> str:
        return f"<Game: {len(self.answers)} answers, {len(self.guesses)} guesses, {self.feedback} feedback>"

    @property
    def length(self) -> int:
        """The number of letters in each word."""
        return len(self.answers[0])

    @property
    def rule(self) -> Rule:
        """The feedback rule itself. It is for guesstree's own use."""
        return RULES[self.feedback]

    def reply(self, guess: str, secret: str) -> str:
        """What the player hears: the written reply, or "win" if the guess ends the game.

        The words are folded as the lists were, and need not be on them. A wrong length raises InputError.
        """
        guess, secret = self._word(guess), self._word(secret)
        if guess == secret and self.finish == "guess":
            return WIN
        return RULES[self.feedback].reply(guess, secret)

    def fits(self, word: str, history: Iterable[Move]) -> bool:
        """Whether `word`, as the secret, would have given every reply so far."""
        word = self._word(word)
        return all(self.reply(guess, word) == reply for guess, reply in history)

    def allows(self, word: str, history: Iterable[Move]) -> bool:
        """Whether the mode lets a word of the guess list be played after these moves."""
        moves = ((self._word(guess), reply) for guess, reply in history)
        word, mode = self._word(word), MODES[self.mode]
        return not mode.restricts or mode.why_illegal(word, moves, self.reply) is None

    def _word(self, text: str) -> str:
        """A word as the lists hold it. Most words come from the lists, so that case is kept quick."""
        if not isinstance(text, str):
            raise InputError(f"a word must be a string, not {text!r:.40}")
        length = len(self.answers[0])
        if len(text) == length and text.isascii() and text.isalnum() and text == text.lower():
            return text
        if contains(self.guesses, text):
            return text
        word = fold(text.strip(), self.language, self.fold_accents)
        if len(word) != length:
            raise InputError(f"{word[:40]!r} has length {len(word)}, but this game's words have {length}")
        return word


def withheld(game: Game) -> frozenset[str]:
    """The guesses that a tree may play only as a last resort."""
    outside = () if game.suggest is None else set(game.guesses).difference(game.suggest)
    return frozenset(word for word in game.avoid if contains(game.guesses, word)).union(outside)


def contains(sorted_words: tuple[str, ...], word: str) -> bool:
    index = bisect_left(sorted_words, word)
    return sorted_words[index : index + 1] == (word,)


def _is_count(value: object, most: int) -> bool:
    return type(value) is int and 1 <= value <= most


def _check_choice(option: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"unknown {option} {value!r}; choose from {', '.join(choices)}")


def _check_lists(answers: tuple[str, ...], guesses: tuple[str, ...]) -> None:
    if not answers:
        raise InputError("there are no answers")
    length = len(answers[0])
    if not 1 <= length <= MAX_LENGTH:
        raise InputError(f"words must have 1 to {MAX_LENGTH} letters, but {answers[0]!r} has {length}")
    for name, words in (("answers", answers), ("guesses", guesses)):
        if odd := [word for word in words if len(word) != length]:
            raise InputError(
                f"{odd[0]!r} in the {name} has {len(odd[0])} letters, "
                f"but the answer {answers[0]!r} has {length}"
            )
        _check_order(name, words)
    if missing := set(answers).difference(guesses):
        raise InputError(f"the answer {min(missing)!r} is not among the guesses")


def _check_order(name: str, words: tuple[str, ...]) -> None:
    if misplaced := [after for before, after in pairwise(words) if before >= after]:
        raise InputError(f"the {name} must be sorted and without repeats; see {misplaced[0]!r}")


def _check_weights(answers: tuple[str, ...], weights: tuple[int, ...]) -> None:
    if len(weights) != len(answers):
        raise InputError(f"there are {len(weights)} weights for {len(answers)} answers")
    for word, weight in zip(answers, weights, strict=True):
        if not _is_count(weight, MAX_WEIGHT_SUM):
            raise InputError(f"the weight of {word!r} must be an integer from 1 to 2**40, not {weight!r}")
    if sum(weights) > MAX_WEIGHT_SUM:
        raise InputError("the weights sum to more than 2**40; scale them down")
