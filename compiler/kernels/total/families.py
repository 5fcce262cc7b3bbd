"""Families: answers that differ in one letter only, such as bills, fills and hills.

A guess tests only a few of a family's letters, so a family is what most often breaks a tight cap, and it is
far quicker to solve than the position around it. A tree for a position serves each subset of its candidates,
with the same legal guesses. So if its largest family cannot be finished in the guesses left, neither can it.
"""

from guesstree.compiler.kernels.total.positions import make_subset, set_key
from guesstree.compiler.kernels.total.state import Position, Search, claim_positions
from guesstree.compiler.lang.linking import inlined
from guesstree.compiler.lang.memory import claim_i32s


@inlined
def largest_family(s: Search, position: Position) -> Position:
    """The candidates in the family that has most of them. The position's constraints must be on the stack."""
    view, members, length, sizes = position.table, position.members, s.length, s.family_size
    largest = 0  # a family's size in the high half, and its id in the low
    for member in range(position.size):
        families = s.families + view.answer[members[member]] * length
        for place in range(length):
            sizes[families[place]] += 1
            largest = max(largest, sizes[families[place]] << 32 | families[place])
    family, chosen, count = claim_positions(s, 1), claim_i32s(s, position.size + 1), 0
    for member in range(position.size):
        families = s.families + view.answer[members[member]] * length
        chosen[count] = members[member]
        for place in range(length):
            sizes[families[place]] = 0
            count += families[place] == largest & 0xFFFFFFFF
    make_subset(s, family, position, chosen, count, False)
    set_key(s, family)
    return family
