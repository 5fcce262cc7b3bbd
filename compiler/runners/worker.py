"""Call the kernel from one thread, and read what it has found."""

import time
from types import SimpleNamespace
from typing import cast

import numpy as np

from guesstree.compiler.kernel import knots, state
from guesstree.compiler.kernel.room import room_for
from guesstree.compiler.runners.engine import BEAMS, Engine
from guesstree.compiler.search.clock import BreakdownError
from guesstree.compiler.search.plan import EXHAUSTIVE, read_plan
from guesstree.compiler.search.unit import Finding, Openers, Outcome, Unit
from guesstree.compiler.tables.reply_table import aligned
from guesstree.player.tree.opening import MAX_OPENING

_LEAST_STACK = 4096  # the kernel sets up a position before it checks for room
_FIRST_TABLES = 6  # a stack starts with room for this many copies of the reply table, for views and surveys


class Worker:
    """One thread's way into the kernel. Only `stop` and the counters are for other threads."""

    def __init__(self, engine: Engine, alone: bool) -> None:
        self._engine, table = engine, engine.table
        self._signal = aligned(8, np.int64)  # a whole cache line, so that no other thread's data shares it
        self._steps = state.Step.array(table.answer_count)
        self._openers = state.Opener.array(len(table.words))
        self._measures = state.Measure.array(len(table.words))
        self._kept = np.zeros((len(table.words) + 511) // 512 * 8, np.int64)
        self._taken = np.empty(table.answer_count, np.int32)
        self._no_weights, self._even = np.zeros_like(table.weights), table.weights[0] == table.weights[-1]
        self._task = state.Task(
            steps=self._steps,
            openers=self._openers,
            measures=self._measures,
            taken=self._taken,
            kept=self._kept,
        )
        self.search = state.Search(
            **engine.shared,
            shared_size=state.INFINITE if alone else engine.tuning.shared_size,
            signal=self._signal,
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
        self._most_stack = 2 * for_root + max(engine.budget.stack, engine.tuning.least_spare_stack)
        wanted = 4 * for_root + _FIRST_TABLES * table.flat.nbytes
        self._set_stack(max(min(wanted, engine.tuning.stack_bytes), _LEAST_STACK))

    def _set_stack(self, size: int) -> None:
        size = min(size, self._most_stack)
        self._stack = aligned(size, np.uint8)
        self.search.assign(top=self._stack, end=self._stack.ctypes.data + size)

    def stop(self, stopped: bool = True) -> None:
        """Interrupt the unit in hand, and refuse others until this is called with False."""
        self._signal[state.STOP] = stopped

    def _call(self, unit: Unit) -> np.ndarray:
        """Run the kernel, with a larger stack as often as it asks. Returns the members as it left them."""
        engine, beam = self._engine, unit.effort != EXHAUSTIVE
        salt0, salt1 = engine.any_tree_salt if unit.any_tree else (0, 0)
        self.search.assign(
            any_tree=unit.any_tree,
            weight=self._no_weights if unit.any_tree else engine.table.weights,
            even=unit.any_tree or self._even,
            salt0=salt0,
            salt1=salt1,
            beam=BEAMS[unit.effort] if beam else 0,
            most_parts=engine.most_parts,
            lean=engine.lean,
        )
        if beam:
            salt0, salt1 = engine.beam_salts[unit.effort]
            self.search.assign(exact_size=engine.exact_size(unit.effort), beam_salt0=salt0, beam_salt1=salt1)
        while True:
            members = np.sort(unit.members)
            self._task.assign(
                kind=unit.kind,
                members=members,
                size=len(members),
                path=np.array(unit.path, np.int32),
                path_length=len(unit.path),
                left=unit.cap - len(unit.path),
                cutoff=unit.cutoff,
                opener=unit.opener,
                opener_count=len(unit.openers),
            )
            engine.kernel(self.search.address, self._task.address)
            if self.search.overran:
                raise AssertionError("the kernel claimed more of its stack than it had reckoned with")
            if not self._signal[state.NEEDS_ROOM]:
                return members
            self._signal[state.NEEDS_ROOM] = 0
            if len(self._stack) == self._most_stack:
                raise BreakdownError(
                    f"this game is too deep to search in {self._most_stack >> 20:,} MiB of working tables "
                    "for each thread; a larger memory budget allows more"
                )
            self._set_stack(max(2 * len(self._stack), self.search.limit - self._stack.ctypes.data))

    def run(self, unit: Unit) -> Outcome:
        """Solve a unit. The outcome is interrupted if `stop` cut it short."""
        start = time.perf_counter()
        self._openers["guess"][: len(unit.openers)] = unit.openers
        members, task, plan = self._call(unit), self._task, None
        if unit.kind == state.OPENERS and task.cost != state.INTERRUPTED:
            return Outcome(Finding.EXACT, openers=self._read_openers())
        if unit.kind not in (state.COST, state.BOUNDS) and 0 <= task.cost < unit.cutoff:
            steps, taken = self._steps[: task.step_count], self._taken[: len(members)]
            plan = read_plan(steps, members, taken, self._engine.table.weights)
        bounds = tuple(self._openers["bound"][: len(unit.openers)].tolist())
        return Outcome.of(unit, task.cost, plan, time.perf_counter() - start, bounds)

    def _read_openers(self) -> Openers:
        self._engine.most_parts = self._task.most_parts
        self._engine.keep_only(self._kept)
        rows = self._openers[: self._task.opener_count][["guess", "bound", "twin"]].tolist()
        return Openers(
            {guess: bound for guess, bound, twin in rows if twin == guess},
            {guess: bound for guess, bound, twin in rows if twin in (guess, state.NO_GUESS)},
            {guess: twin for guess, _, twin in rows if twin not in (guess, state.NO_GUESS)},
            self._task.least_worst,
        )

    def measure_parts(self, members: np.ndarray) -> np.ndarray:
        """For each guess: the sum of its squared part sizes, and its largest part."""
        self._call(Unit(members, 0, kind=state.MEASURES))
        return np.column_stack([self._measures["squares"], self._measures["largest"]])
