"""Set the certifier's kernel up for a game, and run it on threads."""

from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from guesstree.checker.table import COUNTED_AT_ONCE, NORMAL, STRICT, Table, can_count
from guesstree.compiler.certifier.kernel import state
from guesstree.compiler.certifier.kernel.knots import KNOT_WORDS, MOST_KNOTS
from guesstree.compiler.certifier.kernel.memo import BUCKET_WORDS
from guesstree.compiler.certifier.kernel.search import room_for
from guesstree.compiler.certifier.kernel.symmetry import MOST_RENAMINGS
from guesstree.compiler.kernel.lang.lanes import LANES
from guesstree.compiler.kernel.moves import BUSY_SLOTS
from guesstree.compiler.kernel.state import Symmetries
from guesstree.compiler.machine import usable_memory
from guesstree.compiler.runners.kernel_cache import load_kernel
from guesstree.compiler.tables.reply_table import aligned
from guesstree.compiler.tables.symmetries import symmetries_of
from guesstree.player import InputError
from guesstree.player.errors import InternalError

_TICK_SECONDS = 0.05
_MOST_LEVELS = 2000  # of recursion, which a thread's own stack is sure to hold
_MOST_STACK_BYTES = 1 << 28  # beside what the first position takes
_RESULTS_AT_ONCE = 1 << 16


@dataclass(frozen=True)
class Tuning:
    """Settings that change a certificate's size and its time, and never whether there is one."""

    least_for_knots: int = 200
    least_for_symmetry: int = 24
    survey_replies: int = 64  # With fewer, most guesses make every part, and their number says little.
    survey_size: int = 12  # the smallest part to survey
    memo_bytes: int = 1 << 30


class Explanation(NamedTuple):
    """What some claims rest on."""

    uses: np.ndarray  # `Use` records
    knots: dict[int, list[int]]  # the members of each knot among them, by its key
    renamings: np.ndarray


def _symmetries(table: Table) -> Symmetries:
    """Renamings are looked for only where every guess, or every candidate, is legal and may be played."""
    has_own_words = np.count_nonzero(table.row_of >= 0) == len(table.weights)
    legal_follow = table.mode == NORMAL or (table.mode == STRICT and len(table.row_of) == len(table.weights))
    suits = table.letters.size and has_own_words and legal_follow and not table.withheld.any()
    return symmetries_of(table.letters) if suits else Symmetries()


def _may_stick(table: Table) -> bool:
    """Whether a tree for `wins` can be left, past the cap, with candidates that it may not tell apart.

    A candidate is always legal. If it wins when it is played, or the rule is built in, it also tells itself
    from the others. Otherwise the guesses that would tell can be illegal, or withheld and without a column.
    """
    return table.counts_losses and not table.must_play and not table.letters.size


def _shared_state(table: Table, cells: np.ndarray, tuning: Tuning) -> dict[str, object]:
    rows, width = table.cells.shape
    keys = partial(np.random.default_rng(0).integers, -(2**63), 2**63, dtype=np.int64)
    memo_bytes = min(tuning.memo_bytes, usable_memory() // 4, 1 << 12 + rows // 2)
    buckets = 1 << (memo_bytes // (8 * BUCKET_WORDS)).bit_length() - 1
    arrays = "word_of", "row_of", "withheld", "features", "opening"
    return {name: np.ascontiguousarray(getattr(table, name), np.int32) for name in arrays} | {
        "cells": cells,
        "stride": cells.shape[1],
        "rows": rows,
        "width": width,
        "counting": np.arange(max(rows, width), dtype=np.int32),
        "replies": table.most_replies,
        "weight": table.weights,
        "withholds": table.withheld.any(),
        "must_play": table.must_play,
        "counts_losses": table.counts_losses,
        "may_stick": _may_stick(table),
        "mode": table.mode,
        "feature_count": table.features.shape[1],
        "fits": np.ascontiguousarray(table.fits),
        "opening_length": len(table.opening),
        "symmetries": _symmetries(table),
        "row_keys": keys((rows, 2)),
        "demand_keys": keys((max(width, table.features.max(initial=0) + 1), 2)),
        "least_for_knots": tuning.least_for_knots,
        "least_for_symmetry": tuning.least_for_symmetry,
        "memo": aligned(buckets * BUCKET_WORDS, np.int64),
        "memo_mask": buckets - 1,
        "busy": aligned(BUSY_SLOTS, np.int64),
    }


class _Thread:
    """One thread's state, with room for all that one more claim can write when its task is nearly full."""

    def __init__(self, table: Table, shared: dict[str, object]) -> None:
        rows, width = table.cells.shape
        self.state = s = state.Prover(
            **shared,
            demands=np.zeros(rows + table.features.shape[1] + len(table.opening), np.int32),
            part_size=np.zeros(table.most_replies, np.int32),
            is_member=np.zeros(rows, np.int32),
            knots=np.empty(MOST_KNOTS * KNOT_WORDS, np.int32),
        )
        levels = min(rows + len(table.opening), _MOST_LEVELS)
        stack = aligned(2 * room_for(s, rows) + min(levels * room_for(s, rows), _MOST_STACK_BYTES), np.uint8)
        s.assign(top=stack, limit=stack.ctypes.data + len(stack))
        self.renaming_size = 1 + table.letters.shape[1] + int(table.letters.max(initial=-1)) + 1
        self.uses = state.Use.array(_RESULTS_AT_ONCE + width * min(rows, table.most_replies))
        self.knots = np.empty(_RESULTS_AT_ONCE + width * KNOT_WORDS, np.int32)
        self.renamings = np.empty(_RESULTS_AT_ONCE + 2 * MOST_RENAMINGS * self.renaming_size, np.int64)
        self.task = state.Task(
            uses=self.uses, knots=self.knots, renamings=self.renamings, room=_RESULTS_AT_ONCE
        )

    def explanation(self) -> Explanation:
        uses = self.uses[: self.task.use_count].copy()
        knotted = uses[uses["guess"] < 0][["key0", "member", "size"]].tolist()
        knots = {key: self.knots[start : start + size].tolist() for key, start, size in knotted}
        renamings = self.renamings[: self.task.renaming_words].reshape(-1, self.renaming_size).copy()
        return Explanation(uses, knots, renamings)


class Prover:
    """`on_tick` is called often while the threads work, and stops them by raising."""

    def __init__(
        self,
        table: Table,
        jobs: int,
        tuning: Tuning,
        on_note: Callable[[str], None],
        on_tick: Callable[[], None],
    ) -> None:
        rows, width = table.cells.shape
        cells = aligned(
            rows * (width // LANES + 1 | 1) * LANES, np.min_scalar_type(table.most_replies - 1)
        ).reshape(rows, -1)
        cells[:, :width] = table.cells
        self._kernel, self._on_tick = load_kernel(cells, on_note, "compiler/certifier/kernel"), on_tick
        self._table, self._tuning, self.surveyed = table, tuning, (0, 0)
        self._signal = aligned(8, np.int64)
        shared = _shared_state(table, cells, tuning) | {"signal": self._signal}
        self._threads = [_Thread(table, shared) for _ in range(jobs)]

    @property
    def renaming_size(self) -> int:
        return int(self._threads[0].renaming_size)

    @property
    def openers(self) -> tuple[int, int]:
        """How many first guesses are ruled out, and how many have to be."""
        return max((s.openers - s.openers_left, s.openers) for s in (each.state for each in self._threads))

    def survey(self, left: int) -> None:
        """File a bound for each large part of an opener, in a game where that pays."""
        table, tuning = self._table, self._tuning
        is_plain = table.mode == NORMAL and not len(table.opening) and table.weights[0] == table.weights[-1]
        if not (is_plain and can_count(table) and table.most_replies >= tuning.survey_replies and left > 1):
            return
        from guesstree.compiler.certifier.survey import count_bounds, large_parts  # These load Numba.

        claims = large_parts(table, left, tuning.survey_size)

        def file(thread: _Thread, indexes: np.ndarray) -> None:
            count_bounds(table, claims, indexes)
            self._call(thread, state.FILE, claims, indexes)
            self.surveyed = self.surveyed[0] + len(indexes), len(claims) - 1

        self.surveyed = 0, len(claims) - 1
        self._share(file, np.arange(1, len(claims)), COUNTED_AT_ONCE)

    def decide(self, claim: np.ndarray) -> int:
        """The cost of a claim about the whole game if that is below its bound, or else a bound no less."""
        costs: list[int] = []

        def search(thread: _Thread) -> None:
            self._call(thread, state.DECIDE, claim, np.zeros(1, np.int64))
            if thread.task.cost != state.INTERRUPTED:
                costs.append(thread.task.cost)
                self._signal[state.STOP] = 1

        self._run(search, self._threads)
        return costs[0]

    def explain(self, claims: np.ndarray, indexes: np.ndarray) -> list[Explanation]:
        """What some of the claims rest on. They must all follow from the one that was decided last."""
        found: list[Explanation] = []

        def write(thread: _Thread, batch: np.ndarray) -> None:
            while len(batch) and self._call(thread, state.EXPLAIN, claims, batch):
                if thread.task.failed:
                    raise InternalError("the certifier cannot prove again a bound that it had found")
                found.append(thread.explanation())
                batch = batch[thread.task.done :]

        self._share(write, indexes, len(indexes) // (8 * len(self._threads)) + 1)
        return found

    def ask_for(self, *, any_tree: bool) -> None:
        """From now on, ask for the least cost, or only whether there is any tree."""
        for thread in self._threads:
            thread.state.assign(any_tree=any_tree, openers=0, openers_left=0)

    def _call(self, thread: _Thread, kind: int, claims: np.ndarray, indexes: np.ndarray) -> bool:
        """Whether it was not stopped."""
        thread.task.assign(kind=kind, claims=claims, indexes=indexes, count=len(indexes))
        self._kernel(thread.state.address, thread.task.address)
        if thread.state.overran:
            raise InternalError("the certifier claimed more of its stack than it had reckoned with")
        return not self._signal[state.STOP]

    def _share(self, work: Callable[[_Thread, np.ndarray], None], indexes: np.ndarray, size: int) -> None:
        starts = iter(range(0, len(indexes), size))

        def take_turns(thread: _Thread) -> None:
            while not self._signal[state.STOP] and (start := next(starts, None)) is not None:
                work(thread, indexes[start : start + size])

        self._run(take_turns, self._threads[: max(len(indexes), 1)])

    def _run(self, work: Callable[[_Thread], None], threads: Sequence[_Thread]) -> None:
        self._signal[state.STOP] = 0
        with ThreadPoolExecutor(len(threads)) as pool:
            try:
                running = [pool.submit(work, thread) for thread in threads]
                while running:
                    ended, waiting = wait(running, _TICK_SECONDS, FIRST_EXCEPTION)
                    for future in ended:
                        future.result()
                    running = list(waiting)
                    self._on_tick()
            finally:
                self._signal[state.STOP] = 1
        if self._signal[state.NEEDS_ROOM]:
            raise InputError("this game is too deep to certify")
