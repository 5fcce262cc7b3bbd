"""The floors of `checker/floors.py`, 64 guesses at a time. They may be lower than those, but never higher."""

from guesstree.checker.certificate import NO_TREE
from guesstree.compiler.kernels.certify.positions import find
from guesstree.compiler.kernels.certify.state import Node, Position, Prover, claim_nodes
from guesstree.compiler.lang.lanes import (
    LANES,
    add_where_equal,
    filled,
    least,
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
    I64s,
    U16s,
    claim_cells,
    claim_i32s,
    claim_i64s,
    claim_u16s,
    clear,
    prefetch,
)

MOST_FOR_PAIRS = 200  # Up to here, comparing all pairs of members is quicker than counting.


@inlined
def _copy_block(s: Prover, position: Position, start: int, block: Cells) -> None:
    """The members' replies to 64 legal guesses. Columns past the last split nothing."""
    for i in range(position.size):
        row = s.cells + position.members[i] * s.stride
        if position.width == s.width:
            prefetch(row + (start + 2 * LANES))
            store(block + i * LANES, load(row + start))
        else:
            store(block + i * LANES, filled(block, 0))
            legal, replies = position.legal + start, block + i * LANES
            for lane in range(min(position.width - start, LANES)):
                replies[lane] = row[legal[lane]]


@kernel
def _rank(s: Prover, position: Position, ranks: U16s) -> None:
    """Write the ranks block by block: for each 64 columns, a row for each member."""
    size, block, seen = position.size, claim_cells(s, position.size * LANES), claim_u16s(s, s.replies * LANES)
    for start in range(0, position.width, LANES):
        _copy_block(s, position, start, block)
        out = ranks + start * size
        if size <= MOST_FOR_PAIRS:
            for i in range(size):
                replies, rank = load(block + i * LANES), filled(block, 0)
                for other in range(i):
                    rank = add_where_equal(rank, 1, replies, load(block + other * LANES))
                store(out + i * LANES, widen16(rank))
        else:
            clear(seen, s.replies * LANES)
            for row in range(0, size * LANES, LANES):
                for lane in range(LANES):
                    count = seen + (block[row + lane] * LANES + lane)
                    out[row + lane] = count[0]
                    count[0] = out[row + lane] + 1


@inlined
def _add_times(floors: I64s, counts: U16s, weight: int) -> None:
    for lane in range(LANES):
        floors[lane] += weight * counts[lane]


@kernel
def _charge_beyond(s: Prover, node: Node, ranks: U16s, capacity: int, times: int, counts: U16s) -> int:
    """Charge the ranks from `capacity` on so many times, and count them. Returns the least count."""
    size, members, fewest = node.position.size, node.position.members, filled(counts, 0xFFFF)
    layers = claim_i64s(s, size)
    for i in range(capacity, size):
        layers[i] = times * (s.weight[members[i]] - (s.weight[members[i + 1]] if i + 1 < size else 0))
        node.prices[i] += times
    for start in range(0, node.position.width, LANES):
        count, floors, own = filled(counts, 0), node.floors + start, counts + start
        for i in range(capacity, size):
            rank = load(ranks + (start * size + i * LANES))
            count = count + minimum(maximum(rank, capacity - 1) - (capacity - 1), 1)
            if layers[i]:
                store(own, count)
                _add_times(floors, own, layers[i])
        store(own, count)
        fewest = minimum(fewest, count)
    return least(fewest)


@inlined
def _charge_first_guess(s: Prover, node: Node) -> None:
    position, floors = node.position, node.floors
    is_charged = s.must_play * (position.left == 1 or not s.counts_losses)
    floor = node.weight * (is_charged + 1 - s.counts_losses)
    for column in range(position.width):
        floors[column] = floor
    for i in range(position.size):
        node.prices[i], member = is_charged, position.members[i]
        if is_charged:
            floors[find(position.legal, position.width, s.word_of[member])] -= s.weight[member]
    for column in range(position.width if is_charged and position.left == 1 and not s.counts_losses else 0):
        floors[column] = NO_TREE if floors[column] > node.weight else floors[column]


@inlined
def _charge_later_guesses(s: Prover, node: Node, ranks: U16s) -> None:
    position, counts = node.position, claim_u16s(s, node.position.width + LANES)
    capacity, made, floors = 1, 1 + s.must_play, node.floors
    while made <= position.left and capacity < position.size:
        top, times = s.top, int(made == position.left or not s.counts_losses)
        if made == 1 and times:
            _charge_beyond(s, node, ranks, 2, -1, counts)
            times = 2
        reach = position.size - _charge_beyond(s, node, ranks, capacity, times, counts)
        for column in range(position.width if made == position.left and not s.counts_losses else 0):
            floors[column] = NO_TREE if counts[column] else floors[column]
        node.most_parts = reach if capacity == 1 else node.most_parts
        capacity, made, s.top = reach if reach > capacity else position.size, made + 1, top


@inlined
def floor_of(s: Prover, node: Node, column: int) -> int:
    return 0 if s.any_tree and node.floors[column] < NO_TREE else node.floors[column]


@inlined
def _conclude(s: Prover, node: Node, ranks: U16s) -> None:
    """The least floor is the cost if its guess may be played, and leaves only parts that need no search."""
    position, floors, lowest, column = node.position, node.floors, NO_TREE, 0
    for each in range(position.width):
        lowest = min(lowest, floors[each])
    position.scanned = 0 if s.any_tree and lowest < NO_TREE else lowest
    position.bound = max(position.bound, position.scanned)
    if lowest == NO_TREE or position.forced or s.withholds:
        return
    while floors[column] != lowest:
        column += 1
    highest, own = 0, ranks + (column // LANES * LANES * position.size + column % LANES)
    for i in range(position.size):
        highest = max(highest, own[i * LANES])
    position.exact |= highest <= s.must_play and highest < position.size - 1


@kernel
def scan(s: Prover, position: Position, to_expand: bool) -> Node:
    """Find the floors of an entered position that has a guess left, and raise its bound to the least."""
    size, padded, node = position.size, position.width + LANES, claim_nodes(s, 1)
    node.position, node.weight, node.most_parts = position, 0, size
    node.floors, node.prices = claim_i64s(s, padded), claim_i32s(s, size)
    node.last, node.pairs = claim_u16s(s, padded), claim_i32s(s, padded)
    for i in range(size):
        node.weight += s.weight[position.members[i]]
    top, ranks = s.top, claim_u16s(s, size * padded)
    _rank(s, position, ranks)
    _charge_first_guess(s, node)
    _charge_later_guesses(s, node, ranks)
    _conclude(s, node, ranks)
    for start in range(0, position.width if to_expand else 0, LANES):
        pairs = filled(node.pairs, 0)
        for i in range(size):
            pairs = pairs + widen32(load(ranks + (start * size + i * LANES)))
        store(node.pairs + start, pairs)
        store(node.last + start, load(ranks + (start * size + (size - 1) * LANES)))
    s.top = top
    s.scans += 1
    return node
