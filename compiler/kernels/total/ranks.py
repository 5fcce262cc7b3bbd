"""Bounds for unequal weights at a small position with few replies, from each member's rank in its part.

If j guesses single out at most capacity[j] candidates of a position, they single out no more of any part. At
best those are the part's heaviest. So a member with capacity[j] or more heavier ones in its part is charged
for one more guess, for each such j. Without a final guess, the first of these charges falls on every member
that is not alone. A guess's *loss* is the sum of the weights charged. This is the bound that `split.py` gives
for one guess, here for 64 at once, and it is far above what counting at the lightest weight gives.
"""

from guesstree.compiler.kernels.common.thread import stopped
from guesstree.compiler.kernels.common.views import row_offsets
from guesstree.compiler.kernels.total.layers import weight_of
from guesstree.compiler.kernels.total.positions import is_beamed
from guesstree.compiler.kernels.total.state import RANKS, Node, Search
from guesstree.compiler.lang.lanes import (
    LANES,
    Lanes,
    add_where_equal,
    filled,
    load,
    maximum,
    minimum,
    store,
    widen16,
)
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import Cells, I64s, claim_i32s, claim_u16s

_MOST_MEMBERS = 32  # the time grows as the square of the size
_MOST_LOSS = 60_000  # in units, so that a loss fits 16 bits


@inlined
def has_ranks(s: Search, node: Node) -> bool:
    """Whether a scanned node's losses are worth counting. They are not if a guess singles out everyone."""
    suits = s.even == 0 and s.few_replies != 0 and node.capacity[1] < node.position.size <= _MOST_MEMBERS
    return suits and s.pruning & RANKS != 0 and not is_beamed(s, node.position)


@inlined
def _charges(s: Search, node: Node, cells: Cells, offsets: I64s, member: int) -> Lanes:
    """How many guesses a member is charged for, beyond those that all members take."""
    reply, rank = load(cells + offsets[member]), filled(cells, 0)
    for heavier in range(member):
        rank = add_where_equal(rank, 1, reply, load(cells + offsets[heavier]))
    others = rank
    for lighter in range(member + 1, 0 if s.final else node.position.size):
        others = add_where_equal(others, 1, reply, load(cells + offsets[lighter]))
    charges = minimum(others, 1)
    for level in range(1, node.levels):
        charges = add_where_equal(charges, 1, maximum(rank, node.capacity[level]), rank)
    return widen16(charges)


@kernel
def count_rank_losses(s: Search, node: Node) -> None:
    """Fill `node.loss`. Call it after the scan, whose capacities it uses."""
    position = node.position
    view, size = position.table, position.size
    node.loss = claim_u16s(s, view.width + LANES)
    node.loss_base, node.loss_unit = node.weight * (1 + s.final), node.weight * node.levels // _MOST_LOSS + 1
    top = s.top
    offsets, units = row_offsets(s, position.table, position), claim_i32s(s, size)
    for member in range(size):
        units[member] = weight_of(s, position, member) // node.loss_unit
    for column in range(0, view.width, LANES):
        loss = filled(node.loss, 0)
        for member in range(0 if stopped(s) else size):
            loss = loss + _charges(s, node, view.cells + column, offsets, member) * units[member]
        store(node.loss + column, loss)
    s.work += (view.width // LANES + 1) * size * (size + 16)
    s.top = top
