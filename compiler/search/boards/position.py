"""A position on several boards as the kernel's records, and the tasks that the kernel does for it."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import comb, prod
from typing import NamedTuple

import numpy as np

from guesstree.compiler.kernels.boards import state
from guesstree.compiler.kernels.boards.probes import CERTAIN, LIKENESSES
from guesstree.compiler.kernels.boards.state import RESULT_UNIT, SCORE_UNIT, Entry, Group, Real, Task
from guesstree.compiler.lang.lanes import LANES
from guesstree.compiler.runtime.clock import Stopped
from guesstree.compiler.runtime.single import JobWorker
from guesstree.compiler.search.boards.replies import Replies, padded
from guesstree.compiler.tables.reply_table import aligned

Groups = Sequence[tuple[Mapping[str, int], int]]
"""The weight of each candidate of a group, and the number of its boards."""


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
    """The rows are the candidates, group by group and the heaviest first. The worker has a `Search`."""

    def __init__(
        self,
        worker: JobWorker,
        replies: Replies,
        groups: Groups,
        spare: int,
        barred: np.ndarray,
        tuning: Tuning,
    ) -> None:
        self._worker, self.spare, self.barred = worker, spare, barred
        self.work = self._budget = 0
        rows = [row for weights, _ in groups for row in sorted(weights.items(), key=lambda r: (-r[1], r[0]))]
        self.sizes, self.boards = [len(weights) for weights, _ in groups], [boards for _, boards in groups]
        self.weights = np.array([weight for _, weight in rows], np.int64)
        self.columns = np.array([replies.column[word] for word, _ in rows], np.int32)
        self._cells, self._rows = replies.cells, np.array([replies.row[word] for word, _ in rows], np.int64)
        self._task = Task(
            sizes=np.array(self.sizes, np.int32),
            boards=np.array(self.boards, np.int32),
            count=len(groups),
            rows=len(rows),
            spare=spare,
        )
        self._fields: dict[str, object] = {
            "replies": replies.count,
            "weight": self.weights,
            "tally": np.zeros(replies.count * LANES, np.uint16),
            "sums": Real.array(max(self.boards) + 1),
            "bit_cost": int(tuning.bit_cost * SCORE_UNIT),
            "shared_bit_cost": int(tuning.shared_bit_cost * SCORE_UNIT),
            "uses_bounds": tuning.uses_bounds,
        }
        self._frame = 4 * (len(barred) + LIKENESSES) + (2 * Group.size_in_bytes + 112) * (len(rows) + 64)

    @property
    def stopped(self) -> bool:
        """Whether the exact search has run out of work."""
        return 0 < self._budget < self.work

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
        other.work = other._budget = 0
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
        self._frame += sum(size * size for size in self.sizes)
        table = np.zeros(entries * Entry.size_in_bytes, np.uint8)
        self._fields |= {"kin": kin, "entries": table, "entry_mask": entries - 1}
        return bool((kin != np.arange(len(kin))).any())

    def allow(self, work: int) -> None:
        """Let the exact search do so much more work."""
        self._budget = max(self.work + work, 1)

    def probe_bounds(self) -> np.ndarray:
        """For each probe, the misses that the exact search takes to follow it at least. Tests read this."""
        bounds = np.empty(len(self.barred), np.uint16)
        self._run(kind=state.BOUNDS, bounds=bounds)
        return bounds / CERTAIN

    def solve(self, guess: int | None, cutoff: float, *, must_keep_cap: bool = False) -> Line | None:
        """The best line below the cutoff, from this guess or from any. See also `stopped`."""
        self._fields["must_keep_cap"] = must_keep_cap
        kind = state.SOLVE if guess is None else state.TRY
        task = self._run(kind=kind, guess=guess or 0, cutoff=int(cutoff * RESULT_UNIT))
        if task.cost < 0:
            return None
        return Line(task.guess, task.cost / RESULT_UNIT, task.loss / RESULT_UNIT, task.worst)

    def _run(self, **fields: object) -> Task:
        """Positions take turns with the worker's state, so each task sets all of it."""
        search, width = self._worker.state, len(self.barred)
        search.assign(**self._fields, frame=self._frame, work=self.work, budget=self._budget)
        search.assign(cells=self._cells, offset=self._rows * width, width=width)
        search.assign(barred=self.barred, column=self.columns)
        self._task.assign(**fields)
        if not self._worker.call(self._task):
            raise Stopped("interrupt")
        self.work = search.work
        return self._task
