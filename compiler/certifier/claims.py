"""Gather the claims that the goals rest on, and those that they rest on in turn, each position once."""

from collections import defaultdict

import numpy as np

from guesstree.checker.certificate import BOUND, GUESS, MEMBER, NONE, PARENT
from guesstree.compiler.certifier.prover import Prover


class Claims:
    """A claim uses only smaller positions, so once the larger are explained, nothing more is asked of it."""

    def __init__(self, prover: Prover) -> None:
        self._prover = prover
        self._table, self.count = np.empty((1024, BOUND + 1), np.int64), 0
        self._uses = [np.empty((0, 3), np.int64)]
        self._subsets: list[tuple[int, int]] = []
        self._renamings = [np.empty((0, prover.renaming_size), np.int64)]
        self._knots: dict[int, list[int]] = {}
        self._waiting: dict[tuple[int, int], list[np.ndarray]] = defaultdict(list)  # by forced words and size

    def add_goal(self, goal: np.ndarray) -> None:
        """Add the claim that the prover has just decided, and all that it needs."""
        self._explain(self._append(goal[None]))
        while self._waiting:
            self._explain(self._grant(np.concatenate(self._waiting.pop(max(self._waiting)))))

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
        return [claims[np.argsort(number[:-1])], *(table[np.lexsort(table.T[::-1])] for table in others)]

    def _append(self, claims: np.ndarray) -> np.ndarray:
        start, self.count = self.count, self.count + len(claims)
        if self.count > len(self._table):
            self._table = np.resize(self._table, (2 * self.count, BOUND + 1))
        self._table[start : self.count] = claims
        return np.arange(start, self.count)

    def _explain(self, indexes: np.ndarray) -> None:
        for uses, knots, renamings in self._prover.explain(self._table, indexes) if len(indexes) else ():
            self._knots |= knots
            self._renamings.append(renamings)
            uses = uses[np.lexsort((uses["size"], uses["forced"]))]
            ends = np.flatnonzero(np.diff(uses["size"]) | np.diff(uses["forced"])) + 1
            for alike in np.split(uses, ends) if len(uses) else ():
                self._waiting[int(alike["forced"][0]), int(alike["size"][0])].append(alike)

    def _grant(self, uses: np.ndarray) -> np.ndarray:
        """Claim the highest bound that is asked of each position. Returns the claims that need others."""
        uses = uses[np.lexsort((uses["user"], uses["guess"] != NONE, uses["key1"], uses["key0"]))]
        is_first = np.r_[True, (np.diff(uses["key0"]) | np.diff(uses["key1"])) != 0]
        first, bounds = uses[is_first], np.maximum.reduceat(uses["bound"], np.flatnonzero(is_first))
        is_knot = first["guess"] == NONE
        names = np.column_stack([first["user"], first["guess"], first["member"]])
        names[is_knot] = NONE, 0, 0
        indexes = self._append(np.column_stack([names, first["left"], first["forced"], bounds]))
        for index, key in zip(indexes[is_knot].tolist(), first["key0"][is_knot].tolist(), strict=True):
            self._subsets += [(index, member) for member in self._knots[key]]
        listed = np.column_stack([uses["user"], uses["guess"], indexes[np.cumsum(is_first) - 1]])
        self._uses.append(listed[~is_first | (uses["guess"] == NONE)])
        return np.asarray(indexes[bounds > first["scanned"]])
