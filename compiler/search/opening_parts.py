"""The parts that a fixed opening leaves, and the search for a plan for each within a cap.

The opening's words are played whatever the replies, so no choice in one part bears on another. The least
cost is thus what the opening itself costs plus the least cost of each part, and a cap can be kept only if
every part keeps it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from guesstree.compiler.kernels.total.state import INFINITE
from guesstree.compiler.runtime.agenda import Agenda, Exhaustive
from guesstree.compiler.search.ledger import Ledger
from guesstree.compiler.search.plan import EXHAUSTIVE, Plan, price
from guesstree.compiler.search.unit import ANY_TREE_CUTOFF, Finding, Openers, Outcome, Unit
from guesstree.compiler.tables.reply_table import Table


class OpeningParts:
    """`parts` holds those of two or more answers, the smallest first. The rest leave nothing to choose."""

    def __init__(self, table: Table, words: Sequence[str]) -> None:
        self.guesses = tuple(map(table.guess_id, words))
        self._table, self._plays_secret = table, table.game.finish.plays_secret
        self._everyone = np.arange(table.answer_count, dtype=np.int32)
        self._taken = np.zeros(table.answer_count, np.int64)  # by each answer, apart from its part's plan
        parts = [list(range(table.answer_count))]
        for guess in self.guesses:
            replies, later = table.cells[:, guess].tolist(), dict[tuple[int, int], list[int]]()
            for index, part in enumerate(parts):
                self._taken[part] += 1
                for answer in part:
                    if not (self._plays_secret and answer == guess):
                        later.setdefault((index, replies[answer]), []).append(answer)
            parts = [part for part in later.values() if self._plays_secret or len(part) > 1]
        self._taken[[part[0] for part in parts if len(part) == 1]] += 1
        self.parts = [np.array(part, np.int32) for part in sorted(parts, key=len) if len(part) > 1]

    def openers_within(self, cap: int) -> Openers:
        """The first word as the only opener, with its bounds.

        Each member of a part needs one more guess, and if the secret must be played, all but one need two.
        """
        taken = self._taken.copy()
        for part in self.parts:
            taken[part] += 1
            taken[part[1:]] += self._plays_secret  # the first is the heaviest
        least_worst = int(taken.max())
        least = price(self._table, self._everyone, taken, np.ones(len(taken), bool), 0)
        bounds = {self.guesses[0]: least} if least_worst <= cap else {}
        return Openers(bounds, bounds, {}, least_worst)

    def join(self, plans: Iterable[Plan]) -> Plan:
        """The whole plan, from one for each part."""
        table, taken, is_done = self._table, self._taken, np.ones(len(self._taken), bool)
        for part in self.parts:
            is_done[part] = False
        cost, total = price(table, self._everyone, taken, is_done, 0), int(table.weights @ taken)
        worst = int(taken.max())
        root = Plan(self.guesses[0], self._everyone, cost, total, worst, worst, then=self.guesses[1:])
        for plan in plans:
            root.add(plan)
        root.recount_worst()
        return root


class Cover:
    """The plans found so far for the parts within a cap, which several agendas add to."""

    def __init__(self, opening: OpeningParts, cap: int) -> None:
        self.opening, self.cap = opening, cap
        self._plans: dict[int, Plan] = {}
        self.plan = None if opening.parts else opening.join([])

    def lacks(self, index: int) -> bool:
        return index not in self._plans

    def add(self, index: int, plan: Plan) -> None:
        if self.lacks(index):
            self._plans[index] = plan
            if len(self._plans) == len(self.opening.parts):
                self.plan = self.opening.join(plan for _, plan in sorted(self._plans.items()))


class CoverByBeam(Agenda[Unit, Outcome]):
    """An agenda that tries one beam on each part that lacks a plan, the largest first."""

    def __init__(self, cover: Cover, effort: int) -> None:
        self._cover, self._effort = cover, effort
        self._waiting = list(range(len(cover.opening.parts)))
        self._running: dict[Unit, int] = {}

    @property
    def plan(self) -> Plan | None:
        return self._cover.plan

    @property
    def finished(self) -> bool:
        return bool(self.plan) or not (self._waiting or self._running)

    def take(self) -> Unit | None:
        cover, opening = self._cover, self._cover.opening
        while self._waiting:
            if cover.lacks(index := self._waiting.pop()):
                unit = Unit(opening.parts[index], cover.cap, path=opening.guesses, effort=self._effort)
                if self._effort:  # The narrowest beam is cheap enough to look for a good plan.
                    unit = replace(unit, cutoff=ANY_TREE_CUTOFF, any_tree=True)
                self._running[unit] = index
                return unit
        return None

    def settle(self, unit: Unit, outcome: Outcome) -> None:
        index = self._running.pop(unit)
        if outcome.interrupted:
            self._waiting.append(index)
        elif outcome.plan:
            self._cover.add(index, outcome.plan)


class CoverInFull(CoverByBeam, Exhaustive[Unit, Outcome]):
    """An agenda that ends with a plan for every part, or at a part that has none."""

    def __init__(self, cover: Cover, ledger: Ledger) -> None:
        super().__init__(cover, EXHAUSTIVE)
        self._ledger, self.units = ledger, len(cover.opening.parts)
        self._ruled_out = ledger.recall(cover.cap, cover.opening.guesses[0]).bound >= INFINITE

    @property
    def units_left(self) -> int:
        return 0 if self.finished else len(self._waiting) + len(self._running)

    @property
    def finished(self) -> bool:
        return self._ruled_out or super().finished

    def settle(self, unit: Unit, outcome: Outcome) -> None:
        super().settle(unit, outcome)
        if outcome.finding is Finding.LOWER_BOUND:
            self._ruled_out = True
            self._ledger.record(self._cover.cap, self._cover.opening.guesses[:1], INFINITE)
