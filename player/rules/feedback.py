"""The feedback rules and the modes, in plain Python. Every fast table is tested against these."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

ABSENT, ELSEWHERE, IN_PLACE = "0", "1", "2"

Move = tuple[str, str]
"""A guess and the reply that it got."""


def _in_place(guess: str, secret: str) -> int:
    return sum(a == b for a, b in zip(guess, secret, strict=True))


def _shared(guess: str, secret: str) -> int:
    return sum(min(guess.count(letter), secret.count(letter)) for letter in set(guess))


def wordle(guess: str, secret: str) -> str:
    """Greens first, then yellows from left to right while unmatched copies last."""
    unmatched = [b for a, b in zip(guess, secret, strict=True) if a != b]
    reply = ""
    for a, b in zip(guess, secret, strict=True):
        if a == b:
            reply += IN_PLACE
        elif a in unmatched:
            unmatched.remove(a)
            reply += ELSEWHERE
        else:
            reply += ABSENT
    return reply


def matches(guess: str, secret: str) -> str:
    """How many positions agree."""
    return str(_in_place(guess, secret))


def jotto(guess: str, secret: str) -> str:
    """How many letters are shared, repeats matched one to one."""
    return str(_shared(guess, secret))


def pegs(guess: str, secret: str) -> str:
    """How many letters are in the right place, then how many more are in the wrong place."""
    right = _in_place(guess, secret)
    return f"{right},{_shared(guess, secret) - right}"


def _is_squares(text: str, length: int) -> bool:
    return len(text) == length and set(text) <= {ABSENT, ELSEWHERE, IN_PLACE}


def _is_count(text: str, length: int) -> bool:
    return text in map(str, range(length + 1))


def _is_two_counts(text: str, length: int) -> bool:
    right, _, wrong = text.partition(",")
    return _is_count(right, length) and _is_count(wrong, length - int(right))


@dataclass(frozen=True)
class Rule:
    """A feedback rule."""

    reply: Callable[[str, str], str]
    """The written reply to a guess, given the secret. It knows nothing of wins."""
    is_reply: Callable[[str, int], bool]
    """Whether a text has the form of a reply, for words of a given length."""
    form: str
    """That form in words, with {length} for the length."""
    sees_order: bool = True
    """Whether only the secret itself gets the full reply. If not, its anagrams get it too."""


RULES: dict[str, Rule] = {
    "wordle": Rule(wordle, _is_squares, "{length} digits: 2 green, 1 yellow, 0 grey"),
    "matches": Rule(matches, _is_count, "the number of matching positions, 0 to {length}"),
    "jotto": Rule(jotto, _is_count, "the number of shared letters, 0 to {length}", sees_order=False),
    "pegs": Rule(pegs, _is_two_counts, "right place, then wrong place, as in 1,0, at most {length} in all"),
}


def uses_hints(word: str, move: Move) -> bool:
    """Hard mode: greens stay in place, and each letter appears as often as it was green or yellow."""
    squares = list(zip(*move, strict=True))
    greens_stay = all(word[i] == letter for i, (letter, mark) in enumerate(squares) if mark == IN_PLACE)
    return greens_stay and Counter(letter for letter, mark in squares if mark != ABSENT) <= Counter(word)
