"""Divide a position by a guess, and weigh the parts."""

from guesstree.compiler.kernels.common.heap import sift
from guesstree.compiler.kernels.wins.state import Part, Search, View
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I32s, I64s, claim_i32s, claim_i64s, claimer

claim_parts = claimer(Part)
SPLIT_BYTES = Part.size_in_bytes // 2 + 24  # what `split` and its caller claim for each member


@inlined
def new_part(s: Search, members: I32s, size: int) -> Part:
    part = claim_parts(s, 1)
    part.members, part.size, part.loss, part.exact = members, size, 0, 0
    return part


@inlined
def weight_of(s: Search, view: View, part: Part, start: int) -> int:
    """The weight of the members from this one on, which are the lightest."""
    if s.even:
        return (part.size - start) * s.weight[0]
    weight = 0
    for i in range(start, part.size):
        weight += s.weight[view.answer[part.members[i]]]
    return weight


@inlined
def least_loss(s: Search, view: View, part: Part, capacity: int) -> int:
    """What a position loses at least, if it can be divided into no more sets than this.

    Each set yields at most one win. Under `identify`, a set of several yields none.
    """
    return weight_of(s, view, part, capacity - 1 + s.final) if part.size > capacity else 0


@inlined
def least_losses(s: Search, view: View, part: Part) -> I64s:
    """`least_loss` for each number of members beyond the capacity."""
    size, lightest = part.size, claim_i64s(s, part.size + 1)
    weight = 0 if s.final else s.weight[view.answer[part.members[size - 1]]]
    lightest[0] = 0
    for excess in range(1, size):
        weight += s.weight[view.answer[part.members[size - excess - 1 + s.final]]]
        lightest[excess] = weight
    return lightest


@kernel
def split(s: Search, view: View, whole: Part, column: int, parts: Part) -> int:
    """Write the parts of two or more, largest first, and return their number. Their members stay claimed."""
    size, members, cells, tally = whole.size, whole.members, view.cells + column, s.tally
    placed = claim_i32s(s, size + 1)
    top, replies, heap, count = s.top, claim_i32s(s, size), claim_i64s(s, size // 2 + 2), 0
    for i in range(size):
        reply = cells[members[i] * view.stride]
        replies[i], heap[count] = reply, reply
        tally[reply] += 1
        count += tally[reply] == 2
    for i in range(count):
        heap[i] |= size - tally[heap[i]] << 32
    for i in range(size):
        tally[replies[i]] = 0
    for slot in range(count // 2 - 1, -1, -1):
        sift(heap, count, slot, heap[slot])
    start = 1  # single members all land on the place before this
    for i in range(count):
        part = parts + i
        part.members, part.size, part.loss, part.exact = placed + start, size - (heap[0] >> 32), 0, 0
        tally[heap[0] & 0xFFFF], start = start, start + part.size
        sift(heap, count - i - 1, 0, heap[count - i - 1])
    for i in range(size):
        place = tally[replies[i]]
        placed[place], tally[replies[i]] = members[i], place + (place != 0)
    for i in range(size):
        tally[replies[i]] = 0
    s.top, s.work = top, s.work + 100 + 20 * size + 60 * count
    return count
