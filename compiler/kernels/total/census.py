"""Count the members of every part, for 64 guesses at once.

Where replies are few, most guesses make every possible part, and only the sizes tell good from bad.

The sizes give the *reach* of a guess: the most candidates that it and j - 1 more can single out. That is the
sum over its parts of min(size, capacity[j - 1]), where capacity[0] is 1 and capacity[j] is the greatest reach
of any guess. It is sound because capacity cannot grow when candidates or guesses are taken away, so the
position's capacity holds for each of its parts. It assumes nothing about whether a guess can win. A part
with a rare reply may have a lower capacity of its own, from `ceilings.py`.
"""

from guesstree.compiler.kernels.common.thread import stopped
from guesstree.compiler.kernels.common.views import row_offsets
from guesstree.compiler.kernels.total.ceilings import ceiling
from guesstree.compiler.kernels.total.forks import later_forks
from guesstree.compiler.kernels.total.state import HOPELESS, Node, Search
from guesstree.compiler.lang.lanes import (
    LANES,
    Lanes,
    add_saturating,
    add_where_equal,
    filled,
    float_bits,
    greatest,
    load,
    maximum,
    minimum,
    store,
    widen16,
    widen32,
)
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import (
    Cells,
    I32s,
    I64s,
    U16s,
    claim_i32s,
    claim_u16s,
    clear,
    prefetch,
)

_HEAVIEST = 15  # weights are scaled down to this, for ordering only
SCORE_UNIT = 64  # what one candidate adds to `node.score` for each bit still needed to single it out


@inlined
def _add(sizes: U16s, counts: Lanes, fresh: bool) -> None:
    store(sizes, widen16(counts) if fresh else widen16(counts) + load(sizes))


@inlined
def count_by_reply(
    s: Search, cells: Cells, offsets: I64s, size: int, weights: I32s, heaviest: int, sizes: U16s
) -> None:
    """Count four replies in each pass, over so few candidates at a time that the sums fit a byte.

    One or two replies left over need no such pass: the last is what remains of the whole.
    """
    step = 255 // heaviest
    in_fours = (s.replies + 1) // 4 * 4
    for start in range(0, size, step):
        whole = 0
        for i in range(start, min(start + step, size)):
            whole += 1 if heaviest == 1 else weights[i]
        rest = filled(cells, whole)
        for reply in range(0, in_fours, 4):
            a = b = c = d = filled(cells, 0)
            for i in range(start, min(start + step, size)):
                row, weight = load(cells + offsets[i]), 1 if heaviest == 1 else weights[i]
                prefetch(cells + (offsets[i] + 2 * LANES))
                a, b = add_where_equal(a, weight, row, reply), add_where_equal(b, weight, row, reply + 1)
                c, d = add_where_equal(c, weight, row, reply + 2), add_where_equal(d, weight, row, reply + 3)
            _add(sizes + reply * LANES, a, start == 0)
            _add(sizes + (reply + 1) * LANES, b, start == 0)
            _add(sizes + (reply + 2) * LANES, c, start == 0)
            _add(sizes + (reply + 3) * LANES, d, start == 0)
            rest = rest - a - b - c - d
        if s.replies == in_fours + 2:
            a = filled(cells, 0)
            for i in range(start, min(start + step, size)):
                a = add_where_equal(a, 1 if heaviest == 1 else weights[i], load(cells + offsets[i]), in_fours)
            _add(sizes + in_fours * LANES, a, start == 0)
            rest = rest - a
        if s.replies > in_fours:
            _add(sizes + (s.replies - 1) * LANES, rest, start == 0)


@inlined
def _count_by_cell(cells: Cells, offsets: I64s, size: int, replies: int, sizes: U16s) -> None:
    clear(sizes, replies * LANES)
    for i in range(size):
        row = cells + offsets[i]
        prefetch(cells + offsets[min(i + 8, size)])
        for lane in range(LANES):
            sizes[row[lane] * LANES + lane] += 1


@inlined
def _store_spread(spread: I32s, sizes: U16s, replies: int) -> None:
    """The sum of size * log2(size), in integers so that every machine orders guesses alike."""
    total = widen32(filled(sizes, 0))
    for reply in range(replies):
        size = widen32(load(sizes + reply * LANES))
        # A float's exponent, less its bias of 127, and the top ten bits of its mantissa give log2 in 1024ths.
        # That is exact at powers of two and a straight line between them, which a parabola then bends.
        linear = (float_bits(size) >> 13) - (127 << 10)
        fraction = linear & 1023
        total = total + size * (linear + ((fraction * (fraction ^ 1023) * 22) >> 16))
    store(spread, total >> 4)  # from 1024ths to SCORE_UNIT


@inlined
def _reach(sizes: U16s, replies: int, capacity: int) -> Lanes:
    reach = filled(sizes, 0)
    for reply in range(replies):
        reach = reach + minimum(load(sizes + reply * LANES), capacity)
    return reach


@inlined
def collide_counted(
    s: Search, node: Node, column: int, offsets: I64s, sizes: U16s, every_guess: bool
) -> Lanes:
    """With many replies: the collisions, and with `every_guess` the score and the largest part."""
    position = node.position
    _count_by_cell(position.table.cells + column, offsets, position.size, s.replies, sizes)
    if every_guess:
        _store_spread(node.score + column, sizes, s.replies)
        largest = load(sizes)
        for reply in range(1, s.replies):
            largest = maximum(largest, load(sizes + reply * LANES))
        store(node.largest + column, largest)
    return filled(sizes, position.size) - _reach(sizes, s.replies, 1)


@kernel
def count_spread(s: Search, node: Node) -> None:
    """For few replies: fill `node.score` from the weights of the parts."""
    position, top = node.position, s.top
    view, size = position.table, position.size
    offsets, sizes = row_offsets(s, position.table, position), claim_u16s(s, (s.replies + 3) * LANES)
    heaviest, weights = s.weight[view.answer[position.members[0]]], claim_i32s(s, size)
    scaled = 1 if s.even else min(heaviest, _HEAVIEST, 0xFFFF // size)
    for i in range(size):
        weights[i] = (
            1 if s.even else (s.weight[view.answer[position.members[i]]] * scaled - 1) // heaviest + 1
        )
    for column in range(0, view.width, LANES):
        count_by_reply(s, view.cells + column, offsets, 1 if stopped(s) else size, weights, scaled, sizes)
        _store_spread(node.score + column, sizes, s.replies)
    s.work += (view.width // LANES + 1) * s.replies * (size + 24)
    s.top = top


@kernel
def count_reach(s: Search, node: Node, with_spread: bool) -> None:
    """For few replies: fill `node.capacity`, and `node.slack` with how far each reach falls short of it."""
    position, top, replies = node.position, s.top, s.replies
    view, size = position.table, position.size
    offsets = row_offsets(s, position.table, position)
    sizes = claim_u16s(s, (view.width + LANES) * (replies + 3))
    reaches = claim_u16s(s, view.width + LANES)
    for column in range(0, view.width, LANES):
        counted = 1 if stopped(s) else size
        count_by_reply(s, view.cells + column, offsets, counted, view.guess, 1, sizes + column * replies)
        if with_spread:
            _store_spread(node.score + column, sizes + column * replies, replies)
        store(node.slack + column, filled(sizes, 0))

    # Capacity grows with each level, so it reaches the size in that many, unless no guess splits anything.
    level, last = 0, min(position.left - s.final, size)
    while level < last and (level == 0 or (node.capacity[level - 1] < size and not stopped(s))):
        most = filled(sizes, 0)
        for column in range(0, view.width, LANES):
            reach = filled(sizes, 0)
            for reply in range(replies):
                room = min(node.capacity[level], ceiling(s, reply, level))
                reach = reach + minimum(load(sizes + (column * replies + reply * LANES)), room)
            store(reaches + column, reach)
            most = maximum(most, reach)
        level += 1
        node.capacity[level] = greatest(most)
        for column in range(0, view.width, LANES):
            reach = finished = load(reaches + column)
            if level == 1:
                store(node.most_parts + column, reach)
            if level == 1 and not s.final:  # one guess finishes only the parts of one member
                forks = _reach(sizes + column * replies, replies, 2) - reach
                finished = reach - maximum(forks, later_forks(s, node))
            slack = add_saturating(load(node.slack + column), filled(sizes, node.capacity[level]) - finished)
            slack = minimum(slack, HOPELESS - 1)
            if level == last:
                slack = slack | minimum(reach ^ size, 1) * HOPELESS
            store(node.slack + column, slack)
    node.levels = level + 1
    s.work += (view.width // LANES + 1) * replies * (size + 4 * level)
    s.top = top
