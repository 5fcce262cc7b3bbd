"""Huffman's bound, for games in which the secret only has to be identified.

There a tree is a prefix code: each candidate is a leaf, and the guesses that it takes are its depth. If no
guess makes more than k parts of a position, none makes more of any subset. So no tree for a part costs less
than Huffman's code over k symbols, which is the cheapest of all trees with at most k branches to a node. A
mode, a cap or withheld words only take trees away.

The capacities of `bounds.py` let every depth fill up with leaves, though a leaf uses up the room below it. So
with yes-or-no questions they put 24 equal candidates at 90, where this gives 112.
"""

from guesstree.compiler.kernels.total.layers import weight_of
from guesstree.compiler.kernels.total.state import HUFFMAN, Position, Search
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import claim_i64s


@inlined
def has_codes(s: Search) -> bool:
    """Whether the bound holds and pays. The built-in rules are served as well by their capacities."""
    return not s.own_columns and not s.any_tree and s.pruning & HUFFMAN != 0


@kernel
def code_cost(s: Search, position: Position, branches: int) -> int:
    """The cost of Huffman's code for two or more candidates.

    It joins the lightest subtrees again and again. Those are found at the end of the members, which come
    heaviest first, or at the start of the joined ones, which are made in rising order.
    """
    top, joined = s.top, claim_i64s(s, position.size)
    member, used, made, cost = position.size - 1, 0, 0, 0
    group = (position.size - 2) % (branches - 1) + 2  # so that every later node has all its branches
    while member >= 0 or made - used > 1:
        weight = 0
        for _ in range(group):
            if member >= 0 and (used == made or weight_of(s, position, member) <= joined[used]):
                weight, member = weight + weight_of(s, position, member), member - 1
            else:
                weight, used = weight + joined[used], used + 1
        joined[made] = weight
        made, cost, group = made + 1, cost + weight, branches
    s.top = top
    return cost
