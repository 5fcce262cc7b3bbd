"""The counting rule: a quick way to the plainest floor of thousands of claims at once.

If a guess makes k parts of n members, at most one member of each part is found by the guess after it, and the
others take three guesses or more. So the guess costs at least 3n - k times the lightest weight, or 3n - k - 1
times if it can win. Under `wins`, with at most two guesses left, those n - k others are lost.
"""

import numpy as np
from numba import njit

from guesstree.checker.certificate import LEFT
from guesstree.checker.positions import position
from guesstree.checker.table import COUNTED_AT_ONCE, Table


@njit
def counted_floors(t: Table, claims: np.ndarray, subsets: np.ndarray, indexes: np.ndarray) -> np.ndarray:
    width = COUNTED_AT_ONCE // 8  # Each claim has a bit in every row of `holds`.
    holds, sizes = np.zeros((len(t.weights), width), np.uint8), np.zeros(COUNTED_AT_ONCE, np.int64)
    for i, index in enumerate(indexes):
        for member in position(t, claims, subsets, index)[0]:
            holds[member, i % width] |= 1 << i // width
            sizes[i] += 1
    # For each reply, the claims that have a member which gives it. One more row counts a win once more.
    heard, most = np.zeros((t.most_replies + 1, width), np.uint8), np.zeros((8, width), np.uint8)
    held, win = np.flatnonzero(holds.sum(axis=1)), t.most_replies
    for guess, replies in enumerate(t.replies):
        parts, is_given = np.zeros((8, width), np.uint8), np.zeros(win + 1, np.bool_)
        for member in held:
            reply = replies[member]
            is_given[reply] = True
            for j in range(width):
                heard[reply, j] |= holds[member, j]
        is_given[win] = t.row_of[guess] >= 0 and not t.counts_losses
        for j in range(width if is_given[win] else 0):
            heard[win, j] = holds[t.row_of[guess], j]
        for reply in np.flatnonzero(is_given):
            for bit in range(8):
                for j in range(width):
                    parts[bit, j] += heard[reply, j] >> bit & 1
            heard[reply].fill(0)
        most = np.maximum(most, parts)
    n, k = sizes[: len(indexes)], most.ravel()[: len(indexes)]
    floors = (n - k) * (claims[indexes, LEFT] <= 2) if t.counts_losses else 3 * n - k
    return np.asarray(t.weights[-1] * floors - (n == 0))  # An empty claim must not pass.
