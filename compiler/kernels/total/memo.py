"""The table of results that all threads share.

A position's key is 128 bits: the sum of random numbers for its candidates, the constraints on its guesses,
the guesses left, the weights in use and the beam. That is all that a cost depends on. A search under a beam
solves a smaller game and files its results under that game's keys, so they never pass for true bounds.

An entry is four words: two checks, the result and an extra. The result is the bound, above two bits for
`Position.known`. The extra is the position's size, above 32 bits for a best guess. The checks mix the key
with the other two words, so an entry that two threads wrote at once matches no key. Losing an entry costs
only time.
"""

from guesstree.compiler.kernels.common.thread import BUCKET_WORDS, stopped
from guesstree.compiler.kernels.total.state import EXACT, MEMO, Position, Search
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I64s, prefetch, read_shared, write_shared

ENTRY_WORDS = 4
_ODD = 0x2545F4914F6CDD1D  # any large odd number; multiplying by it spreads a change over the whole word
_CHECK0, _CHECK1, _RESULT, _EXTRA = range(ENTRY_WORDS)


@inlined
def _bucket(s: Search, position: Position) -> I64s:
    return s.memo + BUCKET_WORDS * (position.key0 & read_shared(s.memo_mask, 0))


@inlined
def expect(s: Search, position: Position) -> None:
    """Start loading the position's entry."""
    prefetch(_bucket(s, position))


@kernel
def recall(s: Search, position: Position) -> None:
    """Raise what is known of a position to what the table knows."""
    bucket = _bucket(s, position)
    for slot in range(0, BUCKET_WORDS, ENTRY_WORDS):
        result = read_shared(bucket, slot + _RESULT)
        if read_shared(bucket, slot + _CHECK0) ^ result == position.key0:
            extra = read_shared(bucket, slot + _EXTRA)
            if read_shared(bucket, slot + _CHECK1) ^ extra ^ (result * _ODD) == position.key1:
                position.bound = max(position.bound, result >> 2)
                if result & 3 > position.known:
                    position.known = result & 3
                    position.guess = extra & 0xFFFFFFFF


@kernel
def remember(s: Search, position: Position) -> None:
    """File what is known of a position. A bucket keeps the largest position it has seen, and the newest."""
    if not s.pruning & MEMO or stopped(s):
        return
    if position.known != EXACT:
        recall(s, position)  # another thread may have learnt more
    entry = _bucket(s, position)
    is_first = read_shared(entry, _CHECK0) ^ read_shared(entry, _RESULT) == position.key0
    if not is_first and read_shared(entry, _EXTRA) >> 32 >= position.size:
        entry = entry + ENTRY_WORDS
    elif not is_first:
        for word in range(ENTRY_WORDS):
            write_shared(entry, ENTRY_WORDS + word, read_shared(entry, word))
    result = position.bound << 2 | position.known
    extra = position.size << 32 | position.guess & 0xFFFFFFFF
    write_shared(entry, _CHECK0, position.key0 ^ result)
    write_shared(entry, _CHECK1, position.key1 ^ extra ^ (result * _ODD))
    write_shared(entry, _RESULT, result)
    write_shared(entry, _EXTRA, extra)
    s.stores += 1
