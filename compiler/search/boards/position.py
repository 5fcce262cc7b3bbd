"""A position on several boards as the kernel's records, and the tasks that the kernel does for it."""

import copy
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import comb, prod
from typing import NamedTuple

import numpy as np

from guesstree.compiler.kernels.boards import state
from guesstree.compiler.kernels.boards.probes import CERTAIN, LIKENESSES
from guesstree.compiler.kernels.boards.state import RESULT_UNIT, SCORE_UNIT, Entry, Group, Real, Search, Task
from guesstree.compiler.lang.lanes import LANES
from guesstree.compiler.runtime.machine_code import Kernel
from guesstree.compiler.search.boards.replies import Replies, padded
from guesstree.compiler.tables.reply_table import aligned
from guesstree.player.errors import InternalError

Groups = Sequence[tuple[Mapping[str, int], int]]
"""The weight of each candidate of a group, and the number of its boards."""

_ENDLESS = 1 << 62
_DEPTH = 64  # The stack has room for so many of the largest positions. A deeper search counts as cut short.


@dataclass(frozen=True)
class Tuning:
    """What was found to play well. Only `uses_bounds` bears on the exact search, and only on its speed."""

    bit_cost: float = 0.03
    shared_bit_cost: float = 0.5
    uses_bounds: bool = True


class Line(NamedTuple):
    """A guess, and what play from it costs."""

    guess: int
    cost: float
    loss: float
    worst: int | None = None
    """The most misses. It is None for an estimate."""


class Position:
    """The rows are the candidates, group by group and the heaviest first. One thread uses it."""

    def __init__(
        self, kernel: Kernel, replies: Replies, groups: Groups, spare: int, barred: np.ndarray, tuning: Tuning
    ) -> None:
        self._kernel, self.spare, self.barred = kernel, spare, barred
        self.is_long = False
        """Whether a task may take so long that Ctrl-C cannot wait for it."""
        rows = [row for weights, _ in groups for row in sorted(weights.items(), key=lambda r: (-r[1], r[0]))]
        self.sizes, self.boards = [len(weights) for weights, _ in groups], [boards for _, boards in groups]
        self.weights = np.array([weight for _, weight in rows], np.int64)
        self.columns = np.array([replies.column[word] for word, _ in rows], np.int32)
        self._cells, self._rows = replies.cells, np.array([replies.row[word] for word, _ in rows], np.int64)
        self._task = Task(
            sizes=np.array(self.sizes, np.int32),
            boards=np.array(self.boards, np.int32),
            count=len(groups),
            spare=spare,
        )
        width = len(barred)
        frame = 4 * (width + LIKENESSES) + (2 * Group.size_in_bytes + 96) * (len(rows) + 64)
        self._stack = np.empty(2 * frame, np.uint8)
        self._budget = np.array([_ENDLESS], np.int64)
        self._shared = {
            "replies": replies.count,
            "weight": self.weights,
            "keys": _keys(2 * len(rows)),
            "tally": np.zeros(replies.count * LANES, np.uint16),
            "sums": Real.array(max(self.boards) + 1),
            "bit_cost": int(tuning.bit_cost * SCORE_UNIT),
            "shared_bit_cost": int(tuning.shared_bit_cost * SCORE_UNIT),
            "uses_bounds": tuning.uses_bounds,
            "frame": frame,
        }
        self._open()

    def _open(self) -> None:
        width = len(self.barred)
        self._search = Search(
            cells=self._cells, offset=self._rows * width, width=width, barred=self.barred, column=self.columns
        )
        self._search.assign(budget=self._budget, **self._shared)
        self._use_stack(self._stack)

    def _use_stack(self, stack: np.ndarray) -> None:
        self._stack, start = stack, stack.ctypes.data
        self._search.assign(top=start + -start % 64, limit=start + len(stack))

    @property
    def work(self) -> int:
        return self._search.work

    @property
    def stopped(self) -> bool:
        """Whether the exact search has run out of work."""
        return bool(self.work > self._budget[0])

    @property
    def secret_sets(self) -> int:
        """In how many ways the secrets can be chosen."""
        return prod(map(comb, self.sizes, self.boards))

    def narrowed(self, columns: np.ndarray) -> "Position":
        """The same position with only these columns, which are sorted and include every candidate's."""
        other, kept = copy.copy(self), np.zeros(padded(len(columns)), np.intp)
        kept[: len(columns)] = columns
        other._cells = aligned(len(self._rows) * len(kept), self._cells.dtype).reshape(-1, len(kept))
        self._cells.take(self._rows[:, None] * len(self.barred) + kept, out=other._cells, mode="clip")
        other._rows, other.barred = np.arange(len(self._rows), dtype=np.int64), self.barred[kept]
        other.barred[len(columns) :] = state.BARRED
        other.columns = np.searchsorted(columns, self.columns).astype(np.int32)
        other._budget = np.array([_ENDLESS], np.int64)
        other._open()
        return other

    def splits(self, guesses: np.ndarray) -> np.ndarray:
        """For each guess, whether it tells some candidates of one group apart."""
        cells = self._cells[self._rows[:, None], guesses]
        firsts = np.repeat(np.cumsum(self.sizes) - self.sizes, self.sizes)
        return np.asarray((cells != cells[firsts]).any(axis=0))

    def count_parts(self, guess: int) -> int:
        """How many replies a guess gets from all the candidates."""
        return len(np.unique(self._cells[self._rows, guess]))

    def scores(self, after: int | None = None) -> np.ndarray:
        """The quick estimate of each column in score units: for now, or as the guess that follows `after`."""
        scores = np.empty(len(self.barred), np.int32)
        self._run(kind=state.SCORE if after is None else state.SCORE_AFTER, guess=after or 0, scores=scores)
        return scores

    def roll_out(self, guess: int, secrets: np.ndarray) -> Line:
        """Play a guess out against each row of secrets."""
        task = self._run(kind=state.ROLL_OUT, guess=guess, secrets=secrets, rollouts=len(secrets))
        return Line(guess, task.cost / RESULT_UNIT, task.loss / RESULT_UNIT)

    def prepare_exact(self, work: int) -> bool:
        """Make room for an exact search of so much work. Returns whether it may come to a last resort."""
        kin, firsts = np.arange(len(self._rows), dtype=np.int32), dict[bytes, int]()
        for row in np.flatnonzero(self.barred[self.columns]).tolist():
            kin[row] = firsts.setdefault(self._cells[self._rows[row]][self.barred == 0].tobytes(), row)
        entries = 1 << min(max(self.secret_sets * 16, 256), max(work >> 9, 256), 1 << 21).bit_length()
        frame = self._search.frame + sum(size * size for size in self.sizes)
        memo = np.zeros(entries * Entry.size_in_bytes, np.uint8)
        self._search.assign(kin=kin, memo=memo, memo_mask=entries - 1, frame=frame)
        self._use_stack(np.empty(frame * min(_DEPTH, len(kin) + sum(self.boards) + 2), np.uint8))
        return bool((kin != np.arange(len(kin))).any())

    def allow(self, work: int) -> None:
        """Let the exact search do so much more work."""
        self._budget[0] = self.work + work

    def probe_bounds(self) -> np.ndarray:
        """For each probe, the misses that the exact search takes to follow it at least. Tests read this."""
        bounds = np.empty(len(self.barred), np.uint16)
        self._run(kind=state.BOUNDS, bounds=bounds)
        return bounds / CERTAIN

    def solve(self, guess: int | None, cutoff: float, *, must_keep_cap: bool = False) -> Line | None:
        """The best line below the cutoff, from this guess or from any. See also `stopped`."""
        self._search.must_keep_cap = must_keep_cap
        kind = state.SOLVE if guess is None else state.TRY
        task = self._run(kind=kind, guess=guess or 0, cutoff=int(cutoff * RESULT_UNIT))
        if task.cost < 0:
            return None
        return Line(task.guess, task.cost / RESULT_UNIT, task.loss / RESULT_UNIT, task.worst)

    def _run(self, **fields: object) -> Task:
        self._task.assign(**fields)
        if self.is_long:
            self._run_aside()
        else:
            self._kernel(self._search.address, self._task.address)
        if self._search.overran:
            raise InternalError("the search of several boards overran its stack")
        return self._task

    def _run_aside(self) -> None:
        """Run the task in a thread, so that this one can take Ctrl-C and stop it."""
        done = threading.Event()

        def run() -> None:
            self._kernel(self._search.address, self._task.address)
            done.set()

        try:
            threading.Thread(target=run, daemon=True).start()
            while not done.wait(0.1):
                continue
        except BaseException:
            self._budget[0] = -1
            done.wait(1)
            raise


def _keys(count: int) -> np.ndarray:
    """Numbers that look random and are always the same, by SplitMix64."""
    keys = np.arange(1, count + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1):
        keys = (keys ^ keys >> np.uint64(shift)) * np.uint64(factor)
    return keys
