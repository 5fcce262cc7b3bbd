"""The bounds found so far, shared by all threads. What it loses is searched again.

An entry is four words: a check, the bound above a bit for whether it is exact, the scanned bound and the
size. The check mixes the key with the two bounds, so an entry that two threads wrote at once matches no key.
"""

from guesstree.compiler.kernels.certify.state import Position, Prover
from guesstree.compiler.kernels.common.thread import BUCKET_WORDS
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I64s, read_shared, write_shared

_ODD = 0x2545F4914F6CDD1D


@inlined
def bucket_of(s: Prover, position: Position) -> I64s:
    return s.memo + BUCKET_WORDS * (position.key1 & s.memo_mask[0])


@inlined
def _check(position: Position, result: int, scanned: int) -> int:
    return position.key0 + (result * _ODD + scanned) * _ODD


@kernel
def recall(s: Prover, position: Position) -> int:
    """Raise what is known of a position to what its entry says. Returns that entry's place, or -1."""
    bucket = bucket_of(s, position)
    for slot in range(0, BUCKET_WORDS, 4):
        result, scanned = read_shared(bucket, slot + 1), read_shared(bucket, slot + 2)
        if read_shared(bucket, slot) == _check(position, result, scanned):
            position.bound, position.scanned = (
                max(position.bound, result >> 1),
                max(position.scanned, scanned),
            )
            position.exact |= result & 1
            return slot
    return -1


@kernel
def remember(s: Prover, position: Position) -> None:
    """File a scanned position, in place of its old entry or of the smaller of two others."""
    bucket, slot = bucket_of(s, position), recall(s, position)
    if slot < 0:
        slot = 4 * (read_shared(bucket, 7) < read_shared(bucket, 3))
    result = position.bound << 1 | position.exact
    write_shared(bucket, slot, _check(position, result, position.scanned))
    write_shared(bucket, slot + 1, result)
    write_shared(bucket, slot + 2, position.scanned)
    write_shared(bucket, slot + 3, position.size)
