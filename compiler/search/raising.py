"""Raise the bound of a game that is too hard to prove, so that a search that is stopped has more to say.

A proof takes the parts of one opener to the end, and until it has been through every opener, its bound is
that of the first scan. Here the whole game is asked, again and again, whether it costs a little more than is
known. The kernel keeps what it learns, so the proof gains from it too.
"""

import time
from collections.abc import Iterable

from guesstree.compiler.kernels.total.state import COST, NO_CEILING
from guesstree.compiler.runtime.agenda import Agenda
from guesstree.compiler.search.plan import Plan
from guesstree.compiler.search.unit import Outcome, Unit


class Raising(Agenda[Unit, Outcome]):
    first_step = 1 / 8  # as a share of the gap
    share_of_time = 0.25, 0.5  # A step should take about this much of the time that all before it took.

    def __init__(self, root: Plan, cap: int, opener: int, bound: int) -> None:
        self._root, self._cap, self._opener, self.bound = root, cap, opener, bound
        self._step, self._spent, self._this_step = (root.cost - bound) * self.first_step, 0.0, 0.0
        self._is_running = self._is_exact = False

    @property
    def finished(self) -> bool:
        return self._is_exact or self.bound >= self._root.cost

    def take(self) -> Unit | None:
        if self._is_running:
            return None
        self._is_running, cutoff = True, min(self.bound + int(self._step) + 1, self._root.cost)
        return Unit(self._root.members, self._cap, cutoff, opener=self._opener, kind=COST)

    def settle(self, unit: Unit, outcome: Outcome) -> None:
        self._is_running, self._this_step = False, self._this_step + outcome.seconds
        if outcome.interrupted:
            self._step /= 2
            return
        self.bound, self._is_exact = outcome.lower_bound, outcome.cost < unit.cutoff
        least, most = (share * self._spent for share in self.share_of_time)
        self._step *= 1.5 if self._this_step < least else 0.5 if self._this_step > most else 1
        self._spent, self._this_step = self._spent + self._this_step, 0.0


class LastRaising(Raising):
    """With few replies, the first point past a scan can be dear, and many small steps repeat much work."""

    first_step, share_of_time = 1 / 2048, (0.7, 2.5)


class Lowering(Agenda[Unit, Outcome]):
    """Lower the ceilings of rare replies, which makes every later bound stronger.

    A unit lowers one ceiling a little, and takes longer each time. So the one that was quickest goes next,
    and one is given up when it gains nothing, or takes longer than `patience` seconds.
    """

    def __init__(self, units: Iterable[Unit], patience: float) -> None:
        self._waiting, self._patience = dict.fromkeys(units, 0.0), patience
        self._ceilings = dict.fromkeys(self._waiting, NO_CEILING)
        self._started: dict[Unit, float] = {}

    @property
    def finished(self) -> bool:
        return not self._waiting and not self._started

    def take(self) -> Unit | None:
        if unit := min(self._waiting, key=self._waiting.__getitem__, default=None):
            del self._waiting[unit]
            self._started[unit] = time.perf_counter()
        return unit

    def is_outdated(self, unit: Unit) -> bool:
        return time.perf_counter() - self._started[unit] > self._patience

    def settle(self, unit: Unit, outcome: Outcome) -> None:
        del self._started[unit]
        if not outcome.interrupted and outcome.cost < self._ceilings[unit]:
            self._waiting[unit], self._ceilings[unit] = outcome.seconds, outcome.cost
