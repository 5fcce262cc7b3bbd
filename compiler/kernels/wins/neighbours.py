"""Bound a set by the sets like it that have been scanned already.

If no guess divides a set T into more than k parts, none divides a set X into more than k, and one more for
each member of X that is outside T. The parts that similar guesses make overlap a great deal, and comparing X
with a thousand sets costs far less than scanning it.
"""

from guesstree.compiler.kernels.wins.state import Part, Search, View
from guesstree.compiler.lang.lanes import LANES, add_saturating, filled, greatest, load, maximum
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import Cells, Record, claim_cells, claimer, clear

_BLOCKS = 32  # of 64 sets each; after these, the oldest are replaced


class Neighbours(Record):
    """Each block has a row of lanes for each row of the view, 1 where the set holds it, and then one of k."""

    cells: Cells
    rows: int
    count: int


_claim_neighbours = claimer(Neighbours)


@inlined
def neighbours_bytes(s: Search, view: View) -> int:
    return _BLOCKS * (view.rows + 1) * LANES * s.cell_bytes


@inlined
def new_neighbours(s: Search, view: View) -> Neighbours:
    known = _claim_neighbours(s, 1)
    known.cells, known.rows, known.count = claim_cells(s, _BLOCKS * (view.rows + 1) * LANES), view.rows, 0
    return known


@inlined
def add_neighbour(known: Neighbours, part: Part, most_parts: int) -> None:
    """Keep a set, and the most parts that a guess makes of it. That must fit a byte."""
    block, lane = known.cells + known.count // LANES % _BLOCKS * (known.rows + 1) * LANES, known.count % LANES
    if lane == 0:
        clear(block, (known.rows + 1) * LANES)
    for i in range(part.size):
        block[part.members[i] * LANES + lane] = 1
    block[known.rows * LANES + lane] = most_parts
    known.count += 1


@kernel
def parts_at_most(known: Neighbours, part: Part) -> int:
    """A limit on the parts that any guess makes of a set."""
    excess, members = filled(known.cells, 0), part.members
    for index in range(min((known.count + LANES - 1) // LANES, _BLOCKS)):
        block, shared = known.cells + index * (known.rows + 1) * LANES, filled(known.cells, 0)
        for i in range(part.size):
            shared = add_saturating(shared, load(block + members[i] * LANES))
        most = load(block + known.rows * LANES)
        excess = maximum(excess, maximum(shared, most) - most)
    return part.size - greatest(excess)
