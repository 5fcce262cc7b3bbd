"""Lower the ceilings of `ceilings.py`, by a search of each cell.

With j guesses left, a position *misses* the candidates that the best of its trees does not single out. That
is the least, over all guesses, of what their parts miss with j - 1 left, so it is found by branch and bound
as a cost is. The first bounds come from the capacities of `census.py`. Every word counts as legal and
weights play no role, so the result holds in every mode.

A cell's size, less any lower bound on what it misses, is at least what can be singled out in it. So a cell is
searched only until it falls one below the old ceiling, and the new ceiling is the greatest over all the
cells. Every value that a ceiling ever has is true, so threads may lower them while others read them.
"""

from guesstree.compiler.kernels.common.thread import cut_short
from guesstree.compiler.kernels.total.bounds import open_node
from guesstree.compiler.kernels.total.ceilings import ceiling
from guesstree.compiler.kernels.total.census import count_reach
from guesstree.compiler.kernels.total.memo import recall, remember
from guesstree.compiler.kernels.total.positions import make_subset, set_key
from guesstree.compiler.kernels.total.room import may_go_on
from guesstree.compiler.kernels.total.state import (
    CEILING_LEVELS,
    EXACT,
    FLOOR,
    SCANNED,
    Node,
    Position,
    Search,
    claim_positions,
)
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import claim_i32s, claim_zeros

_MOST_MEMBERS = 256  # A reply with a larger cell is not rare, and keeps the ceilings that it has.
_SALT = 0x510E527FADE682D1  # Any large number. It keeps these results apart from costs.


@kernel
def _part_of(s: Search, position: Position, column: int, reply: int) -> Position:
    view, members, count = position.table, position.members, 0
    part, placed = claim_positions(s, 1), claim_i32s(s, position.size + 1)
    for member in range(position.size):
        placed[count] = members[member]
        count += view.cells[members[member] * view.stride + column] == reply
    make_subset(s, part, position, placed, count, True)
    part.table = view  # with the withheld words too
    return part


@inlined
def _missed_after(s: Search, node: Node, column: int, cutoff: int) -> int:
    """What the parts of one guess miss, if that is below the cutoff; else a lower bound no less than it."""
    position, view, top = node.position, node.position.table, s.top
    later, total = position.left - s.final - 1, 0
    sizes, missed = claim_zeros(s, s.replies), claim_i32s(s, s.replies)
    for member in range(position.size):
        sizes[view.cells[position.members[member] * view.stride + column]] += 1
    for reply in range(s.replies):
        missed[reply] = max(sizes[reply] - min(node.capacity[later], ceiling(s, reply, later)), 0)
        total += missed[reply]
    for is_deep in range(2):
        for reply in range(s.replies):
            if total < cutoff and sizes[reply] > later + 1:  # each guess singles out one more at least
                below, others = s.top, total - missed[reply]
                part = _part_of(s, position, column, reply)
                missed[reply] = max(missed[reply], _missed(s, part, (cutoff - others) * is_deep))
                total, s.top = others + missed[reply], below
    s.top = top
    return total


@kernel
def _missed(s: Search, position: Position, cutoff: int) -> int:
    """What a position misses, if that is below the cutoff; else a lower bound, from a scan at least."""
    top, limit, splits = s.top, s.limit, position.left - s.final
    set_key(s, position)
    position.key0, position.key1 = position.key0 + _SALT, position.key1 + _SALT
    recall(s, position)
    is_open = position.known == FLOOR or (position.known != EXACT and position.bound < cutoff)
    if is_open and may_go_on(s, position):
        node = open_node(s, position)
        count_reach(s, node, False)
        for level in range(node.levels, splits + 1):
            node.capacity[level] = position.size
        position.bound = max(position.bound, position.size - node.capacity[splits])
        position.known = EXACT if splits == 1 else SCANNED
        if position.bound < cutoff and splits > 1:
            least = position.size
            for column in range(position.table.width):
                if least > position.bound:
                    least = min(least, _missed_after(s, node, column, min(least, cutoff)))
            position.bound, position.known = max(position.bound, least), EXACT if least < cutoff else SCANNED
        if not cut_short(s):
            remember(s, position)
    s.top, s.limit = top, limit
    return position.bound


@kernel
def lower_ceiling(s: Search, everyone: Position, reply: int) -> int:
    """Try to lower a reply's ceiling for the splits that the position has left, and return the ceiling."""
    top, level, most = s.top, everyone.left - s.final, 0
    before, everyone.left = ceiling(s, reply, level), everyone.left + 1
    for column in range(everyone.table.width):
        if most >= before or cut_short(s):
            break
        cell = _part_of(s, everyone, column, reply)
        if cell.size > _MOST_MEMBERS:
            most = before
        elif cell.size > max(most, level + 1):
            most = max(most, cell.size - _missed(s, cell, cell.size - before + 1))
        else:
            most = max(most, cell.size)
        s.top = top
    for fewer in range(0 if cut_short(s) else level + 1):  # Fewer guesses single out no more.
        s.ceilings[reply * CEILING_LEVELS + fewer] = min(ceiling(s, reply, fewer), most)
    return ceiling(s, reply, level)
