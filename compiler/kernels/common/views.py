"""Some rows and columns of the reply table, and what the kernels for trees ask of them alike.

A withheld word may be played if it is a candidate, and no other legal guess tells the candidates apart.
"""

from guesstree.compiler.kernels.common.game import TreeThread
from guesstree.compiler.lang.lanes import LANES, load, load_bits, where_equal
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import Cells, I32s, I64s, Record, claim_i64s
from guesstree.compiler.lang.native import lowest_bit


class Grid(Record):
    """A reply table for some candidates (rows) and the guesses still worth a look (columns).

    With own columns, column i is the word of row i. Columns past `width` are zero, up to a multiple of 64.
    """

    cells: Cells
    stride: int
    rows: int
    width: int
    is_root: int  # 1 for the whole table
    guess: I32s  # the guess id of each column
    answer: I32s  # the answer id of each row


class Candidates(Record):
    members: I32s  # rows of a view, rising, and so the heaviest first
    size: int
    key0: int  # these stand for all that the cost depends on
    key1: int


@inlined
def row_offsets(s: TreeThread, view: Grid, part: Candidates) -> I64s:
    """Where each candidate's row starts. The first is repeated at the end, for loops that take four."""
    offsets = claim_i64s(s, part.size + 3)
    for i in range(part.size + 3):
        offsets[i] = part.members[i if i < part.size else 0] * view.stride
    return offsets


@inlined
def tells(view: Grid, part: Candidates, column: int) -> bool:
    """Whether a guess tells any candidates apart."""
    cells, members, i = view.cells + column, part.members, 1
    while i < part.size and cells[members[i] * view.stride] == cells[members[0] * view.stride]:
        i += 1
    return i < part.size


@inlined
def is_withheld(s: TreeThread, view: Grid, column: int) -> bool:
    return s.withholds != 0 and s.withheld[view.guess[column]] != 0


@kernel
def is_last_resort(s: TreeThread, view: Grid, part: Candidates) -> bool:
    """Whether words are withheld, and no other guess of the view tells the candidates apart."""
    for start in range(0, view.width if s.withholds else 0, LANES):
        first, alike = load(view.cells + (part.members[0] * view.stride + start)), -1
        for i in range(1, part.size):
            alike &= where_equal(load(view.cells + (part.members[i] * view.stride + start)), first)
        splitting = ~alike  # the columns past the view's width are all zero, so they split nothing
        while splitting:
            if not is_withheld(s, view, start + lowest_bit(splitting)):
                return False
            splitting &= splitting - 1
    return s.withholds != 0


@inlined
def any_has_all(kept: I64s, holders: I64s, offsets: I32s, count: int, words: int) -> bool:
    """Whether a kept guess has all of some features, whose bit sets start at these offsets in `holders`."""
    # Three features mostly leave no guess among 512, and the others then need no look.
    a = holders + offsets[0] if count > 0 else kept
    b, c = holders + offsets[1] if count > 1 else kept, holders + offsets[2] if count > 2 else kept
    for start in range(0, words, 8):
        rivals = load_bits(kept + start) & load_bits(a + start) & load_bits(b + start) & load_bits(c + start)
        if where_equal(rivals, 0) != -1:
            for i in range(3, count):
                rivals = rivals & load_bits(holders + (offsets[i] + start))
            if where_equal(rivals, 0) != -1:
                return True
    return False
