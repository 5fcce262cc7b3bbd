"""Set the kernel up for a game, and call it."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import cast

import numpy as np

from guesstree.compiler.kernel import knots, state
from guesstree.compiler.kernel.bulk import MOST_REPLIES
from guesstree.compiler.kernel.lang.lanes import LANES
from guesstree.compiler.kernel.moves import BUSY_SLOTS
from guesstree.compiler.kernel.room import room_for
from guesstree.compiler.runners.budget import share_out
from guesstree.compiler.runners.kernel_cache import load_kernel
from guesstree.compiler.runners.memo_memory import Memo
from guesstree.compiler.search.clock import BreakdownError
from guesstree.compiler.search.plan import EXHAUSTIVE, read_plan
from guesstree.compiler.search.unit import Finding, Openers, Outcome, Unit
from guesstree.compiler.tables.reply_table import Table, aligned
from guesstree.compiler.tables.symmetries import find_symmetries

BEAMS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256)  # for each step of effort
_TRAITS = 30  # as many as `Search.traits` has bits for
_LEAST_STACK = 4096  # the kernel sets up a position before it checks for room
_FIRST_TABLES = 6  # a stack starts with room for this many copies of the reply table, for views and surveys
_MODES = {"normal": state.NORMAL, "hard": state.HARD, "strict": state.STRICT}


@dataclass(frozen=True)
class Tuning:
    """Settings that change the time a search takes, and never a proven total."""

    pruning: int = state.ALL_PRUNING
    few_replies: int = 32  # games with up to this many replies count every part's size
    census_share: float = 3  # but not to estimate a part with up to this many members for each reply
    pairwise_limit: int = 32  # the most candidates to compare pair by pair
    narrow_cost: int = 100  # work for each column that a node does before it narrows its view
    shared_size: int = 24  # threads share out the guesses at positions of this size and more
    witness_openers: int = 500  # with this many openers to rule out, look for sets that rule out several
    bulk_size: int = 28  # smaller parts are not scanned in bulk
    least_bulk: int = 64  # fewer parts than this are scanned one by one
    survey_size: int = 256  # the openers in the first survey; fewer than this are taken one by one
    knot_size: int = 40  # the smallest position to settle by knots
    lean_share: float = 0.8  # the undominated guesses get a table of their own if they are at most this share
    cluster_patience: float = 30  # seconds to wait for a worker
    memo_bytes: int = 1 << 30  # unless there is a budget
    stack_bytes: int = 1 << 28  # the most to start with
    least_spare_stack: int = 1 << 24  # a stack may grow by this much, however small the budget


def _whole_view(table: Table, guesses: np.ndarray | None = None) -> state.View:
    """A view of all the answers, with some guesses that start with the answers, or by default with all."""
    cells, stride = table.flat, table.stride
    if guesses is not None:
        stride = (len(guesses) // LANES + 1 | 1) * LANES
        cells = aligned(table.answer_count * stride, cells.dtype)
        cells.reshape(-1, stride)[:, : len(guesses)] = table.cells.take(guesses, axis=1)
    ids = np.arange(len(table.words)) if guesses is None else guesses
    width, words = len(ids), (len(ids) + 511) // 512 * 8
    holders, columns = np.zeros((table.answer_features + 1, words), np.int64), np.arange(width)
    for features in np.minimum(table.features[ids], table.answer_features).T:
        np.bitwise_or.at(holders, (features, columns // 64), 1 << columns % 64)
    return state.View(
        cells=cells,
        stride=stride,
        rows=table.answer_count,
        width=width,
        is_root=guesses is None,
        guess=ids.astype(np.int32),
        most_parts=np.full(width // 64 + 1, table.replies, np.int32),
        holders=holders,
        words=words,
    )


def _traits(table: Table) -> np.ndarray:
    features = table.features[: table.answer_count]
    commonest = np.argsort(-np.bincount(features.ravel()), kind="stable")[:_TRAITS]
    bits = np.zeros(table.answer_features, np.int32)
    bits[commonest] = 1 << (_TRAITS - 1 - np.arange(len(commonest)))
    return np.asarray(bits[features].sum(axis=1), np.int32)


def _families(table: Table) -> np.ndarray:
    """A family's id is the place where its words differ, in the row of its first word."""
    letters = table.letters[: table.answer_count].astype(np.int32)
    families, length = np.empty_like(letters), letters.shape[1]
    for place in range(length):
        blanked = (letters * (np.arange(length) != place)).view(f"V{4 * length}").ravel()
        _, first, family = np.unique(blanked, return_index=True, return_inverse=True)
        families[:, place] = first[family] * length + place
    return families


class Engine:
    """What the threads of one search share."""

    def __init__(
        self,
        table: Table,
        memory: int | None,
        tuning: Tuning,
        on_note: Callable[[str], None],
        threads: int = 1,
        time_limit: float | None = None,
    ) -> None:
        self.table, self.tuning = table, tuning
        self.kernel = load_kernel(table.flat, on_note)
        spare = tuning.memo_bytes if memory is None else memory - table.flat.nbytes
        self.budget = share_out(table, spare, threads, time_limit)
        self.memo = Memo(self.budget.memo)
        self.everyone = np.arange(table.answer_count, dtype=np.int32)
        self.few_replies = table.replies <= tuning.few_replies
        self.most_parts, self.families = table.replies, _families(table)
        # Bulk scans bound the guess that must be played last, and count the parts and not their sizes.
        suits_bulk = table.game.finish == "guess" and not self.few_replies and table.replies <= MOST_REPLIES
        self.in_bulk = suits_bulk and bool(tuning.pruning & state.BULK)
        self.survey_size = tuning.survey_size if self.in_bulk else 0
        # A knot holds in every position only if every guess may always be played.
        all_play = table.game.mode == "normal" and not table.withheld.any()
        self.by_knots = (
            all_play
            and not self.few_replies
            and table.replies <= knots.MOST_REPLIES
            and bool(tuning.pruning & state.KNOTS)
        )
        random = np.random.default_rng(0)

        def keys(count: int) -> np.ndarray:
            return random.integers(-(2**63), 2**63, (count, 2), np.int64)

        self.any_tree_salt, *self.beam_salts = keys(1 + len(BEAMS)).tolist()
        self.lean = _whole_view(table)
        self.shared = {
            "root": self.lean,
            "cell_bytes": table.flat.itemsize,
            "replies": table.replies,
            "final": table.game.finish == "guess",
            "mode": _MODES[table.game.mode],
            "features": table.features,
            "values": table.values,
            "feature_count": table.features.shape[1],
            "all_features": table.all_features,
            "answer_features": table.answer_features,
            "traits": _traits(table),
            "bulk_size": tuning.bulk_size,
            "knot_size": tuning.knot_size if self.by_knots else state.INFINITE,
            "in_bulk": self.in_bulk,
            "least_bulk": tuning.least_bulk,
            "reveals": table.rule.reveals,
            "answer_keys": keys(table.answer_count),
            "constraint_keys": keys(max(len(table.words), table.answer_features)),
            "left_keys": keys(table.answer_count + 1),
            "withheld": table.withheld.astype(np.int32),
            "withholds": table.withheld.any(),
            "subsets_cost_less": table.subsets_cost_less,
            "symmetries": find_symmetries(table),
            "families": self.families,
            "length": table.game.length,
            "memo": self.memo.words,
            "memo_mask": self.memo.mask,
            "busy": aligned(BUSY_SLOTS, np.int64),
            "pruning": tuning.pruning,
            "few_replies": self.few_replies,
            "census_size": int(tuning.census_share * table.replies),
            "pairwise_limit": tuning.pairwise_limit,
            "narrow_cost": tuning.narrow_cost,
        }

    def keep_only(self, kept: np.ndarray) -> None:
        """Search from now on without the guesses that are dominated at the root, if that saves enough."""
        table = self.table
        guesses = np.flatnonzero(np.unpackbits(kept.view(np.uint8), bitorder="little"))
        fits = len(guesses) * table.answer_count * table.flat.itemsize <= self.budget.stack // 4
        if self.lean.is_root and fits and len(guesses) <= self.tuning.lean_share * len(table.words):
            self.lean = _whole_view(table, guesses)

    def exact_size(self, effort: int) -> int:
        """Under a beam, the size up to which positions are still solved exactly. It grows slowly with it."""
        return 4 + (1 if self.few_replies else 2) * effort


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
            constraints=np.zeros(table.answer_count + 2 * table.features.shape[1], np.int32),
            knots=np.empty(knots.MOST_KNOTS * knots.KNOT_WORDS if engine.by_knots else 0, np.int32),
            part_size=np.zeros(table.replies, np.int32),
            family_size=np.zeros(table.answer_count * table.game.length, np.int32),
            column_of=np.zeros(len(table.words), np.int32),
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
