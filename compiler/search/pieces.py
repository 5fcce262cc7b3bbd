"""The pieces of a unit that takes too long for one of a cluster's threads.

These are the two steps of the kernel's own search, taken in Python. A position costs the least that any of
its guesses does, and a guess costs the sum of its parts. Each piece is an ordinary unit, whose outcome is
true of its own position and guess, so a worker files nothing that depends on the split.
"""

from dataclasses import replace

import numpy as np

from guesstree.compiler.kernels.total.state import COST, INFINITE, NO_GUESS, OPENERS
from guesstree.compiler.runtime.splitting import Pieces
from guesstree.compiler.search.opener_queue import OpenerQueue
from guesstree.compiler.search.outline import first_step
from guesstree.compiler.search.plan import Plan
from guesstree.compiler.search.unit import Outcome, Single, Unit
from guesstree.compiler.tables.reply_table import Table

_MARGIN = 1.375  # A part is asked for more than its share, as in `kernels/total/shares.py`.
_SCANS, _SHARES, _WHOLE_GAP = range(3)  # the rounds of `ByPart`


class ByGuess(Pieces[Unit, Outcome]):
    """One unit lists the guesses that need a look. They are then surveyed and solved as openers are."""

    def __init__(self, whole: Unit, survey_size: int, threads: int) -> None:
        self._whole, self._listing = whole, Single(replace(whole, kind=OPENERS))
        self._best, self._seconds = whole.cutoff, 0.0
        self._plan: Plan | None = None
        self._bounds: dict[int, int] = {}
        self._guesses = OpenerQueue(whole, self._bounds, lambda _: self._best, survey_size, threads)

    @property
    def units_left(self) -> int:
        return self._listing.units_left + len(self._guesses)

    def take(self) -> Unit | None:
        return self._listing.take() or self._guesses.take()

    def is_outdated(self, unit: Unit) -> bool:
        return unit.kind != OPENERS and self._guesses.is_outdated(unit)

    def settle(self, unit: Unit, outcome: Outcome) -> None:
        self._seconds += outcome.seconds
        if unit.kind == OPENERS:
            self._listing.settle(unit, outcome)
            self._bounds.update(outcome.openers.bounds if outcome.openers else {})
            self._guesses.fill(self._bounds)
            return
        self._guesses.settle(unit, outcome)
        if not (outcome.interrupted or unit.openers) and outcome.cost < self._best:
            self._best, self._plan = outcome.cost, outcome.plan

    def outcome(self) -> Outcome:
        """If no guess has beaten the cutoff, then that is the bound."""
        return Outcome.of(self._whole, self._best, self._plan, self._seconds)


class ByPart(Pieces[Unit, Outcome]):
    """Raise the bounds of an opener's parts until their sum meets the cutoff, or all of them are exact.

    In the first round each part is scanned. In the second it is asked for a share of the gap that is left, by
    its size. In the last it is asked for the whole gap, so it either closes that or is solved.
    """

    def __init__(self, whole: Unit, table: Table) -> None:
        self._whole, self._seconds = whole, 0.0
        self._plan, parts = first_step(table, np.sort(whole.members), whole.opener, len(whole.path))
        self._parts, self._bounds = sorted(parts, key=len, reverse=True), [0] * len(parts)
        self._solved: dict[int, Plan | None] = {}
        self._waiting, self._running = list(range(len(parts))), dict[Unit, int]()
        self._round = _SCANS if whole.cutoff < INFINITE else _WHOLE_GAP
        self._total = 0 if whole.any_tree else self._plan.cost

    @property
    def units_left(self) -> int:
        return len(self._parts) - len(self._solved) if self._total < self._whole.cutoff else 0

    def take(self) -> Unit | None:
        if not self._waiting and not self._running:
            self._round += 1
            self._waiting = [part for part in range(len(self._parts)) if part not in self._solved]
        if self.finished or not self._waiting:
            return None
        whole, cutoff = self._whole, self._cutoff(self._waiting[-1])
        part, path = self._waiting.pop(), (*whole.path, whole.opener)
        unit = replace(whole, members=self._parts[part], cutoff=cutoff, path=path, opener=NO_GUESS, least=0)
        self._running[unit] = part
        return unit

    def _cutoff(self, part: int) -> int:
        if self._whole.cutoff >= INFINITE:
            return INFINITE
        gap = self._whole.cutoff - self._total
        if self._round == _SHARES:
            doubt = sum(len(self._parts[each]) for each in (*self._waiting, *self._running.values()))
            gap = min(int(_MARGIN * gap * len(self._parts[part]) / doubt) + 1, gap)
        return 1 if self._round == _SCANS else self._bounds[part] + gap

    def is_outdated(self, unit: Unit) -> bool:
        return self.finished

    def settle(self, unit: Unit, outcome: Outcome) -> None:
        part = self._running.pop(unit)
        if outcome.interrupted:
            self._waiting.append(part)
            return
        gain = max(outcome.cost - self._bounds[part], 0)
        self._bounds[part] += gain
        self._total, self._seconds = self._total + gain, self._seconds + outcome.seconds
        if outcome.cost < unit.cutoff:
            self._solved[part] = outcome.plan

    def outcome(self) -> Outcome:
        has_plan = self._total < self._whole.cutoff and self._whole.kind != COST
        for plan in filter(None, self._solved.values()):
            self._plan.add(plan)
        return Outcome.of(
            self._whole, min(self._total, INFINITE), self._plan if has_plan else None, self._seconds
        )
