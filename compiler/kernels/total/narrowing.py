"""Give a node that has proved costly a small table of its own, and fewer guesses to try."""

from guesstree.compiler.kernels.total.dominance import MOST_STEPS, drop_dominated
from guesstree.compiler.kernels.total.moves import ALL_SCORES
from guesstree.compiler.kernels.total.state import HARD, NO_GUESS, Node, Search
from guesstree.compiler.kernels.total.symmetry import find_twins
from guesstree.compiler.kernels.total.views import all_columns, index_features, list_columns, move_to_view
from guesstree.compiler.lang.lanes import LANES
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I32s, claim_i32s, claim_zeros

_MOVE_WORK = 64  # the work for each column that a queued guess is expected to bring


@inlined
def narrowing_pays(s: Search, node: Node) -> bool:
    """True once the node has done as much work as narrowing takes, if more lies ahead."""
    view, size = node.position.table, node.position.size
    cost = max(s.narrow_cost, size) if s.narrow_cost else 0  # for each column, of which each row is copied
    worth = s.work - s.corrections - node.work >= cost * view.width
    ahead = node.queued < ALL_SCORES or node.move_count * _MOVE_WORK >= s.narrow_cost
    return worth and ahead and not node.narrowed


@inlined
def _sort_by_parts(s: Search, node: Node, columns: I32s, count: int) -> None:
    """Put the guesses that make most parts first. A scan below can then stop at those that make too few."""
    top, most = s.top, min(node.position.size, s.replies)
    starts, unsorted = claim_zeros(s, most + 2), claim_i32s(s, count)
    for i in range(count):
        unsorted[i] = columns[i]
        starts[most + 1 - min(node.most_parts[columns[i]], most)] += 1
    for fewer in range(most):
        starts[fewer + 1] += starts[fewer]
    for i in range(count):
        fewer = most - min(node.most_parts[unsorted[i]], most)
        columns[starts[fewer]] = unsorted[i]
        starts[fewer] += 1
    s.top = top


@kernel
def narrow(s: Search, node: Node, keep_all: bool) -> None:
    """Move the node to a view of its own, without the guesses that others match.

    Twins by symmetry stay in the view, for the positions below need not be symmetric.
    """
    position = node.position
    old = position.table
    kept = all_columns(s, old)
    if not keep_all:
        drop_dominated(s, position, kept, MOST_STEPS * old.width)
    twins = find_twins(s, position, kept)
    columns = claim_i32s(s, old.width)
    width = list_columns(s, position, kept, columns)
    own = position.size * s.own_columns
    _sort_by_parts(s, node, columns + own, width - own)
    node.narrowed, node.renumbered = 1, claim_i32s(s, old.width)
    for column in range(old.width):
        node.renumbered[column] = NO_GUESS
    most_parts = claim_zeros(s, width // LANES + 1)
    for place in range(width):
        column = columns[place]
        node.renumbered[column] = place if twins[column] == column else NO_GUESS
        most_parts[place // LANES] = max(most_parts[place // LANES], node.most_parts[column])
    move_to_view(s, position, columns, width)
    position.table.most_parts = most_parts
    if s.mode == HARD:
        index_features(s, position.table)
