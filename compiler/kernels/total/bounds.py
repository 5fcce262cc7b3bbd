"""Lower bounds on what a guess, or a position, can cost.

A tree's cost is the sum, over d = 0, 1, 2..., of the weight still unfinished after d guesses. A candidate is
finished one guess after it is singled out, or at once if no final guess is counted. So if j guesses can
single out at most capacity[j] candidates, all but the heaviest capacity[j] pay for another guess. A guess
that singles out fewer leaves at least the lightest weight unfinished for each one that it falls short.

With many replies, and for the estimate of a small part, only capacity[1] is measured: the most parts of any
guess. For n equal weights and a guess that makes k parts, that gives 3n - k, less one if the guess can win.
"""

from guesstree.compiler.kernels.common.views import is_withheld
from guesstree.compiler.kernels.total.census import count_reach, count_spread
from guesstree.compiler.kernels.total.forks import charge_forks, has_forks
from guesstree.compiler.kernels.total.layers import weight_of
from guesstree.compiler.kernels.total.losses import add_loss, count_losses, has_layers, least_by_layers
from guesstree.compiler.kernels.total.prices import count_price_losses, has_prices
from guesstree.compiler.kernels.total.ranks import count_rank_losses, has_ranks
from guesstree.compiler.kernels.total.scan import count_collisions
from guesstree.compiler.kernels.total.state import (
    CAPACITY,
    EXACT,
    HOPELESS,
    INFINITE,
    NORMAL,
    SCAN_BOUND,
    SCANNED,
    SHORTCUT,
    Node,
    Position,
    Search,
    claim_nodes,
)
from guesstree.compiler.kernels.total.withheld import names_none
from guesstree.compiler.lang.lanes import (
    LANES,
    add_saturating,
    filled,
    least,
    load,
    maximum,
    minimum,
    store,
)
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import claim_i32s, claim_u16s


@kernel
def weight_after(s: Search, position: Position, skipped: int) -> int:
    """The weight of all but the heaviest few candidates."""
    if s.even:
        return max(position.size - skipped, 0) * s.weight[0]
    weight = 0
    for member in range(skipped, position.size):
        weight += weight_of(s, position, member)
    return weight


@kernel
def open_node(s: Search, position: Position) -> Node:
    """A new node. So far it knows only the most parts that a guess can make anywhere in the game."""
    node = claim_nodes(s, 1)
    node.position = position
    node.weight = weight_after(s, position, 0)
    node.lightest = weight_of(s, position, position.size - 1)
    node.slack = claim_u16s(s, position.table.width + LANES)
    node.largest = claim_u16s(s, position.table.width + LANES)
    node.most_parts = claim_u16s(s, position.table.width + LANES)
    node.score = claim_i32s(s, position.table.width + LANES)
    node.capacity = claim_i32s(s, position.size + 3)
    node.capacity[0], node.capacity[1], node.levels = 1, s.most_parts, 2
    node.has_spread = node.narrowed = node.surveyed = node.tried = node.loss_unit = 0
    node.forced = 1
    node.work = s.work - s.corrections
    return node


@inlined
def guess_bound(node: Node, column: int, own: int) -> int:
    """A lower bound on the cost of a scanned guess that wins the weight `own`."""
    slack = node.slack[column]
    by_loss = node.loss_base + node.loss_unit * node.loss[column] if node.loss_unit else 0
    return INFINITE if slack == HOPELESS else max(node.base + node.lightest * slack, by_loss) - own


@inlined
def _least_slack(node: Node) -> int:
    """The first column with the least slack."""
    lowest = load(node.slack)
    for column in range(LANES, node.position.table.width, LANES):
        lowest = minimum(lowest, load(node.slack + column))
    slack, column = least(lowest), 0
    while node.slack[column] != slack:
        column += 1
    return column


@inlined
def _least_loss(node: Node) -> int:
    lowest = load(node.loss)
    for column in range(LANES, node.position.table.width, LANES):
        lowest = minimum(lowest, load(node.loss + column))
    return node.loss_unit * least(lowest)


@inlined
def _scan_many(s: Search, node: Node, every_guess: bool) -> int:
    """Fill the node's slack from collisions, and return the column with the least."""
    position = node.position
    if every_guess and has_layers(s, node):
        count_losses(s, node)
    best = count_collisions(s, node, every_guess)
    for column in range(0, position.table.width if every_guess else 0, LANES):
        store(node.most_parts + column, filled(node.slack, position.size) - load(node.slack + column))
    if node.loss_unit:
        add_loss(node, node.lightest)
    node.capacity[1] = position.size - node.slack[best]
    node.base -= node.lightest * node.slack[best]
    if position.left - s.final == 1 or not s.final:
        # The last split must single out everyone. Without a final guess, a collision leaves two unfinished.
        for column in range(0, position.table.width, LANES):
            slack = load(node.slack + column)
            flawed = minimum(slack, 1)
            store(node.slack + column, flawed * HOPELESS if position.left - s.final == 1 else slack + flawed)
    if node.has_largest and position.left - s.final > 1:
        # Two guesses single out at most capacity[1] of the largest part. The rest of it needs a third.
        for column in range(0, position.table.width, LANES):
            beyond = maximum(load(node.largest + column), node.capacity[1]) - node.capacity[1]
            slack = minimum(add_saturating(load(node.slack + column), beyond), HOPELESS - 1)
            store(node.slack + column, slack | minimum(beyond, int(position.left - s.final == 2)) * HOPELESS)
        best = _least_slack(node)
    return best


@kernel
def scan(s: Search, node: Node, every_guess: bool) -> None:
    """Bound the node's guesses, and raise its position's bound to the least of them.

    The cost is exact if the guess with that bound singles out everyone, or with equal weights all but a pair
    that is sure to be told apart next.
    """
    position = node.position
    node.base = node.weight * (1 + s.final)
    by_sizes = s.few_replies != 0 and (every_guess or position.size > s.census_size)
    if by_sizes:
        count_reach(s, node, every_guess and s.even != 0)
        if every_guess and not s.even:
            count_spread(s, node)
        node.has_spread = every_guess
        best = _least_slack(node)
    else:
        best = _scan_many(s, node, every_guess)
    for level in range(1, node.levels):
        node.base += weight_after(s, position, node.capacity[level])
    if by_sizes and has_prices(s, node):
        count_price_losses(s, node)
    if has_ranks(s, node) and not node.loss_unit:
        count_rank_losses(s, node)

    fewest, bound = best, guess_bound(node, best, 0)
    if node.loss_unit:  # the guess with the least slack need not have the least loss
        bound = max(node.base + node.lightest * node.slack[best], node.loss_base + _least_loss(node))
        bound = INFINITE if node.slack[best] == HOPELESS else bound
    may_be_last_resort = s.final != 0 and names_none(s, position)
    for member in range(position.size * s.final):
        row = position.members[member]
        own_bound = guess_bound(node, row, weight_of(s, position, member))
        if own_bound < bound and (may_be_last_resort or not is_withheld(s, position.table, row)):
            bound, best = own_bound, row
    position.known = max(position.known, SCANNED)
    if s.pruning & SCAN_BOUND:
        position.bound = max(position.bound, bound)
    if (
        s.pruning & SHORTCUT
        and not every_guess
        and bound < INFINITE
        and not is_withheld(s, position.table, best)
    ):
        shortfall = node.slack[best] + (position.size - node.capacity[1] if by_sizes else 0)
        pairs_split = not s.withholds and (s.own_columns != 0 or s.mode == NORMAL)
        if shortfall == 0 or (shortfall == 2 - s.final and s.even and pairs_split):
            position.bound, position.known, position.guess = bound, EXACT, position.table.guess[best]
    if not every_guess and position.known != EXACT and s.pruning & SCAN_BOUND and has_layers(s, node):
        position.bound = max(position.bound, least_by_layers(s, node, fewest))


@inlined
def scan_for_order(s: Search, node: Node) -> None:
    """Score the guesses of a game with few replies, and bound none of them."""
    count_spread(s, node)
    for column in range(0, node.position.table.width, LANES):
        store(node.slack + column, filled(node.slack, 0))
        store(node.most_parts + column, filled(node.slack, node.position.size))
    node.base, node.has_spread = node.weight, 1


@kernel
def rank_depths(s: Search, node: Node) -> None:
    """Fill `node.depth` and `node.charge`. Past the known capacities, each guess multiplies by its parts."""
    size = node.position.size
    node.depth, node.charge = claim_i32s(s, size), claim_i32s(s, size)
    level, capacity = 0, 1
    for rank in range(size):
        if rank == capacity:
            level += 1
            capacity = node.capacity[level] if level < node.levels else capacity * node.capacity[1]
            if not s.pruning & CAPACITY:
                capacity = size
        node.depth[rank] = node.charge[rank] = max(level + s.final, 1)
    if has_forks(s):
        charge_forks(node)


@kernel
def try_candidates(s: Search, position: Position) -> None:
    """Settle a small position by its candidates alone, if one of them is as good as a guess can be.

    The heaviest candidate is a best guess if it tells all the others apart. With equal weights, any candidate
    that does so is. Failing that, one that leaves a single pair costs 2n for n candidates, and a guess that
    cannot win costs at least as much.
    """
    view, members, size, seen = position.table, position.members, position.size, s.part_size
    if not s.pruning & SHORTCUT or position.left <= s.final or not s.own_columns:
        return
    allowed = 1 if s.even and s.final and position.left > 2 and not s.withholds else 0
    for candidate in range(size if s.even or not s.final else 1):
        if is_withheld(s, view, members[candidate]):
            continue
        cells, collisions = view.cells + members[candidate], 0
        for member in range(size):
            reply = cells[members[member] * view.stride]
            collisions += seen[reply]
            seen[reply] = 1
        for member in range(size):
            seen[cells[members[member] * view.stride]] = 0
        if collisions <= allowed:
            cost = weight_after(s, position, 0) + s.final * weight_after(s, position, s.final)
            position.bound, position.known = cost + collisions * s.weight[0], EXACT
            position.guess = view.guess[members[candidate]]
            if collisions == 0:
                return
            allowed = 0
