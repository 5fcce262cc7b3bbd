"""The table of results that all threads share. `common/memo.py` lays out its entries.

A position's key is 128 bits: the sum of random numbers for its candidates, the constraints on its guesses,
the guesses left, the weights in use and the beam. That is all that a cost depends on. A search under a beam
solves a smaller game and files its results under that game's keys, so they never pass for true bounds.
"""

from guesstree.compiler.kernels.common.memo import bucket_of, read_entry, write_entry
from guesstree.compiler.kernels.common.thread import stopped
from guesstree.compiler.kernels.total.state import EXACT, MEMO, Position, Search
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import prefetch


@inlined
def expect(s: Search, position: Position) -> None:
    """Start loading the position's entry."""
    prefetch(bucket_of(s, position.key0))


@kernel
def recall(s: Search, position: Position) -> None:
    """Raise what is known of a position to what the table knows."""
    read_entry(s, position.key0, position.key1, position)


@kernel
def remember(s: Search, position: Position) -> None:
    if s.pruning & MEMO and not stopped(s):
        if position.known != EXACT:
            recall(s, position)  # another thread may have learnt more
        write_entry(s, position.key0, position.key1, position)
