"""Withheld words, which a tree may play only as a last resort.

A withheld word may be played if it is a candidate, and no other legal guess tells the candidates apart. Scans
count the withheld answers among the guesses all the same. More guesses can only lower a cost, so their bounds
hold. The rule is applied where a guess is chosen: in the queue of moves, and in the shortcuts of `bounds.py`.
Every guess must also tell some candidates apart, or a wasted one could make the other guesses illegal.

Two things that hold elsewhere fail here. A pair cannot be settled by guessing the heavier if that is
withheld, so it is searched like a larger part. And a tree need not serve a subset of its candidates, which
may lack the withheld word that the tree plays. `Search.subsets_cost_less` says whether that can matter.
"""

from guesstree.compiler.kernels.total.state import Position, Search, View
from guesstree.compiler.lang.lanes import LANES, load, where_equal
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.native import lowest_bit


@inlined
def is_withheld(s: Search, view: View, column: int) -> bool:
    return s.withholds != 0 and s.withheld[view.guess[column]] != 0


@inlined
def may_name(s: Search, view: View, row: int) -> bool:
    """Whether the row's own word is a guess that may be played, and that tells it from all the others."""
    return s.own_columns != 0 and not is_withheld(s, view, row)


@inlined
def names_none(s: Search, position: Position) -> bool:
    """Whether no candidate may be named. One that may would tell itself from the others."""
    member = 0
    while member < position.size and not may_name(s, position.table, position.members[member]):
        member += 1
    return member == position.size


@inlined
def is_wasted(s: Search, position: Position, column: int) -> bool:
    """Whether words are withheld, and the guess leaves all candidates together."""
    cells, stride, members = position.table.cells + column, position.table.stride, position.members
    member = 1 if s.withholds else 0
    while 0 < member < position.size and cells[members[member] * stride] == cells[members[0] * stride]:
        member += 1
    return member == position.size


@kernel
def is_last_resort(s: Search, position: Position) -> bool:
    """Whether only withheld words tell the candidates apart. The view must hold just the legal guesses."""
    if not names_none(s, position):
        return False
    view, members = position.table, position.members
    for start in range(0, view.width, LANES):
        first, alike = load(view.cells + (members[0] * view.stride + start)), -1
        for member in range(1, position.size):
            alike &= where_equal(load(view.cells + (members[member] * view.stride + start)), first)
        splitting = ~alike  # the columns past the view's width are all zero, so they split nothing
        while splitting:
            if not is_withheld(s, view, start + lowest_bit(splitting)):
                return False
            splitting &= splitting - 1
    return True
