"""The entries of a table of results that all threads share, for the kernels that find a least cost.

An entry is four words: two checks, the result and an extra. The result is the bound, above two bits for how
well that is known. The extra is the position's size, above 32 bits for a best guess. The checks mix the key
with the other two words, so an entry that two threads wrote at once matches no key. Losing an entry costs
only time.
"""

from typing import Protocol

from guesstree.compiler.kernels.common.thread import BUCKET_WORDS, Thread
from guesstree.compiler.lang.linking import inlined
from guesstree.compiler.lang.memory import I64s, read_shared, write_shared

_ODD = 0x2545F4914F6CDD1D  # any large odd number; multiplying by it spreads a change over the whole word
_CHECK0, _CHECK1, _RESULT, _EXTRA, _ENTRY_WORDS = range(5)


class Filed(Protocol):
    """A position, as far as an entry holds it."""

    size: int
    bound: int
    known: int  # from 0 to 3; the higher, the more is known
    guess: int


@inlined
def bucket_of(s: Thread, key0: int) -> I64s:
    return s.memo + BUCKET_WORDS * (key0 & read_shared(s.memo_mask, 0))


@inlined
def read_entry(s: Thread, key0: int, key1: int, position: Filed) -> None:
    """Raise what is known of a position to what is filed under a key."""
    bucket = bucket_of(s, key0)
    for slot in range(0, BUCKET_WORDS, _ENTRY_WORDS):
        result = read_shared(bucket, slot + _RESULT)
        if read_shared(bucket, slot + _CHECK0) ^ result == key0:
            extra = read_shared(bucket, slot + _EXTRA)
            if read_shared(bucket, slot + _CHECK1) ^ extra ^ (result * _ODD) == key1:
                position.bound = max(position.bound, result >> 2)
                if result & 3 > position.known:
                    position.known = result & 3
                    position.guess = extra & 0xFFFFFFFF


@inlined
def write_entry(s: Thread, key0: int, key1: int, position: Filed) -> None:
    """File what is known of a position. A bucket keeps the largest position it has seen, and the newest."""
    entry = bucket_of(s, key0)
    is_first = read_shared(entry, _CHECK0) ^ read_shared(entry, _RESULT) == key0
    if not is_first and read_shared(entry, _EXTRA) >> 32 >= position.size:
        entry = entry + _ENTRY_WORDS
    elif not is_first:
        for word in range(_ENTRY_WORDS):
            write_shared(entry, _ENTRY_WORDS + word, read_shared(entry, word))
    result = position.bound << 2 | position.known
    extra = position.size << 32 | position.guess & 0xFFFFFFFF
    write_shared(entry, _CHECK0, key0 ^ result)
    write_shared(entry, _CHECK1, key1 ^ extra ^ (result * _ODD))
    write_shared(entry, _RESULT, result)
    write_shared(entry, _EXTRA, extra)
    s.stores += 1
