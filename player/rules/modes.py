"""The modes, which say what the replies so far demand of the next guess."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from guesstree.player.rules.rule import Move, Rule
from guesstree.player.rules.wordle import IN_PLACE, shown_letters, squares

Scorer = Callable[[str, str], str]
"""What the player hears after a guess, given the secret."""


class Demand(NamedTuple):
    is_met_by: Callable[[str], bool]
    complaint: Callable[[str], str]
    """What to tell someone whose word does not meet it."""


class Mode:
    """Normal mode, which demands nothing. Any other mode only has to list its `demands`."""

    restricts = False

    def suits(self, rule: Rule) -> bool:
        return True

    def demands(self, move: Move, score: Scorer) -> Iterator[Demand]:
        """What every guess after this move must do."""
        return iter(())

    def legal(self, words: Iterable[str], history: Iterable[Move], score: Scorer) -> tuple[str, ...]:
        """Those of the words that may be played after these moves."""
        for move in history:
            for demand in self.demands(move, score):
                words = list(filter(demand.is_met_by, words))
        return tuple(words)

    def why_illegal(self, word: str, history: Iterable[Move], score: Scorer) -> str | None:
        """The first demand that a word does not meet, or None if it may be played."""
        demands = (demand for move in history for demand in self.demands(move, score))
        return next((demand.complaint(word) for demand in demands if not demand.is_met_by(word)), None)


class Hard(Mode):
    """Greens stay in place, and each letter appears at least as often as it was green or yellow."""

    restricts = True

    def suits(self, rule: Rule) -> bool:
        return rule.colours_letters

    def demands(self, move: Move, score: Scorer) -> Iterator[Demand]:
        for place, (letter, mark) in enumerate(squares(move)):
            if mark == IN_PLACE:
                yield _letter_at(place, letter)
        for letter, copies in shown_letters(move).items():
            yield _copies_of(letter, copies)


def _letter_at(place: int, letter: str) -> Demand:
    return Demand(lambda word: word[place] == letter, lambda _: f"letter {place + 1} must be {letter}")


def _copies_of(letter: str, copies: int) -> Demand:
    times = f" {copies} times" if copies > 1 else ""
    return Demand(lambda word: word.count(letter) >= copies, lambda _: f"it must contain {letter}{times}")


class Strict(Mode):
    """A guess must fit every reply so far, as the secret does."""

    restricts = True

    def demands(self, move: Move, score: Scorer) -> Iterator[Demand]:
        guess, reply = move
        yield Demand(
            lambda word: score(guess, word) == reply,
            lambda word: f"as the secret it would give {guess} the reply {score(guess, word)}, not {reply}",
        )


MODES: dict[str, Mode] = {"normal": Mode(), "hard": Hard(), "strict": Strict()}
