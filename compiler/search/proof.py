"""Prove that no tree costs less. Every bound on a cost that the compiler reports comes from here."""

from collections.abc import Callable, Iterable

from guesstree.compiler.kernels.total.state import FIRST_TREE
from guesstree.compiler.runtime.agenda import Batch, Exhaustive
from guesstree.compiler.search.ledger import Ledger
from guesstree.compiler.search.opener_queue import OpenerQueue
from guesstree.compiler.search.plan import Plan
from guesstree.compiler.search.unit import Finding, Openers, Outcome, Unit


class Proof(Exhaustive[Unit, Outcome]):
    """Prove that no tree costs less than this one. A better tree that turns up takes its place.

    First each part of the tree's own opener is solved, which makes the cutoff tight. Then every other opener
    is shown to cost no less, and those that come before it in the kernel's order to cost more, so that the
    opener that remains is the same in every run. If `patient`, the openers wait for the last part, which
    suits threads, as they can join in on it. `arrange` gives the order in which they are handed out.
    """

    def __init__(
        self,
        root: Plan,
        cap: int,
        openers: Openers,
        ledger: Ledger,
        patient: bool,
        arrange: Callable[[Iterable[int]], list[int]] = list,
        survey_size: int = 0,
        threads: int = 1,
    ) -> None:
        self._root, self._cap, self._ledger, self._patient = root, cap, ledger, patient
        self._bounds = {g: max(bound, ledger.recall(cap, g).bound) for g, bound in openers.bounds.items()}
        self._rank = {opener: rank for rank, opener in enumerate(self._bounds)}
        self._order = arrange(self._bounds)
        self._openers = OpenerQueue(Unit(root.members, cap), self._bounds, self._cutoff, survey_size, threads)
        self._running: dict[Unit, Plan] = {}  # the units for parts, with the part that each is about
        self.refresh()

    def refresh(self) -> None:
        """Take note that the tree may have changed."""
        root = self._root
        # If the tree is the best with its opener, then each of its parts is the best too.
        is_best = self._bounds.get(root.guess, 0) >= root.cost
        for part in root.children:
            known = self._ledger.recall(self._cap, root.guess, part.mark).bound
            part.lower = part.cost if is_best else max(part.lower, known)
        parts = (part for part in root.children if not part.exact and part not in self._running.values())
        self._parts = sorted(parts, key=lambda part: -len(part.members))
        self._openers.fill(self._order)
        self.units = len(self._bounds) + len(root.children)

    @property
    def opener_proven(self) -> bool:
        return all(part.exact for part in self._root.children)

    @property
    def units_left(self) -> int:
        """Nothing beats a tree that costs nothing, as one under `wins` can."""
        return len(self._parts) + len(self._running) + len(self._openers) if self._root.cost else 0

    @property
    def openers(self) -> int:
        return len(self._bounds) - (self._root.guess in self._bounds)

    @property
    def openers_left(self) -> int:
        return len(self._openers)

    @property
    def lower_bound(self) -> int:
        return min((self._bounds | {self._root.guess: self._own_bound()}).values())

    def _own_bound(self) -> int:
        root = self._root
        by_parts = root.cost - sum(max(part.cost - part.lower, 0) for part in root.children)
        return max(by_parts, self._bounds.get(root.guess, 0))

    def _cutoff(self, opener: int) -> int:
        """An opener that comes before the tree's own replaces it even on a tie, so its cutoff is one more.

        The tree's own opener has a cutoff of 0, which it has met, as its parts are solved one by one.
        """
        if opener == self._root.guess:
            return 0
        return self._root.cost + (self._rank[opener] < self._rank.get(self._root.guess, len(self._rank)))

    def take(self) -> Unit | None:
        if self._parts:
            # A part with no bound yet gets one from a scan, so that a search cut short has one to report.
            # A cutoff of 1 asks for just that, as the first scan already exceeds it for a total.
            part = self._parts.pop(next((i for i, part in enumerate(self._parts) if not part.lower), -1))
            unit = Unit(part.members, self._cap, part.cost if part.lower else 1, part.path())
            self._running[unit] = part
            return unit
        return None if self._patient and self._running else self._openers.take()

    def is_outdated(self, unit: Unit) -> bool:
        if part := self._running.get(unit):
            return part.parent is not self._root or part.exact
        return self._openers.is_outdated(unit)

    def settle(self, unit: Unit, outcome: Outcome) -> None:
        proven = {}
        if part := self._running.pop(unit, None):
            self._settle_part(part, outcome)
        else:
            proven = self._openers.settle(unit, outcome)
            self._adopt_if_better(unit.opener, outcome)
        if outcome.plan:
            self._ledger.keep(self._root, urgent=True)
        if part and not outcome.interrupted:
            self._ledger.record(self._cap, unit.path[:1], outcome.lower_bound, member=part.mark)
        for opener, bound in proven.items():
            self._ledger.record(self._cap, [opener], bound)

    def _adopt_if_better(self, opener: int, outcome: Outcome) -> None:
        root = self._root
        if outcome.plan and outcome.cost < self._cutoff(opener):
            if root.guess in self._bounds:  # a beam may have chosen a twin or a dominated opener
                self._bounds[root.guess] = self._own_bound()
            root.adopt(outcome.plan)
            self.refresh()
        elif outcome.finding is Finding.LOWER_BOUND and self._openers.is_open(opener):
            self.refresh()  # The cutoff has risen by one since the unit began.

    def _settle_part(self, part: Plan, outcome: Outcome) -> None:
        if part.parent is not self._root:
            return
        if outcome.plan:
            part.adopt(outcome.plan)
        part.lower = max(part.lower, outcome.lower_bound)
        if not part.exact:
            self._parts.append(part)
            self._parts.sort(key=lambda part: -len(part.members))


class TieBreak(Batch[Unit, Outcome], Exhaustive[Unit, Outcome]):
    """Give each part of a proven tree the first of its optimal plans, which is the same in every run."""

    def __init__(self, root: Plan, cap: int) -> None:
        parts = sorted(root.children, key=lambda part: -len(part.members))
        self._parts = {
            Unit(p.members, cap, p.cost + 1, p.path(), kind=FIRST_TREE, least=p.cost): p for p in parts
        }
        super().__init__(self._parts)

    def settle(self, unit: Unit, outcome: Outcome) -> None:
        super().settle(unit, outcome)
        if not outcome.interrupted:
            part = self._parts[unit]
            if outcome.plan is None or outcome.plan.cost != part.cost:
                raise AssertionError(f"a part that was proven to cost {part.cost} now costs {outcome.cost}")
            part.adopt(outcome.plan)
