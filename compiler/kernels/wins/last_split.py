"""Bound 64 guesses at once, where one split is left.

Under `guess` the heaviest member of each part is then found, and under `identify` those that are alone. With
equal weights a guess's loss follows from its *collisions*: the candidates less the parts. With unequal
weights it is counted pair by pair, in weights that are rounded down to fit a lane.
"""

from guesstree.compiler.kernels.common.pairwise import collide_pairwise
from guesstree.compiler.kernels.wins.census import count_sizes
from guesstree.compiler.kernels.wins.state import Search, View
from guesstree.compiler.lang.lanes import (
    LANES,
    Lanes,
    add_where_equal,
    count_bits,
    filled,
    greatest,
    load,
    minimum,
    narrow16,
    store,
    where_below,
    widen32,
)
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import Cells, I32s, I64s

_MOST_MARKS = 32  # the bits of the widest lane


@kernel
def collisions(
    s: Search, view: View, start: int, offsets: I64s, size: int, seen: Cells, enough: int
) -> Lanes:
    """Each guess's collisions. If all have `enough`, they may be given too few, but no fewer than that."""
    cells, replies, zero = view.cells + start, greatest(load(view.replies + start)), filled(s.lane_tally, 0)
    if size - replies >= enough:
        return zero + enough
    if replies <= min(s.few_replies * 2, _MOST_MARKS):
        marks = widen32(zero)
        for i in range(size):
            marks = marks | widen32(zero + 1) << widen32(load(cells + offsets[i]))
        return zero + size - narrow16(count_bits(marks))
    if size <= s.pairwise_limit:
        return collide_pairwise(cells, offsets, size, seen, enough)
    count_sizes(s, cells, offsets, size, replies)
    count = zero + size
    for reply in range(replies):
        count = count - minimum(load(s.lane_tally + reply * LANES), 1)
        store(s.lane_tally + reply * LANES, zero)
    return count


@kernel
def rough_losses(s: Search, cells: Cells, offsets: I64s, size: int, weights: I32s, enough: int) -> Lanes:
    """Each guess's loss in these weights, which fall. As above, it stops once all have `enough`."""
    losses = filled(s.lane_tally, 0)
    for i in range(size):
        row, apart = load(cells + offsets[i]), filled(cells, 1)
        for j in range(i):
            apart = minimum(apart, row ^ load(cells + offsets[j]))
        for j in range(size if s.final else i + 1, size):
            apart = minimum(apart, row ^ load(cells + offsets[j]))
        losses = add_where_equal(losses, weights[i], apart, 0)
        if not where_below(losses, enough):
            break
    return losses


@inlined
def hopeless_excess(lightest: I64s, size: int, loss: int) -> int:
    """The fewest collisions that lose this much."""
    while size > 0 and lightest[size - 1] >= loss:
        size -= 1
    return size
