"""A decision tree and the claims made for it."""

from dataclasses import dataclass, field
from typing import TypedDict

from guesstree.player.rules.game import Game


class Node(TypedDict, total=False):
    """A guess and the node that each reply leads to, or under `identify` a leaf that names its words."""

    guess: str
    next: dict[str, int]
    words: list[str]


@dataclass(frozen=True)
class Counts:
    """How many guesses a tree takes. `total` and `average` are weighted; `histogram` counts answers."""

    answers: int
    first: str | None
    total: int
    average: float
    worst: int
    histogram: dict[int, int]


@dataclass(frozen=True)
class WinCounts(Counts):
    """What `verify` finds under the objective `wins`: also the weight that is found within the cap."""

    wins: int


@dataclass(frozen=True)
class Result(Counts):
    """What a tree claims about itself: its counts and its bounds. Nothing here varies between runs."""

    proven: bool
    forced_first: bool
    lower_bound: int
    worst_lower_bound: int
    opening: tuple[str, ...] = ()
    """The forced opening, if it has two or more words. The bounds and the proof hold for it alone."""
    wins: int | None = None
    """Under the objective `wins`, the weight that is found within the cap."""
    wins_bound: int | None = None
    """No tree finds more. Such a tree is `proven` when the two meet, which says nothing of its total."""


@dataclass(frozen=True)
class Tree:
    """A strategy for a game. The root is `nodes[0]`."""

    game: Game
    result: Result
    nodes: list[Node] = field(repr=False)


def merit(tree: Tree) -> tuple[tuple[int, ...], str]:
    """What a tree achieves under its objective: as a key by which lower is better, and in words."""
    values = {each: getattr(tree.result, each.name) for each in tree.game.objective.measures}
    key = tuple(each.sign * value for each, value in values.items())
    return key, " and ".join(each.phrase.format(value) for each, value in values.items())


def strength(tree: Tree) -> tuple[int, ...]:
    """What a tree's search proved that no tree can beat, as a key of the same kind as `merit`."""
    return tuple(each.sign * getattr(tree.result, each.bound) for each in tree.game.objective.measures)
