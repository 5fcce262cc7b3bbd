"""Where a guess's bound falls short of the cutoff, ask each of its parts for a share of the gap.

With few replies, the first points of a part's bound are cheap to prove, and each further one is dearer. So it
is far quicker to raise every part a little than to solve the small ones and leave the rest to the largest. A
share only sets a cutoff, and `solve` is right under any cutoff.
"""

from guesstree.compiler.kernels.total.state import EXACT, INFINITE, Node, Position, Search
from guesstree.compiler.lang.linking import inlined

_SURE_SIZE = 2  # a part of this size has nothing to gain
_MARGIN = 1.375  # Some parts fall short of their shares, and the others are met again under other guesses.
_LOPSIDED = 0.7  # Beside a part with more of the doubt than this, the others are cheap to solve in full.


@inlined
def doubt_of(part: Position) -> int:
    """A measure of how far the part's bound may lie below its cost."""
    return 0 if part.known == EXACT else part.size - _SURE_SIZE


@inlined
def whole_doubt(s: Search, node: Node, cutoff: int) -> int:
    """The doubt of all parts, or 0 where shares do not pay."""
    doubt = 0
    if s.few_replies and not s.any_tree and not s.beam and cutoff < INFINITE // 2:
        for i in range(node.part_count):
            doubt += doubt_of(node.parts + i)
    return doubt if doubt and doubt_of(node.parts) <= _LOPSIDED * doubt else 0


@inlined
def share_of(lacking: int, own: int, doubt: int) -> int:
    """A part's share of the gap, in proportion to its doubt. The last part gets all that is left."""
    return min(int(_MARGIN * lacking * own / doubt), lacking) if own < doubt else lacking
