"""Limit what can follow a rare reply.

A *cell* is all the answers of the game that give one reply to one guess. The *ceiling* of a reply for j is
the most answers that j guesses can single out in any of its cells, if every word may be played. Each part
with that reply, in any position, is a subset of such a cell. So the ceiling is a capacity of that part too.

A rare reply leaves answers that are much alike, and so their ceilings are far below the capacities of a
whole position. In Jotto with three letters, three guesses can single out 35 answers, but only 16 that gave
the reply 2. `lookahead.py` works the ceilings out. They rest on reply ids, which are the same in every view.
"""

from guesstree.compiler.kernels.total.state import CEILING_LEVELS, NO_CEILING, Search
from guesstree.compiler.lang.linking import inlined


@inlined
def ceiling(s: Search, reply: int, level: int) -> int:
    """No more candidates than this can be singled out by so many guesses after a reply."""
    return s.ceilings[reply * CEILING_LEVELS + level] if level < s.ceiling_levels else NO_CEILING
