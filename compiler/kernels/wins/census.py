"""Count the parts that every guess makes of a position, and bound the guesses by capacity.

A position's *capacity* for j splits is the most sets into which they can divide it. It does not grow when
candidates or guesses are taken away, so it holds for every part too. For one split it is the most parts that
a guess makes. For one split more it is at most the best sum, over a guess's parts, of the part's size or the
capacity so far, whichever is less. Each set yields at most one win, so the members beyond the capacity are
lost, and they weigh at least as much as that many of the lightest.
"""

from guesstree.compiler.kernels.common.thread import cut_short
from guesstree.compiler.kernels.common.views import row_offsets
from guesstree.compiler.kernels.wins.parts import least_losses
from guesstree.compiler.kernels.wins.state import CAPACITY, Census, Part, Search, View
from guesstree.compiler.lang.lanes import (
    LANES,
    Lanes,
    add_where_equal,
    filled,
    float_bits,
    greatest,
    load,
    maximum,
    minimum,
    narrow16,
    store,
    where_below,
    widen32,
)
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import (
    Cells,
    I32s,
    I64s,
    claim_i32s,
    claim_i64s,
    claim_u16s,
    claimer,
    prefetch,
)

RANKS = 6  # how many of a guess's largest parts are kept, as marks: the size, above 16 bits for the reply
NO_MARK = 1 << 32  # more than any
_ONE = 127 << 8  # 1.0 as a float, with eight bits of its mantissa
_claim_census = claimer(Census)


@inlined
def census_bytes(view: View, part: Part) -> int:
    """What `take_census` claims."""
    return (view.width + LANES) * (24 + 4 * RANKS) + 16 * part.size


@inlined
def count_sizes(s: Search, cells: Cells, offsets: I64s, size: int, replies: int) -> None:
    """Fill `s.lane_tally` with the size of each part, for 64 guesses."""
    tally = s.lane_tally
    s.work += size * (2 * replies if replies <= s.few_replies else 128)
    if replies <= s.few_replies:
        for reply in range(0, replies, 2):
            even = odd = filled(tally, 0)
            for i in range(size):
                row = load(cells + offsets[i])
                even, odd = add_where_equal(even, 1, row, reply), add_where_equal(odd, 1, row, reply + 1)
            store(tally + reply * LANES, even)
            store(tally + (reply + 1) * LANES, odd)
        return
    for i in range(size):
        cell = cells + offsets[i]
        prefetch(cell + LANES)
        for lane in range(LANES):
            tally[cell[lane] * LANES + lane] += 1


@inlined
def _rank(largest: I32s, marks: Lanes) -> None:
    """Put one more part of each guess among its largest."""
    if where_below(load(largest + (RANKS - 1) * LANES), marks):
        for rank in range(0, RANKS * LANES, LANES):
            old = load(largest + rank)
            store(largest + rank, maximum(old, marks))
            marks = minimum(old, marks)


@inlined
def next_mark(census: Census, column: int, last: int) -> int:
    """The mark of a guess's next part below `last`, or -1 if that is not among its largest."""
    marks = census.largest + (column // LANES * LANES * RANKS + column % LANES)
    for rank in range(RANKS):
        if marks[rank * LANES] & NO_MARK - 1 < last:
            return marks[rank * LANES] & NO_MARK - 1
    return -1


@inlined
def _count_block(s: Search, view: View, census: Census, start: int, offsets: I64s, size: int) -> None:
    replies, largest = greatest(load(view.replies + start)), census.largest + start * RANKS
    count_sizes(s, view.cells + start, offsets, size, replies)
    zero = parts = filled(census.parts, 0)
    spread = widen32(zero)
    for rank in range(RANKS):
        store(largest + rank * LANES, spread)
    for reply in range(replies):
        sizes = load(s.lane_tally + reply * LANES)
        store(s.lane_tally + reply * LANES, zero)
        parts = parts + minimum(sizes, 1)
        if where_below(zero + 1, sizes):
            spread = spread + widen32(sizes) * ((float_bits(widen32(sizes)) >> 15) - _ONE)
            _rank(largest, widen32(sizes) << 16 | reply)
    s.work += 16 * replies
    store(census.parts + start, parts)
    store(census.spread + start, spread)


@inlined
def _divide(view: View, census: Census, size: int, capacity: int) -> int:
    """Write each guess's excess, given the capacity of a part. Returns the capacity with one more split."""
    most = 1
    for start in range(0, view.width, LANES):
        parts = load(census.parts + start)
        kept = filled(parts, size)
        for rank in range(RANKS):
            sizes = narrow16(load(census.largest + (start * RANKS + rank * LANES)) >> 16)
            kept = kept - (maximum(sizes, capacity) - capacity)
        kept = narrow16(minimum(widen32(kept), widen32(parts) * capacity))
        store(census.excess + start, filled(parts, size) - kept)
        most = max(most, greatest(kept))
    return most


@kernel
def take_census(s: Search, view: View, part: Part, splits: int) -> Census:
    """Count the parts, and bound the position and each guess."""
    census, size, width = _claim_census(s, 1), part.size, view.width + LANES
    census.parts, census.excess = claim_u16s(s, width), claim_u16s(s, width)
    census.spread, census.largest = claim_i32s(s, width), claim_i32s(s, width * RANKS)
    census.known, census.bound = claim_i64s(s, width), claim_i64s(s, width)
    census.lightest, census.capacity, census.floor = least_losses(s, view, part), size, 0
    offsets = row_offsets(s, view, part)
    for start in range(0, view.width, LANES):
        if cut_short(s):
            return census
        _count_block(s, view, census, start, offsets, size)
    capacity = 1 if s.pruning & CAPACITY and splits > 0 else size
    most = _divide(view, census, size, capacity)
    while splits > 1 and most > capacity:
        capacity, splits = most, splits - 1
        most = _divide(view, census, size, capacity)
    census.capacity, census.floor = capacity, census.lightest[size - most]
    for column in range(view.width):
        census.known[column], census.bound[column] = 0, census.lightest[census.excess[column]]
    return census
