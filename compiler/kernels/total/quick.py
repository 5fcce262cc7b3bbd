"""A fair guess at little cost, for a tree to fall back on. It needs no recursion, and seldom a scan."""

from guesstree.compiler.kernels.total.moves import next_move
from guesstree.compiler.kernels.total.search import expand
from guesstree.compiler.kernels.total.state import INFINITE, NO_GUESS, Position, Search
from guesstree.compiler.kernels.total.withheld import may_name
from guesstree.compiler.lang.linking import inlined

_TRIED = 16  # candidates, which come heaviest and most promising first


@inlined
def _pairs_left(s: Search, position: Position, column: int) -> int:
    """How many pairs of candidates the guess leaves together."""
    cells, stride, pairs = position.table.cells + column, position.table.stride, 0
    for member in range(position.size):
        reply = cells[position.members[member] * stride]
        pairs += s.part_size[reply]
        s.part_size[reply] += 1
    for member in range(position.size):
        s.part_size[cells[position.members[member] * stride]] = 0
    return pairs


@inlined
def quick_guess(s: Search, position: Position) -> int:
    """The best of a few candidates. If none may be named, the first guess in the usual order.

    It is NO_GUESS if no guess that may be played splits the candidates.
    """
    view, members, top = position.table, position.members, s.top
    fewest, guess, tried = INFINITE, NO_GUESS, 0
    for member in range(position.size):
        if tried < _TRIED and may_name(s, view, members[member]):
            pairs, tried = _pairs_left(s, position, members[member]), tried + 1
            if pairs < fewest:
                fewest, guess = pairs, view.guess[members[member]]
    if guess == NO_GUESS:
        node, size = expand(s, position, INFINITE, False), position.size
        column = next_move(s, node, INFINITE, False)
        while column != NO_GUESS and _pairs_left(s, position, column) == size * (size - 1) // 2:
            column = next_move(s, node, INFINITE, False)
        guess = NO_GUESS if column == NO_GUESS else position.table.guess[column]
    position.table, position.members, s.top = view, members, top
    return guess
