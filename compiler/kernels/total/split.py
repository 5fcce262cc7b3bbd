"""Split a node's candidates by their replies to one guess."""

from guesstree.compiler.kernels.total.huffman import code_cost, has_codes
from guesstree.compiler.kernels.total.legal import constrain
from guesstree.compiler.kernels.total.positions import make_subset
from guesstree.compiler.kernels.total.prices import has_prices, price_node
from guesstree.compiler.kernels.total.state import (
    INFINITE,
    NORMAL,
    Node,
    Position,
    Search,
    claim_positions,
)
from guesstree.compiler.kernels.total.withheld import may_name
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import claim_i32s, claim_i64s

_SPLIT_WORK = 20  # `Search.work` for each candidate in a split
_LARGEST_PART_WORK = 8  # and in finding the largest part alone


@inlined
def enter(s: Search, node: Node, column: int, part: Position) -> None:
    """Put a part's constraints on the stack."""
    if s.mode != NORMAL:
        guess, answer = node.position.table.guess[column], part.table.answer[part.members[0]]
        part.constraints = constrain(s, node.position.constraints, guess, answer)


@kernel
def split(s: Search, node: Node, column: int, cutoff: int) -> int:
    """Fill `node.parts`, and return a lower bound on the guess's cost. At or over the cutoff, stop early.

    Parts of one member are settled here, and so are those of two where the heavier may be guessed. For the
    rest, the bound of each is from `node.charge`, from Huffman's code, or from `prices.py`.

    A guess that leaves all candidates together is never needed, and gets INFINITE.
    """
    position, sizes = node.position, s.part_size
    view, members, size, left = position.table, position.members, position.size, position.left - 1
    cells, stride, weight, answer, charge = (
        view.cells + column,
        view.stride,
        s.weight,
        view.answer,
        node.charge,
    )
    placed = node.sorted_members = claim_i32s(s, size)
    replies, count = claim_i32s(s, size), 0
    firsts = claim_i32s(s, size + 1)  # the heaviest member of each part
    s.nodes += 1
    s.work += _SPLIT_WORK * size

    total, largest = node.weight, 0
    for member in range(size):
        row = members[member]
        reply = replies[member] = cells[row * stride]
        rank = sizes[reply]
        sizes[reply], firsts[count] = rank + 1, member
        count += rank == 0
        largest = max(largest, rank)
        if row != column or not s.final:
            total += weight[answer[row]] * charge[rank]
    if (count == 1 and not node.forced) or (node.depth[largest] > left and (largest or s.final)):
        total = INFINITE
    elif not s.final:  # a part of one member is finished, so take back what it was charged
        for member in range(size):
            total -= weight[answer[members[member]]] if sizes[replies[member]] == 1 else 0
    if total >= cutoff:
        for i in range(count):
            sizes[replies[firsts[i]]] = 0
        return total

    # Lay out the parts: the large from the front by falling size, the small from the back.
    # An entry of `large` holds a size above a reply, and `sizes` now turns into each part's next place.
    large, large_count, back = claim_i64s(s, count), 0, size
    for i in range(count):
        reply = replies[firsts[i]]
        if sizes[reply] - may_name(s, view, members[firsts[i]]) < 2:
            back -= sizes[reply]
            sizes[reply] = back
        else:
            entry, slot = sizes[reply] << 32 | reply, large_count
            while slot and large[slot - 1] < entry:
                large[slot], slot = large[slot - 1], slot - 1
            large[slot] = entry
            large_count += 1
    node.parts, node.part_count, front = claim_positions(s, large_count), large_count, 0
    for i in range(large_count):
        part = node.parts + i
        make_subset(s, part, position, placed + front, large[i] >> 32, True)
        sizes[large[i] & 0xFFFFFFFF] = front
        front += part.size
    for member in range(size):
        placed[sizes[replies[member]]] = members[member]
        sizes[replies[member]] += 1
    for i in range(count):
        sizes[replies[firsts[i]]] = 0

    for i in range(large_count):
        part, bound = node.parts + i, 0
        for rank in range(part.size):
            bound += weight[answer[part.members[rank]]] * charge[rank]
        part.bound = bound
        if has_codes(s) and part.size > 2:
            part.bound = max(bound, code_cost(s, part, max(node.capacity[1], 2)))
            total += part.bound - bound
            if total >= cutoff:
                return total
    return total + price_node(s, node, column) if has_prices(s, node) else total


@inlined
def largest_part(s: Search, node: Node, column: int) -> Position:
    """A guess's largest part alone, with no key and no bound yet. That is far cheaper than all of them."""
    position, sizes = node.position, s.part_size
    view, members, size = position.table, position.members, position.size
    cells, stride, replies, largest = view.cells + column, view.stride, claim_i32s(s, size), 0
    for member in range(size):
        reply = replies[member] = cells[members[member] * stride]
        sizes[reply] += 1
        largest = max(largest, sizes[reply] << 16 | reply)  # the size decides, and the reply comes along
    part, placed, count = claim_positions(s, 1), claim_i32s(s, size + 1), 0
    for member in range(size):
        sizes[replies[member]], placed[count] = 0, members[member]
        count += replies[member] == largest & 0xFFFF
    make_subset(s, part, position, placed, count, True)
    s.work += _LARGEST_PART_WORK * size
    return part
