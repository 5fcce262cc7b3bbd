"""Gather the claims that the goals rest on, and those that they rest on in turn, each position once."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from guesstree.checker.certificate import BOUND, GUESS, MEMBER, NONE, PARENT
from guesstree.compiler.kernels.certify.state import COVERS
from guesstree.compiler.search.certify.engine import Explanation, Question

_BATCHES = 32  # for the claims of one size. It is fixed, so that a checkpoint suits any --jobs.


class Claims:
    """The claims of a certificate, which are explained from the largest position down.

    A claim uses only smaller positions. So once all larger ones are explained, its own bound is final.
    """

    def __init__(self, explain: Callable[[list[Question]], list[Explanation]], renaming_size: int) -> None:
        self._explain = explain
        self._table, self.count = np.empty((1024, BOUND + 1), np.int64), 0
        self._uses = [np.empty((0, 3), np.int64)]
        self._subsets: list[tuple[int, int]] = []
        self._renamings = [np.empty((0, renaming_size), np.int64)]
        self._knots: dict[int, list[int]] = {}
        self._waiting: dict[tuple[int, int], list[np.ndarray]] = defaultdict(list)  # by forced words and size

    def add_goal(self, goal: np.ndarray, shares: Sequence[Explanation]) -> None:
        """Add a claim about the whole game, given what its shares rest on, and all that it needs."""
        number = self._append(goal[None])
        for share in shares:
            self._take(share, number)
        while self._waiting:
            indexes = self._grant(np.concatenate(self._waiting.pop(max(self._waiting))))
            batches = [self._question(batch) for batch in np.array_split(indexes, _BATCHES) if len(batch)]
            for (_, numbers), found in zip(batches, self._explain([q for q, _ in batches]), strict=True):
                self._take(found, numbers)

    def tables(self) -> list[np.ndarray]:
        """The certificate's tables. Claims go level by level, sorted by name, which compresses well."""
        claims = self._table[: self.count].copy()
        number, level, done = np.full(self.count + 1, NONE), np.flatnonzero(claims[:, PARENT] == NONE), 0
        while len(level):
            level = level[
                np.lexsort((claims[level, MEMBER], claims[level, GUESS], number[claims[level, PARENT]]))
            ]
            number[level] = np.arange(done, done + len(level))
            level, done = np.flatnonzero(number[claims[:, PARENT]] >= done), done + len(level)
        claims[:, PARENT] = number[claims[:, PARENT]]
        others = [
            np.vstack(self._uses),
            np.array(self._subsets, np.int64).reshape(-1, 2),
            np.vstack(self._renamings),
        ]
        others[0][:, 2] = number[others[0][:, 2]]
        for table in others:
            table[:, 0] = number[table[:, 0]]
        # Each share of a goal may have listed the same knot or renaming.
        return [claims[np.argsort(number[:-1])], *map(_sorted_once, others)]

    def _append(self, claims: np.ndarray) -> np.ndarray:
        start, self.count = self.count, self.count + len(claims)
        if self.count > len(self._table):
            self._table = np.resize(self._table, (2 * self.count, BOUND + 1))
        self._table[start : self.count] = claims
        return np.arange(start, self.count)

    def _question(self, indexes: np.ndarray) -> tuple[Question, np.ndarray]:
        """A question about some claims that stands on its own, and the number here of each of its rows."""
        numbers = above = indexes
        while len(above := np.setdiff1d(self._table[above, PARENT], [NONE])):
            numbers = np.union1d(numbers, above)
        rows = self._table[numbers]
        rows[1:, PARENT] = np.searchsorted(numbers, rows[1:, PARENT])
        return Question(rows, np.searchsorted(numbers, indexes)), numbers

    def _take(self, found: Explanation, numbers: np.ndarray) -> None:
        uses, renamings = found.uses[np.lexsort((found.uses["size"], found.uses["forced"]))], found.renamings
        uses["user"] = numbers[uses["user"]]
        self._knots |= found.knots
        self._renamings.append(np.column_stack([numbers[renamings[:, 0]], renamings[:, 1:]]))
        ends = np.flatnonzero(np.diff(uses["size"]) | np.diff(uses["forced"])) + 1
        for alike in np.split(uses, ends) if len(uses) else ():
            self._waiting[int(alike["forced"][0]), int(alike["size"][0])].append(alike)

    def _grant(self, uses: np.ndarray) -> np.ndarray:
        """Claim the highest bound that is asked of each position. Returns the claims that need others."""
        uses = uses[np.lexsort((uses["user"], uses["guess"] != NONE, uses["key1"], uses["key0"]))]
        is_first = np.r_[True, (np.diff(uses["key0"]) | np.diff(uses["key1"])) != 0]
        first, bounds = uses[is_first], np.maximum.reduceat(uses["bound"], np.flatnonzero(is_first))
        is_knot, makers = first["guess"] == NONE, np.maximum(first["guess"], COVERS - first["guess"])
        names = np.column_stack([first["user"], makers, first["member"]])
        names[is_knot] = NONE, 0, 0
        indexes = self._append(np.column_stack([names, first["left"], first["forced"], bounds]))
        for index, key in zip(indexes[is_knot].tolist(), first["key0"][is_knot].tolist(), strict=True):
            self._subsets += [(index, member) for member in self._knots[key]]
        guesses = np.maximum(uses["guess"], NONE)
        listed = np.column_stack([uses["user"], guesses, indexes[np.cumsum(is_first) - 1]])
        self._uses.append(listed[~is_first | (guesses == NONE)])
        return np.asarray(indexes[bounds > np.maximum.reduceat(uses["scanned"], np.flatnonzero(is_first))])


def _sorted_once(table: np.ndarray) -> np.ndarray:
    table = table[np.lexsort(table.T[::-1])]
    return np.asarray(table[np.diff(table, axis=0, prepend=NONE - 1).any(axis=1)])
