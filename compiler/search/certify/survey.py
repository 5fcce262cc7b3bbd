"""Bound the large parts of all openers by the checker's counting rule, which is far quicker than scans."""

import numpy as np

from guesstree.checker.certificate import BOUND, NO_CAP, NONE
from guesstree.checker.compiled import by_counting
from guesstree.checker.table import Table


def large_parts(table: Table, openers: range, left: int, least_size: int) -> np.ndarray:
    """Claims without bounds: the whole game, and then each distinct large part of these openers."""
    marks = np.random.default_rng(0).integers(1 << 36, size=len(table.weights))
    names, sums = [], []
    for guess in openers:
        replies = table.replies[guess]
        _, firsts, sizes = np.unique(replies, return_index=True, return_counts=True)
        firsts = firsts[sizes >= least_size]
        names.append(np.column_stack([np.full_like(firsts, guess), firsts]))
        sums.append(np.bincount(replies, marks)[replies[firsts]])
    parts = np.vstack(names)[np.sort(np.unique(np.hstack(sums), return_index=True)[1])]
    claims = np.tile([0, 0, 0, left if left == NO_CAP else left - 1, 0, 0], (1 + len(parts), 1))
    claims[0], claims[1:, 1:3] = (NONE, 0, 0, left, 0, 0), parts
    return claims


def count_bounds(table: Table, claims: np.ndarray, indexes: np.ndarray) -> None:
    claims[indexes, BOUND] = by_counting(table, claims, np.empty((2, 0), np.int64), indexes)


def compile_counting(table: Table) -> None:
    """Count once, so that the checker's code is compiled or loaded before the clock starts."""
    count_bounds(table, large_parts(table, range(1), NO_CAP, 1), np.arange(1, 2))
