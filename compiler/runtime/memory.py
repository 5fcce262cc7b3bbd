"""A search's memory: how it is shared out, and the table of results that takes most of it.

Memory is reserved by need, so a small game or a short search takes little. The table of results gets at most
a quarter of what the process may use, and the threads' stacks together get as much again. A full table
forgets results, which are then solved again, so less memory makes a search slower and never changes its
result.
"""

import threading
from typing import NamedTuple

import numpy as np

from guesstree.compiler.kernels.common.thread import BUCKET_WORDS
from guesstree.compiler.system.machine import usable_memory
from guesstree.compiler.tables.reply_table import aligned

_BYTES_A_SECOND = 128 << 20  # more results than one thread can file
_BYTES_A_SUBSET = 1 << 10  # room for one set of candidates, with each number of guesses left
_SHARE_OF_MACHINE = 4  # The results take at most a quarter of the memory, and so do the stacks together.
_MOST_BYTES = 1 << 36
_FIRST_BUCKETS = 1 << 15
_STEP = 2 * _FIRST_BUCKETS  # entries to tidy at a time, which bounds the memory that doubling needs


class Budget(NamedTuple):
    memo: int
    stack: int
    """For each thread, on top of what the first position needs."""


def share_out(answers: int, spare: int, threads: int, time_limit: float | None) -> Budget:
    """`spare` is what the caller allows beyond the game's tables. No more is reserved than can be used."""
    spare = min(spare, usable_memory() // _SHARE_OF_MACHINE)
    in_time = spare if time_limit is None else min(_BYTES_A_SECOND * threads * time_limit, spare)
    return Budget(min(int(in_time), _BYTES_A_SUBSET << min(answers, 40)), spare // threads)


class Memo:
    """A table of results, as large as fits its budget."""

    def __init__(self, budget: int) -> None:
        self._most = 1 << max(min(budget, _MOST_BYTES) // (8 * BUCKET_WORDS), 1).bit_length() - 1
        self.words = aligned(self._most * BUCKET_WORDS, np.int64)
        self.mask = np.array([self._most - 1], np.int64)

    def make_room(self, stores: int) -> None:
        """Called now and then during a search, with the number of results filed since the last call."""


class GrowingMemo(Memo):
    """It starts small, so that a short search touches little memory, and doubles up to its budget.

    Its entries must be laid out as in `kernels/common/memo.py`.
    """

    def __init__(self, budget: int) -> None:
        super().__init__(budget)
        self._growing, self._stores = threading.Lock(), 0
        self.mask[0] = min(self._most, _FIRST_BUCKETS) - 1

    def make_room(self, stores: int) -> None:
        """Double the table if it is filling up. Searches may be running: at worst they lose an entry."""
        with self._growing:
            buckets, self._stores = int(self.mask[0]) + 1, self._stores + stores
            if buckets < self._most and self._stores > buckets // 2:
                self._double(buckets)

    def _double(self, buckets: int) -> None:
        table = self.words.reshape(-1, BUCKET_WORDS // 2)
        table[2 * buckets : 4 * buckets] = table[: 2 * buckets]
        self.mask[0] = 2 * buckets - 1
        # A bucket has two entries, and each is now in both halves. Words 0 and 2 give an entry's key, whose
        # next bit says in which half it belongs. The other copy is dropped.
        for start in range(0, 4 * buckets, _STEP):
            entries = table[start : start + _STEP]
            entries[(entries[:, 0] ^ entries[:, 2]) & buckets != start // 2 & buckets] = 0
