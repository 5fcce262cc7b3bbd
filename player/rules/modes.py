"""The modes, which say what the replies so far demand of the next guess."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from guesstree.player.rules.choice import Choice
from guesstree.player.rules.letters import Speller
from guesstree.player.rules.rule import Move, Rule
from guesstree.player.rules.wordle import IN_PLACE, shown_letters, squares

Scorer = Callable[[str, str], str]
"""What the player hears after a guess, given the secret."""


class Demand(NamedTuple):
    is_met_by: Callable[[str], bool]
    complaint: Callable[[str], str]
    """What to tell someone whose word does not meet it."""


class Mode(Choice):
    NORMAL = "normal"
    """Any word of the guess list may be played."""
    HARD = "hard"
    """Greens stay in place, and each letter appears at least as often as it was green or yellow."""
    STRICT = "strict"
    """A guess must fit every reply so far, as the secret does."""

    @property
    def restricts(self) -> bool:
        """Whether a reply can make a guess illegal."""
        return self is not Mode.NORMAL

    @property
    def guesses_must_fit(self) -> bool:
        """Whether a guess is judged as a secret would be, which takes the replies between guesses."""
        return self is Mode.STRICT

    def suits(self, rule: Rule) -> bool:
        return rule.colours_letters or self is not Mode.HARD

    def demands(self, move: Move, score: Scorer, spell: Speller | None = None) -> Iterator[Demand]:
        """What every guess after this move must do. Without `spell`, a letter is a code point."""
        if self is Mode.HARD:
            yield from _letters_shown(move, spell)
        elif self is Mode.STRICT:
            yield _same_reply(move, score)

    def legal(
        self, words: Iterable[str], history: Iterable[Move], score: Scorer, spell: Speller | None = None
    ) -> tuple[str, ...]:
        """Those of the words that may be played after these moves."""
        for move in history:
            for demand in self.demands(move, score, spell):
                words = list(filter(demand.is_met_by, words))
        return tuple(words)

    def why_illegal(
        self, word: str, history: Iterable[Move], score: Scorer, spell: Speller | None = None
    ) -> str | None:
        """The first demand that a word does not meet, or None if it may be played."""
        demands = (demand for move in history for demand in self.demands(move, score, spell))
        return next((demand.complaint(word) for demand in demands if not demand.is_met_by(word)), None)


def _letters_shown(move: Move, spell: Speller | None) -> Iterator[Demand]:
    spelled = (spell(move[0]), move[1]) if spell else move
    for place, (letter, mark) in enumerate(squares(spelled)):
        if mark == IN_PLACE:
            yield _demand(_has_at(place, letter), spell, f"letter {place + 1} must be {letter}")
    for letter, copies in shown_letters(spelled).items():
        times = f" {copies} times" if copies > 1 else ""
        yield _demand(_has_copies(letter, copies), spell, f"it must contain {letter}{times}")


def _has_at(place: int, letter: str) -> Callable[[Sequence[str]], bool]:
    return lambda letters: letters[place] == letter


def _has_copies(letter: str, copies: int) -> Callable[[Sequence[str]], bool]:
    return lambda letters: letters.count(letter) >= copies


def _demand(test: Callable[[Sequence[str]], bool], spell: Speller | None, complaint: str) -> Demand:
    return Demand(test if spell is None else lambda word: test(spell(word)), lambda _: complaint)


def _same_reply(move: Move, score: Scorer) -> Demand:
    guess, reply = move
    return Demand(
        lambda word: score(guess, word) == reply,
        lambda word: f"as the secret it would give {guess} the reply {score(guess, word)}, not {reply}",
    )
