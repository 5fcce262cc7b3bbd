"""The memory behind the kernel's table of results. `kernel/memo.py` has the layout."""

import threading

import numpy as np

from guesstree.compiler.kernel.memo import BUCKET_WORDS, ENTRY_WORDS
from guesstree.compiler.tables.reply_table import aligned

_FIRST_BUCKETS = 1 << 15
_MOST_BYTES = 1 << 36
_STEP = 2 * _FIRST_BUCKETS  # entries to tidy at a time, which bounds the memory that doubling needs


class Memo:
    """A table that starts small, so that a short search touches little memory, and doubles to its budget."""

    def __init__(self, budget: int) -> None:
        self._most = 1 << max(min(budget, _MOST_BYTES) // (8 * BUCKET_WORDS), 1).bit_length() - 1
        self._growing = threading.Lock()
        self.words = aligned(self._most * BUCKET_WORDS, np.int64)
        self.mask = np.array([min(self._most, _FIRST_BUCKETS) - 1], np.int64)

    def make_room(self, stores: int) -> None:
        """Double the table if it is filling up. Searches may be running: at worst they lose an entry."""
        with self._growing:
            buckets = int(self.mask[0]) + 1
            if buckets < self._most and stores > buckets // 2:
                self._double(buckets)

    def _double(self, buckets: int) -> None:
        table = self.words.reshape(-1, ENTRY_WORDS)
        table[2 * buckets : 4 * buckets] = table[: 2 * buckets]
        self.mask[0] = 2 * buckets - 1
        # A bucket has two entries, and each is now in both halves. Words 0 and 2 give an entry's key, whose
        # next bit says in which half it belongs. The other copy is dropped.
        for start in range(0, 4 * buckets, _STEP):
            entries = table[start : start + _STEP]
            entries[(entries[:, 0] ^ entries[:, 2]) & buckets != start // 2 & buckets] = 0
