"""A unit of work, and what comes of it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from guesstree.compiler.kernel.state import INFINITE, NO_GUESS, TREE
from guesstree.compiler.search.plan import EXHAUSTIVE, Plan


@dataclass(frozen=True, eq=False)
class Unit:
    """A question for the kernel: what does this position cost, if less than the cutoff?"""

    members: np.ndarray
    cap: int  # on the whole game, `path` included
    cutoff: int = INFINITE
    path: tuple[int, ...] = ()
    opener: int = NO_GUESS  # only at the root
    effort: int = EXHAUSTIVE  # else a step of the beam, and a cost at or over the cutoff proves nothing
    any_tree: bool = False  # weigh every answer as nothing, so that any tree within the cap costs 0
    kind: int = TREE


class Outcome(NamedTuple):
    cost: int  # exact if below the unit's cutoff; else a lower bound
    plan: Plan | None  # if below the cutoff, and a tree was asked for
    seconds: float


class Openers(NamedTuple):
    """What one scan of all the answers shows."""

    bounds: dict[int, int]  # the openers that need a look, most promising first, and the least each can cost
    every_bound: dict[int, int]  # those and the dominated. One that is missing, nor a twin, has no tree
    twins: dict[int, int]  # for an opener left out by symmetry, the one that stands for it
    least_worst: int
