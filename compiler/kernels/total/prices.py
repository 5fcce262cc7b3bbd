"""Bound each part by its own weights and ceilings, with the forks of `forks.py` at their true price.

Take any tree for a part of n candidates. After d guesses they lie in G[d] groups, of which x[d] are forks,
so that G[d] - x[d] are finished. G[d] is at most c[d], the least of n, the capacity and the reply's ceiling.

*Forks.* A fork with k parts adds k - 1 groups. If none has more, then x[d] >= (G[d+1] - G[d]) / (k - 1). But
suppose that all except b of the replies have a ceiling of at most k' < k for one guess. A fork lies in a cell
of each reply above it, so one with more than k' parts is reached by those b replies alone, and at most b ** d
forks are. Hence x[d] >= (G[d+1] - G[d] - (k - k') * b ** d) / q, where q is k' - 1. Without such a k', it is
taken to be k. Where the right side is negative at G = c, the plain x[d] >= 0 takes its place.

*Prices.* For any price p[d] >= 0, the weight that is unfinished after d guesses is at least the sum over all
candidates of min(weight, p[d]), less p[d] * (G[d] - x[d]). Put in the bound on x[d], and add that up for d
from 1 to some last depth, at which the price is the lightest weight and x[d] >= 0 is used. This sum is linear
in G. One more of G[d] takes at least p[d] from its own term, and adds at most p[d-1] / q to the term before.
So if no price is over q times the next, the sum is least at G = c, and that is the bound. Its last term is
not negative, and is left out. The best price is the weight of the heaviest that is unfinished at G = c.

If the secret must be played, a fork can finish a candidate by guessing it, so only x[d] >= 0 is used. Each of
the G[d] groups has at most one candidate finished by guess d + 1, so the same sum counts the weight that is
unfinished one guess later. A mode, a cap or withheld words only take trees away.
"""

from guesstree.compiler.kernels.common.thread import stopped
from guesstree.compiler.kernels.common.views import row_offsets
from guesstree.compiler.kernels.total.ceilings import ceiling
from guesstree.compiler.kernels.total.census import count_by_reply
from guesstree.compiler.kernels.total.layers import weight_of
from guesstree.compiler.kernels.total.positions import is_beamed
from guesstree.compiler.kernels.total.state import PRICES, Layer, Node, Position, Search, claim_layers
from guesstree.compiler.lang.lanes import (
    LANES,
    Lanes,
    filled,
    greatest,
    load,
    maximum,
    minimum,
    narrow16,
    store,
    widen32,
)
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I32s, Record, U16s, claim_i32s, claim_u16s, claimer

_MOST_LEVELS = 24
_MOST_LAYERS = 7  # for 64 guesses at once, which takes a layer for each different weight
_MOST_WEIGHT = 1 << 44  # so that no sum overflows
_MOST_IN_LANES = 0xFFFF
_MEMBER_WORK = 10


class Limits(Record):
    """What holds for every tree below a node."""

    last: int  # the last depth
    groups: I32s  # the capacity for each depth
    narrow: int  # k'
    wide: I32s  # b ** d for each depth, or the node's size if that is less


claim_limits = claimer(Limits)


@inlined
def has_prices(s: Search, node: Node) -> bool:
    """Whether the bound pays. Without ceilings it differs from the others only by the weights of forks."""
    differs = s.ceiling_levels != 0 or not (s.final or s.even)
    suits = s.few_replies != 0 and s.own_columns != 0 and 0 < node.weight < _MOST_WEIGHT
    return differs and suits and s.pruning & PRICES != 0 and not is_beamed(s, node.position)


@kernel
def _find_limits(s: Search, node: Node) -> Limits:
    limits, size, most_parts = claim_limits(s, 1), node.position.size, max(node.capacity[1], 2)
    narrow = wide_replies = 0
    for reply in range(s.replies):
        parts = ceiling(s, reply, 1)
        wide_replies += parts >= most_parts
        narrow = max(narrow, parts if parts < most_parts else 0)
    limits.narrow = narrow if narrow > max(wide_replies, 1) else most_parts  # else the wide are not few
    groups = limits.groups = claim_i32s(s, _MOST_LEVELS + 1)
    wide = limits.wide = claim_i32s(s, _MOST_LEVELS + 1)
    groups[0], wide[0], last = 1, 1, 0
    while groups[last] < size and last < _MOST_LEVELS:
        last += 1
        groups[last] = min(node.capacity[last] if last < node.levels else groups[last - 1] * most_parts, size)
        wide[last] = min(wide[last - 1] * wide_replies, size)
    limits.last = last
    return limits


@inlined
def _groups(s: Search, limits: Limits, reply: int, depth: int) -> int:
    return min(limits.groups[depth], ceiling(s, reply, depth))


@inlined
def _divisor(s: Search, limits: Limits, reply: int) -> int:
    return max(min(_groups(s, limits, reply, 1), limits.narrow), 2) - 1


@inlined
def _spare(s: Search, limits: Limits, reply: int, depth: int) -> int:
    """The new groups at a depth that need no fork of their own."""
    beyond = max(_groups(s, limits, reply, 1) - limits.narrow, 0)
    return _MOST_IN_LANES if s.final else min(beyond * limits.wide[depth], _MOST_IN_LANES)


@inlined
def price_part(s: Search, limits: Limits, part: Position, reply: int) -> int:
    """The bound for a part of two or more. Counts are in units of 1 / q, until the end."""
    size, q, total = part.size, _divisor(s, limits, reply), 0
    price = weight_of(s, part, size - 1)
    dear, cheap = size, 0  # how many members weigh more than the price, and what the others weigh
    for depth in range(limits.last - 1, 0, -1):
        groups = min(_groups(s, limits, reply, depth), size)
        new = min(_groups(s, limits, reply, depth + 1), size) - groups
        finished = max(q * groups - max(new - _spare(s, limits, reply, depth), 0), 0)
        price = max(price, min(q * price, weight_of(s, part, min(finished // q, size - 1))))
        while dear and weight_of(s, part, dear - 1) <= price:
            dear, cheap = dear - 1, cheap + weight_of(s, part, dear - 1)
        total += q * (cheap + dear * price) - price * finished
    weight = cheap
    for member in range(dear):
        weight += weight_of(s, part, member)
    # All take the first guess. If the secret must be played, all but one take one more.
    return weight + s.final * (weight - weight_of(s, part, 0)) + max(total + q - 1, 0) // q


@kernel
def price_node(s: Search, node: Node, column: int) -> int:
    """Raise the bounds of the parts that a guess has just made, and return what that adds to their sum."""
    top, view, added = s.top, node.position.table, 0
    limits = _find_limits(s, node)
    for i in range(node.part_count):
        part = node.parts + i
        bound = price_part(s, limits, part, view.cells[part.members[0] * view.stride + column])
        added, part.bound = added + max(bound - part.bound, 0), max(bound, part.bound)
    s.work += _MEMBER_WORK * node.position.size
    s.top = top
    return added


@inlined
def _less(a: Lanes, b: Lanes | int) -> Lanes:
    """The difference, or 0 where that would be negative."""
    return maximum(a, b) - b


@inlined
def _price_parts(s: Search, limits: Limits, layers: Layer, count: int, sizes: U16s, reply: int) -> Lanes:
    """As `price_part`, for one reply to 64 guesses. `sizes` counts it in each layer, the largest first."""
    size, q, step = load(sizes), _divisor(s, limits, reply), (s.replies + 3) * LANES
    total, price, largest = filled(size, 0), filled(size, layers.weight), greatest(size)
    for depth in range(limits.last - 1, 0, -1):
        if _groups(s, limits, reply, depth) < largest:
            groups = minimum(size, _groups(s, limits, reply, depth))
            new = _less(minimum(size, _groups(s, limits, reply, depth + 1)), groups)
            finished = _less(groups * q, _less(new, _spare(s, limits, reply, depth)))
            allowed, price = price * q, filled(size, layers.weight)
            total = total + _less(size * q, finished) * price
            for i in range(1, count):
                unfinished = _less(load(sizes + i * step) * q, finished)
                rise = minimum(allowed - price, (layers + i).weight) * minimum(unfinished, 1)
                total, price = total + unfinished * rise, price + rise
        else:
            price = filled(size, layers.weight)
    weight = filled(size, 0)
    for i in range(count):
        weight = weight + load(sizes + i * step) * (layers + i).weight
    divided = (widen32(total) * ((1 << 16) // q) + _MOST_IN_LANES) >> 16  # never above total / q, rounded up
    return narrow16(divided) + weight * minimum(_less(size, 1), 1)


@inlined
def _cut_at_each_weight(s: Search, position: Position, layers: Layer) -> int:
    """Fill in the layers, the largest first, and return their number. That is 0 if they are too many."""
    count = below = 0
    for member in range(position.size - 1, -1, -1):
        weight = weight_of(s, position, member)
        if weight > below:
            if count == _MOST_LAYERS:
                return 0
            (layers + count).size, (layers + count).weight = member + 1, weight - below
            count, below = count + 1, weight
    return count


@kernel
def count_price_losses(s: Search, node: Node) -> None:
    """After a scan, fill `node.loss` with the bounds of each guess's parts, if they fit 16 bits."""
    position, view, most_parts = node.position, node.position.table, node.capacity[1]
    fits = node.weight * most_parts * node.levels < _MOST_IN_LANES
    if s.final or not fits or most_parts == position.size:
        return
    loss, top, step = claim_u16s(s, view.width + LANES), s.top, (s.replies + 3) * LANES
    layers = claim_layers(s, _MOST_LAYERS)
    count = _cut_at_each_weight(s, position, layers)
    limits, offsets, sizes = (
        _find_limits(s, node),
        row_offsets(s, view, position),
        claim_u16s(s, count * step),
    )
    limits.last = min(limits.last, node.levels - 1)
    for column in range(0, view.width if count else 0, LANES):
        start = 0
        for i in range(count - 1, -1, -1):
            here, added = sizes + i * step, 1 if stopped(s) else (layers + i).size - start
            count_by_reply(s, view.cells + column, offsets + start, added, view.guess, 1, here)
            for at in range(0, s.replies * LANES if start else 0, LANES):
                store(here + at, load(here + at) + load(here + (step + at)))
            start = (layers + i).size
        total = filled(sizes, 0)
        for reply in range(s.replies):
            total = total + _price_parts(s, limits, layers, count, sizes + reply * LANES, reply)
        store(loss + column, total)
    node.loss, node.loss_base, node.loss_unit = loss, node.weight, min(count, 1)
    s.work += (view.width // LANES + 1) * s.replies * (position.size + 8 * count * limits.last)
    s.top = top
