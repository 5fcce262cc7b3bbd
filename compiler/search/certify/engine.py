"""Set the certifier's kernel up for a game, and call it."""

import time
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from guesstree.checker.certificate import BOUND, LEFT, NO_TREE, NONE
from guesstree.checker.table import COUNTED_AT_ONCE, NORMAL, STRICT, Table, can_count
from guesstree.compiler.kernels.certify import state
from guesstree.compiler.kernels.certify.knots import KNOT_WORDS, MOST_KNOTS
from guesstree.compiler.kernels.certify.search import room_for
from guesstree.compiler.kernels.certify.symmetry import MOST_RENAMINGS
from guesstree.compiler.kernels.common.symmetry import Symmetries
from guesstree.compiler.kernels.common.thread import BUSY_SLOTS
from guesstree.compiler.lang.lanes import LANES
from guesstree.compiler.runtime.engine import LEAST_SPARE_STACK, USUAL_BYTES, Engine, Recipe, Worker
from guesstree.compiler.runtime.settings import Settings
from guesstree.compiler.tables.kernel_fields import random_keys
from guesstree.compiler.tables.limits import check_memory
from guesstree.compiler.tables.reply_table import aligned
from guesstree.compiler.tables.symmetries import symmetries_of

_RESULTS_AT_ONCE = 1 << 16
_FIRST_LEVELS = 8  # a stack starts with room for this many of the largest positions


@dataclass(frozen=True)
class Tuning:
    """Settings that change a certificate's size and its time, and never whether there is one."""

    least_for_knots: int = 200
    least_for_symmetry: int = 24
    survey_replies: int = 64  # With fewer, most guesses make every part, and their number says little.
    survey_size: int = 12  # the smallest part to survey
    share_size: int = 400  # the openers to rule out in one unit
    memo_bytes: int = USUAL_BYTES


@dataclass(frozen=True, eq=False)
class Question:
    """A unit of work: what do some claims rest on? For a goal, it may ask about a share of the openers."""

    claims: np.ndarray  # rows of the certificate's table, the goal first: these claims and those above them
    indexes: np.ndarray  # of these claims among the rows
    share: int = 0
    shares: int = 1

    @property
    def is_goal(self) -> bool:
        return len(self.claims) == 1


class Explanation(NamedTuple):
    """What came of a `Question`."""

    uses: np.ndarray  # `Use` records
    knots: dict[int, list[int]]  # the members of each knot among them, by its key
    renamings: np.ndarray
    better: int | None = None  # if a claim is false, the cost of a tree that beats it
    seconds: float = 0.0
    interrupted: bool = False


def _symmetries(table: Table) -> Symmetries:
    """Renamings are looked for only where every guess, or every candidate, is legal and may be played."""
    has_own_words = np.count_nonzero(table.row_of >= 0) == len(table.weights)
    legal_follow = table.mode == NORMAL or (table.mode == STRICT and len(table.row_of) == len(table.weights))
    suits = table.letters.size and has_own_words and legal_follow and not table.withheld.any()
    return Symmetries(**symmetries_of(table.letters) if suits else {})


def _may_stick(table: Table) -> bool:
    """Whether a tree for `wins` can be left, past the cap, with candidates that it may not tell apart.

    A candidate is always legal. If it wins when it is played, or the rule is built in, it also tells itself
    from the others. Otherwise the guesses that would tell can be illegal, or withheld and without a column.
    """
    return table.counts_losses and not table.must_play and not table.letters.size


def _shared_state(table: Table, cells: np.ndarray, tuning: Tuning) -> dict[str, Any]:
    (rows, width), keys = table.cells.shape, random_keys()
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
        "row_keys": keys(rows),
        "demand_keys": keys(max(width, table.features.max(initial=0) + 1)),
        "least_for_knots": tuning.least_for_knots,
        "least_for_symmetry": tuning.least_for_symmetry,
        "busy": aligned(BUSY_SLOTS, np.int64),
    }


class Prover(Engine[Question, Explanation]):
    source = "compiler/kernels/certify"
    lost = Explanation(state.Use.array(0), {}, np.empty((0, 0), np.int64), interrupted=True)

    def __init__(self, table: Table, settings: Settings) -> None:
        self.table, self.tuning = table, settings.tuned(Tuning)
        (rows, width), cell = table.cells.shape, np.min_scalar_type(table.most_replies - 1)
        stride = (width // LANES + 1 | 1) * LANES
        check_memory(rows, stride * cell.itemsize, settings.memory)
        cells = aligned(rows * stride, cell).reshape(rows, -1)
        cells[:, :width] = table.cells
        usual_memo = min(self.tuning.memo_bytes, 1 << 12 + rows // 2)
        super().__init__(cells, rows, _shared_state(table, cells, self.tuning), settings, usual_memo)
        self.renaming_size = 1 + table.letters.shape[1] + int(table.letters.max(initial=-1)) + 1
        is_plain = table.mode == NORMAL and not len(table.opening) and table.weights[0] == table.weights[-1]
        is_total = can_count(table) and not table.counts_losses
        self.surveys = is_plain and is_total and table.most_replies >= self.tuning.survey_replies
        if self.surveys:
            from guesstree.compiler.search.certify.survey import compile_counting  # This loads Numba.

            compile_counting(table)

    def worker(self, alone: bool) -> "_Worker":
        return _Worker(self)

    def is_shareable(self, unit: Question) -> bool:
        return unit.is_goal

    def recipe(self) -> Recipe:
        return partial(Prover, self.table)


class _Worker(Worker[Question, Explanation]):
    """One thread of the certifier. Its buffers have spare room for one more claim once a task is full."""

    def __init__(self, prover: Prover) -> None:
        self._prover, table = prover, prover.table
        rows, width = table.cells.shape
        own = state.Prover(
            **prover.shared,
            demands=np.zeros(rows + table.features.shape[1] + len(table.opening), np.int32),
            part_size=np.zeros(table.most_replies, np.int32),
            is_member=np.zeros(rows, np.int32),
            knots=np.empty(MOST_KNOTS * KNOT_WORDS, np.int32),
        )
        room = room_for(own, rows)
        super().__init__(
            prover, own, _FIRST_LEVELS * room, 2 * room + max(prover.budget.stack, LEAST_SPARE_STACK)
        )
        self._uses = state.Use.array(_RESULTS_AT_ONCE + width * min(rows, table.most_replies))
        self._knots = np.empty(_RESULTS_AT_ONCE + width * KNOT_WORDS, np.int32)
        self._renamings = np.empty(_RESULTS_AT_ONCE + 2 * MOST_RENAMINGS * prover.renaming_size, np.int64)
        self._task = state.Task(
            uses=self._uses, knots=self._knots, renamings=self._renamings, room=_RESULTS_AT_ONCE
        )

    def run(self, unit: Question) -> Explanation:
        start, task, indexes = time.perf_counter(), self._task, unit.indexes
        self.state.assign(any_tree=unit.claims[0, BOUND] == NO_TREE)
        task.assign(share=unit.share, shares=unit.shares)
        if unit.is_goal and not self._survey(unit):
            return self._prover.lost
        uses, knots, renamings, better = [], dict[int, list[int]](), [], None
        while len(indexes) and better is None:
            if not self._ask(state.EXPLAIN, unit.claims, indexes):
                return self._prover.lost
            uses.append(self._uses[: task.use_count].copy())
            knotted = uses[-1][uses[-1]["guess"] == NONE][["key0", "member", "size"]].tolist()
            knots |= {key: self._knots[first : first + size].tolist() for key, first, size in knotted}
            renamings.append(
                self._renamings[: task.renaming_words].reshape(-1, self._prover.renaming_size).copy()
            )
            indexes, better = indexes[task.done :], task.cost if task.failed else None
        return Explanation(
            np.concatenate(uses), knots, np.vstack(renamings), better, time.perf_counter() - start
        )

    def _survey(self, unit: Question) -> bool:
        """File a bound for each large part of the unit's openers, in a game where that pays."""
        table, (left, bound) = self._prover.table, unit.claims[0, [LEFT, BOUND]].tolist()
        if not self._prover.surveys or left <= 1 or bound == NO_TREE:
            return True
        from guesstree.compiler.search.certify.survey import count_bounds, large_parts

        openers = range(unit.share, table.cells.shape[1], unit.shares)
        claims = large_parts(table, openers, left, self._prover.tuning.survey_size)
        for first in range(1, len(claims), COUNTED_AT_ONCE):
            count_bounds(
                table, claims, indexes := np.arange(first, min(first + COUNTED_AT_ONCE, len(claims)))
            )
            if not self._ask(state.FILE, claims, indexes):
                return False
        return True

    def _ask(self, kind: int, claims: np.ndarray, indexes: np.ndarray) -> bool:
        self._task.assign(kind=kind, claims=claims, indexes=indexes, count=len(indexes))
        return self.call(self._task)
