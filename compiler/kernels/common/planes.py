"""Count for 512 sets of candidates at once, with a bit for each set. Scans in bulk are made of this.

Counts are kept as *planes*: the first holds the lowest bit of all 512 counts, the next the second, and so on.
Where vectors are short, the sets are taken piece by piece.
"""

from guesstree.compiler.lang.lanes import Bits, filled, load_bits, piece, piece_lanes, where_below
from guesstree.compiler.lang.linking import inlined
from guesstree.compiler.lang.memory import I32s, I64s

SETS = 512
SET_WORDS = SETS // 64
PLANES = 8
PLANE_WORDS = PLANES * SET_WORDS
MOST_REPLIES = 248  # a multiple of eight, and so few that a count of parts and one more fits the planes


@inlined
def piece_words() -> int:
    return piece_lanes() // 8


@inlined
def load_sets(bits: I64s, index: int) -> Bits:
    """A piece of the 512 bits at an index."""
    return piece(load_bits(bits + index * SET_WORDS))


@inlined
def add_to_set(bits: I64s, index: int, lane: int) -> None:
    """Turn on one set's bit among the 512 at an index."""
    bits[index * SET_WORDS + (lane >> 6)] |= 1 << (lane & 63)


@inlined
def any_set(bits: Bits) -> bool:
    return where_below(filled(bits, 0), bits) != 0


@inlined
def carry_of(a: Bits, b: Bits, c: Bits) -> Bits:
    """The high bit of the sum of three bits. The low bit is a ^ b ^ c."""
    return (a & b) | ((a ^ b) & c)


@inlined
def read_counts(planes: I64s, counts: I32s) -> None:
    for lane in range(SETS):
        counts[lane] = 0
        for plane in range(PLANES):
            counts[lane] |= (planes[plane * SET_WORDS + lane // 64] >> (lane & 63) & 1) << plane
