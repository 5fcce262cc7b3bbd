"""A unit of work, and what comes of it."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from guesstree.compiler.kernels.total.state import INFINITE, INTERRUPTED, NO_GUESS, OPENERS, TREE
from guesstree.compiler.runtime.agenda import Batch
from guesstree.compiler.search.plan import EXHAUSTIVE, Plan

ANY_TREE_CUTOFF = 1  # for a unit with `any_tree`, under which every tree within the cap costs 0


@dataclass(frozen=True, eq=False)
class Unit:
    """A question for the kernel: what does this position cost, if less than the cutoff?"""

    members: np.ndarray  # after a `path`, all the answers that fit it; without one, any answers
    cap: int  # on the whole game, `path` included
    cutoff: int = INFINITE
    path: tuple[int, ...] = ()
    # For CEILING, `opener` is a reply, and `cap` allows the guesses whose ceiling is to be lowered.
    opener: int = NO_GUESS  # a guess that must be played first; after a `path`, only in the pieces of a unit
    effort: int = EXHAUSTIVE  # or an index into `BEAMS`, to try only that many guesses at each position
    any_tree: bool = False  # weigh every answer as nothing, so that any tree within the cap costs 0
    kind: int = TREE
    # For BOUNDS, the openers to survey. For NEXT_WORDS, words to play after the `path` whatever its replies.
    # Each gets the cost of that opening for all the answers, or a bound that is at or over the cutoff.
    openers: tuple[int, ...] = ()
    least: int = 0  # what the position is proven to cost at least, which a worker may not know

    @property
    def is_shareable(self) -> bool:
        """Whether a second thread that runs it too speeds up the first."""
        return self.effort == EXHAUSTIVE and self.kind != OPENERS and not self.openers


class Finding(Enum):
    """What the cost of an outcome means."""

    EXACT = auto()  # It is the least cost, and is below the cutoff.
    LOWER_BOUND = auto()  # No tree costs less, and it is at or over the cutoff.
    BEAM = auto()  # It is what a beam made of the position, and proves nothing.
    SOME_TREE = auto()  # Any tree was asked for, and there is one. The cost says nothing of its total.
    BOUNDS = auto()  # There is none, but a lower bound for each of the openers that were surveyed.
    INTERRUPTED = auto()  # The unit was stopped or lost, and has no cost.


def _finding(unit: Unit, result: int) -> Finding:
    if result == INTERRUPTED:
        return Finding.INTERRUPTED
    if unit.openers:
        return Finding.BOUNDS
    if unit.effort != EXHAUSTIVE:
        return Finding.BEAM
    if result >= unit.cutoff:
        return Finding.LOWER_BOUND
    return Finding.SOME_TREE if unit.any_tree else Finding.EXACT


class Outcome(NamedTuple):
    """What came of a unit."""

    finding: Finding
    cost: int = 0
    plan: Plan | None = None  # if one was asked for, and found below the cutoff
    seconds: float = 0.0
    openers: "Openers | None" = None  # if those were asked for
    bounds: tuple[int, ...] = ()  # one for each of the unit's `openers`

    @classmethod
    def of(
        cls, unit: Unit, result: int, plan: Plan | None, seconds: float, bounds: tuple[int, ...] = ()
    ) -> "Outcome":
        """Interpret the kernel's result, from a thread or from a cluster, and mark its plan to match.

        Every branch of an optimal plan is optimal. The plan's root is not marked so, as the unit may have
        forced its guess.
        """
        finding = _finding(unit, result)
        for branch in plan.walk() if plan else ():
            branch.effort = 0 if unit.any_tree else unit.effort  # such a search has not tried to save guesses
            if finding is Finding.EXACT and branch is not plan:
                branch.lower = branch.cost
        return cls(finding, 0 if finding is Finding.INTERRUPTED else result, plan, seconds, bounds=bounds)

    @property
    def interrupted(self) -> bool:
        return self.finding is Finding.INTERRUPTED

    @property
    def lower_bound(self) -> int:
        """What this proves that the position costs at least."""
        return self.cost if self.finding in (Finding.EXACT, Finding.LOWER_BOUND) else 0


class Openers(NamedTuple):
    """What one scan of all the answers shows."""

    bounds: dict[int, int]  # the openers that need a look, most promising first, and the least each can cost
    every_bound: dict[int, int]  # also the dominated ones; an opener in neither this nor `twins` has no tree
    twins: dict[int, int]  # for an opener left out by symmetry, the one that stands for it
    least_worst: int

    def bound_of(self, opener: int) -> int:
        return self.every_bound.get(self.twins.get(opener, opener), INFINITE)


class Single(Batch[Unit, Outcome]):
    """An agenda of one unit."""

    def __init__(self, unit: Unit) -> None:
        super().__init__([unit])

    @property
    def outcome(self) -> Outcome:
        return next(iter(self.outcomes.values()))

    @property
    def plan(self) -> Plan | None:
        return self.outcome.plan if self.finished else None
