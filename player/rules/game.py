"""A game: its word lists and its rules."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import pairwise

from guesstree.player.errors import InputError
from guesstree.player.rules.feedback import RULES, Move, uses_hints

OBJECTIVES = ("average", "minimax")
MODES = ("normal", "hard", "strict")
FINISHES = ("guess", "identify")
MAX_LENGTH = 16
MAX_WEIGHT_SUM = 2**40  # Leaves room for any total in 64 bits, which the search and JSON readers need.

WIN = "win"
"""What is heard in place of a reply when the secret is played, under `finish="guess"`."""


@dataclass(frozen=True, repr=False)
class Game:
    """Everything that decides which tree is best.

    `answers` and `guesses` are sorted, without repeats, and of one length; every answer is a guess.
    `weights`, if given, holds a positive integer for each answer.
    `language` and `fold_accents` say how the lists were folded, so that typed words can be folded alike.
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

    def __post_init__(self) -> None:
        _check_choice("feedback", self.feedback, RULES)
        _check_choice("objective", self.objective, OBJECTIVES)
        _check_choice("mode", self.mode, MODES)
        _check_choice("finish", self.finish, FINISHES)
        if self.language is not None and not (isinstance(self.language, str) and is_language(self.language)):
            raise InputError(f"the language must be a code such as tr, el or he, not {self.language!r:.40}")
        if type(self.fold_accents) is not bool:
            raise InputError(f"fold_accents must be true or false, not {self.fold_accents!r:.40}")
        if self.mode == "hard" and self.feedback != "wordle":
            raise InputError(f"hard mode needs wordle feedback, not {self.feedback}; use strict mode")
        if self.max_guesses is not None and not _is_count(self.max_guesses, 2**31 - 1):
            raise InputError(f"the cap must be a positive number of guesses, not {self.max_guesses!r}")
        _check_lists(self.answers, self.guesses)
        if self.weights is not None:
            _check_weights(self.answers, self.weights)

    def __repr__(self) -> str:
        return f"<Game: {len(self.answers)} answers, {len(self.guesses)} guesses, {self.feedback} feedback>"

    @property
    def length(self) -> int:
        """The number of letters in each word."""
        return len(self.answers[0])

    def reply(self, guess: str, secret: str) -> str:
        """What the player hears: the written reply, or "win" if the guess ends the game."""
        if guess == secret and self.finish == "guess":
            return WIN
        return RULES[self.feedback].reply(guess, secret)

    def fits(self, word: str, history: Iterable[Move]) -> bool:
        """Whether `word`, as the secret, would have given every reply so far."""
        return all(self.reply(guess, word) == reply for guess, reply in history)

    def allows(self, word: str, history: Iterable[Move]) -> bool:
        """Whether the mode lets a word of the guess list be played after these moves."""
        if self.mode == "hard":
            return all(uses_hints(word, move) for move in history)
        return self.mode == "normal" or self.fits(word, history)


def is_language(code: str) -> bool:
    """Whether this has the form of an ISO 639 code: two or three small letters."""
    return len(code) in (2, 3) and code.isascii() and code.isalpha() and code.islower()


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
        if misplaced := [after for before, after in pairwise(words) if before >= after]:
            raise InputError(f"the {name} must be sorted and without repeats; see {misplaced[0]!r}")
    if missing := set(answers).difference(guesses):
        raise InputError(f"the answer {min(missing)!r} is not among the guesses")


def _check_weights(answers: tuple[str, ...], weights: tuple[int, ...]) -> None:
    if len(weights) != len(answers):
        raise InputError(f"there are {len(weights)} weights for {len(answers)} answers")
    for word, weight in zip(answers, weights, strict=True):
        if not _is_count(weight, MAX_WEIGHT_SUM):
            raise InputError(f"the weight of {word!r} must be an integer from 1 to 2**40, not {weight!r}")
    if sum(weights) > MAX_WEIGHT_SUM:
        raise InputError("the weights sum to more than 2**40; scale them down")
