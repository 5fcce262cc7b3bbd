"""Call the kernel for the least total from one thread, and read what it has found."""

import time
from types import SimpleNamespace
from typing import TYPE_CHECKING, cast

import numpy as np

from guesstree.compiler.kernels.total import knots, state
from guesstree.compiler.kernels.total.room import room_for
from guesstree.compiler.runtime.engine import Worker
from guesstree.compiler.search.engine import BEAMS
from guesstree.compiler.search.plan import EXHAUSTIVE, read_plan
from guesstree.compiler.search.unit import Finding, Openers, Outcome, Unit
from guesstree.player.tree.opening import MAX_OPENING

if TYPE_CHECKING:
    from guesstree.compiler.search.engines.total import TotalEngine

_LEAST_STACK = 4096  # the kernel sets up a position before it checks for room
_FIRST_TABLES = 6  # a stack starts with room for this many copies of the reply table, for views and surveys
_LEAST_SURVEY_STACK = 1 << 20  # and for what a survey claims however small the game is


class TotalWorker(Worker[Unit, Outcome]):
    def __init__(self, engine: "TotalEngine", alone: bool) -> None:
        self._engine, table = engine, engine.table
        self._steps = state.Step.array(table.answer_count)
        self._openers = state.Opener.array(len(table.words))
        self._kept = np.zeros((len(table.words) + 511) // 512 * 8, np.int64)
        self._taken = np.empty(table.answer_count, np.int32)
        self._no_weights, self._even = np.zeros_like(table.weights), table.weights[0] == table.weights[-1]
        self._task = state.Task(
            steps=self._steps,
            openers=self._openers,
            taken=self._taken,
            kept=self._kept,
        )
        own = state.Search(
            shared_size=state.INFINITE if alone else engine.tuning.shared_size,
            constraints=np.zeros(table.answer_count + MAX_OPENING + 2 * table.features.shape[1], np.int32),
            knots=np.empty(knots.MOST_KNOTS * knots.KNOT_WORDS if engine.by_knots else 0, np.int32),
            part_size=np.zeros(table.replies, np.int32),
            family_size=np.zeros(engine.families.size, np.int32),
            column_of=np.zeros(max(len(table.words), table.answer_count), np.int32),
            feature_value=np.zeros(table.all_features, np.int32),
        )
        # From Python, `s.symmetries` is a bare address, so the kernel's reckoning is given the record itself.
        game = SimpleNamespace(**engine.shared)
        for_root = room_for(cast(state.Search, game), len(table.words), table.answer_count)
        most_stack = 2 * for_root + max(engine.budget.stack, engine.tuning.least_spare_stack)
        wanted = 4 * for_root + _FIRST_TABLES * table.flat.nbytes + engine.in_bulk * _LEAST_SURVEY_STACK
        super().__init__(engine, own, max(min(wanted, engine.tuning.stack_bytes), _LEAST_STACK), most_stack)

    def _ask(self, unit: Unit) -> bool:
        """Have the kernel carry out a unit. False if it was stopped."""
        engine, beam = self._engine, unit.effort != EXHAUSTIVE
        salt0, salt1 = engine.any_tree_salt if unit.any_tree else (0, 0)
        self.state.assign(
            any_tree=unit.any_tree,
            weight=self._no_weights if unit.any_tree else engine.table.weights,
            even=unit.any_tree or self._even,
            salt0=salt0,
            salt1=salt1,
            beam=BEAMS[unit.effort] if beam else 0,
            most_parts=engine.most_parts,
            lean=engine.lean,
            ceiling_levels=engine.ceiling_levels,
        )
        if beam:
            salt0, salt1 = engine.beam_salts[unit.effort]
            self.state.assign(exact_size=engine.exact_size(unit.effort), beam_salt0=salt0, beam_salt1=salt1)
        path, size = np.array(unit.path, np.int32), len(unit.members)
        self._openers["guess"][: len(unit.openers)] = unit.openers
        self._task.assign(kind=unit.kind, size=size, path=path, path_length=len(path))
        self._task.assign(left=unit.cap - len(path), least=unit.least)

        def prepare() -> None:
            self._members = np.sort(unit.members)  # The kernel reorders them.
            self._task.assign(
                members=self._members, cutoff=unit.cutoff, opener=unit.opener, opener_count=len(unit.openers)
            )

        return self.call(self._task, prepare)

    def run(self, unit: Unit) -> Outcome:
        start, task, plan = time.perf_counter(), self._task, None
        if not self._ask(unit):
            return self._engine.lost
        if unit.kind == state.OPENERS:
            return Outcome(Finding.EXACT, openers=self._read_openers(unit))
        if unit.kind not in (state.COST, state.CEILING) and not unit.openers and 0 <= task.cost < unit.cutoff:
            steps, taken = self._steps[: task.step_count], self._taken[: len(self._members)]
            plan = read_plan(steps, self._members, taken, self._engine.table.weights)
        bounds = tuple(self._openers["bound"][: len(unit.openers)].tolist())
        return Outcome.of(unit, task.cost, plan, time.perf_counter() - start, bounds)

    def _read_openers(self, unit: Unit) -> Openers:
        if not unit.path:  # What holds for all the answers holds in every position.
            self._engine.most_parts = self._task.most_parts
            self._engine.keep_only(self._kept)
        rows = self._openers[: self._task.opener_count][["guess", "bound", "twin"]].tolist()
        return Openers(
            {guess: bound for guess, bound, twin in rows if twin == guess},
            {guess: bound for guess, bound, twin in rows if twin in (guess, state.NO_GUESS)},
            {guess: twin for guess, _, twin in rows if twin not in (guess, state.NO_GUESS)},
            self._task.least_worst,
        )
