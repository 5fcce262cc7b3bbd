"""What to play on several boards, and the position that this depends on."""

from dataclasses import dataclass
from typing import NamedTuple

from guesstree.player import Game


@dataclass(frozen=True)
class BoardsAdvice:
    """A guess, and what follows from it. The counts include this guess, and end with the last board.

    All of it takes the secrets to be different words, each among its board's candidates.
    """

    guess: str
    expected: float | None = None
    """Exact if `guaranteed` is known, and otherwise an estimate. None if nothing was searched."""
    guaranteed: int | None = None
    """The most guesses that the line of play takes, if every outcome of it has been worked out."""
    proven: bool = False
    """Whether it is proven that no line of play is better."""
    within_cap: bool = False
    """Whether the line of play is sure to keep the cap. In early moves that is seldom known."""
    chance: float | None = None
    """The chance to finish within the cap. It is exact, an estimate or None, as `expected` is."""
    cap_ruled_out: bool = False
    """Whether it is proven that no line of the words that may be suggested is sure to keep the cap."""


class Group(NamedTuple):
    """Open boards that have had the same replies. Boards that have not share no candidate."""

    weights: dict[str, int]
    """Their candidates, each with its weight."""
    boards: int

    @property
    def is_sure(self) -> bool:
        """Whether each candidate is the secret of one of the boards."""
        return len(self.weights) <= self.boards


class Position(NamedTuple):
    game: Game
    groups: tuple[Group, ...]
    left: int
    """The guesses left under the cap."""
    withheld: frozenset[str]

    @property
    def boards(self) -> int:
        return sum(group.boards for group in self.groups)

    @property
    def sure_word(self) -> str | None:
        """A word that is certain to finish a board. It must be played some time, so now is best."""
        return next((min(group.weights) for group in self.groups if group.is_sure), None)
