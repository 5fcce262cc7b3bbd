"""Give a node that has proved costly a small table of its own, and fewer guesses to try."""

from guesstree.compiler.kernels.total.dominance import drop_dominated
from guesstree.compiler.kernels.total.moves import ALL_SCORES
from guesstree.compiler.kernels.total.state import NO_GUESS, Node, Search
from guesstree.compiler.kernels.total.symmetry import find_twins
from guesstree.compiler.kernels.total.views import all_columns, index_features, keep_columns
from guesstree.compiler.lang.lanes import LANES
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import claim_i32s

_MOST_STEPS = 1024  # for each column, to look for a better one; only very wide views need more
_MOVE_WORK = 64  # the work for each column that a queued guess is expected to bring


@inlined
def narrowing_pays(s: Search, node: Node) -> bool:
    """True once the node has done as much work as narrowing takes, if more lies ahead."""
    view, size = node.position.table, node.position.size
    cost = max(s.narrow_cost, size) if s.narrow_cost else 0  # for each column, of which each row is copied
    worth = s.work - s.corrections - node.work >= cost * view.width
    ahead = node.queued < ALL_SCORES or node.move_count * _MOVE_WORK >= s.narrow_cost
    return worth and ahead and not node.narrowed


@kernel
def narrow(s: Search, node: Node, keep_all: bool) -> None:
    """Move the node to a view of its own, without the guesses that others match.

    Twins by symmetry stay in the view, for the positions below need not be symmetric.
    """
    position = node.position
    old, members = position.table, position.members
    kept = all_columns(s, old)
    if not keep_all:
        drop_dominated(s, position, kept, _MOST_STEPS * old.width)
    twins = find_twins(s, position, kept)
    keep_columns(s, position, kept)
    if s.reveals:
        index_features(s, position.table)
    node.narrowed, node.renumbered = 1, claim_i32s(s, old.width)
    own = count = position.size * s.own_columns
    for column in range(old.width):
        is_kept = kept[column // LANES] >> (column & 63) & 1
        node.renumbered[column] = count if is_kept and twins[column] == column else NO_GUESS
        count += is_kept
    for member in range(own):
        node.renumbered[members[member]] = member if twins[members[member]] == members[member] else NO_GUESS
