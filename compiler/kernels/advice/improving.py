"""Look for a better tree with beams, and for a shallower one. Only the exhaustive search proves anything."""

from guesstree.compiler.kernels.advice.asking import ask_total, exact_size, splits_after
from guesstree.compiler.kernels.advice.state import EXHAUSTIVE, GREEDY, QUICK, WIDEST, Branch, Desk
from guesstree.compiler.kernels.advice.tree import adopt, begin, cost_of, grow, next_branch, search_branch
from guesstree.compiler.kernels.common.thread import cut_short
from guesstree.compiler.kernels.total.state import INFINITE, INTERRUPTED, NO_GUESS
from guesstree.compiler.lang.linking import inlined, kernel


@kernel
def find_within(a: Desk, depth: int, effort: int, any_tree: bool) -> bool:
    """Grow a whole draft that takes at most so many guesses. An exhaustive failure raises `least_worst`."""
    counts_wins, usual_depth = a.counts_wins, a.depth
    a.counts_wins, a.depth, cutoff = 0, depth, 1 if any_tree else INFINITE  # Any tree costs 0.
    cost = ask_total(a, begin(a, 0), a.opener, effort, cutoff, any_tree)
    is_found = 0 <= cost < cutoff and grow(a, 0, a.guess, effort, any_tree)
    if cost >= cutoff and effort == EXHAUSTIVE:
        a.least_worst = max(a.least_worst, depth + 1)
    a.counts_wins, a.depth = counts_wins, usual_depth
    return is_found


@kernel
def start_over(a: Desk) -> None:
    """Forget what has been tried and proven of each branch, as the cost is now counted in another way."""
    for slot in range(a.rows):
        branch = a.tree.branches + slot
        branch.effort, branch.lower, branch.is_hard = QUICK, 0, 0


@kernel
def seek(a: Desk, depth: int) -> bool:
    """Spend the turn on any tree within a depth, and adopt it. Ever wider beams get a quarter of the work."""
    if a.sought != depth:
        a.sought, a.seeking_effort = depth, GREEDY
    end, is_found = a.budget, False
    a.budget = end if a.seeking_effort == GREEDY else a.work + max(end - a.work, 0) // 4
    while a.seeking_effort <= WIDEST and not is_found and not cut_short(a):
        is_found = find_within(a, depth, a.seeking_effort, a.seeking_effort > GREEDY)
        a.seeking_effort += not cut_short(a)
        a.budget = min(a.budget, a.work + max(end - a.work, 0) // 4)
    a.budget = end
    if is_found or find_within(a, depth, EXHAUSTIVE, True):
        adopt(a, 0)
        a.tree.branches.effort, a.surveyed = QUICK, 0
        return True
    return False


@inlined
def is_best(a: Desk, branch: Branch) -> bool:
    """Whether no other branch costs less. Past the cap every branch loses all its rows."""
    return branch.effort >= EXHAUSTIVE or (a.counts_wins != 0 and splits_after(a, branch.depth) < 0)


@kernel
def _sweep(a: Desk, least_size: int, effort: int) -> int:
    """Search a tier's topmost branches again with an effort, unless they have had it. Returns their least."""
    slot, least = 0 if a.opener == NO_GUESS else next_branch(a.tree, 1, a.rows), WIDEST
    while slot < a.rows:
        branch = a.tree.branches + slot
        is_open = not is_best(a, branch) and branch.size >= least_size
        is_above = is_open and branch.size >= 2 * least_size
        if is_open and not is_above:
            if branch.effort < effort and not cut_short(a):
                cost = cost_of(a, a.tree, slot)
                now = EXHAUSTIVE if cost == 0 or branch.size <= exact_size(a, effort) else effort
                if cost == 0 or search_branch(a, slot, NO_GUESS, now, cost) != INTERRUPTED:
                    branch.effort = now
            least = min(least, branch.effort)
        slot = next_branch(a.tree, slot + 1 if is_above else branch.end, a.rows)
    a.work += 4 * a.rows
    return least


@kernel
def improve(a: Desk) -> None:
    """Spend the turn on beams. A *tier* is the branches whose sizes have one bit length.

    Each tier gets the same work, so small branches get much wider beams. None gets a wider beam than the tier
    below it has had, and what one tier does not need goes to those above.
    """
    end, tiers, widest = a.budget, 0, WIDEST
    while 2 << tiers <= a.rows:
        tiers += 1
    for tier in range(tiers):
        a.budget = a.work + max(end - a.work, 0) // (tiers - tier)
        effort = _sweep(a, 2 << tier, QUICK)
        while effort < widest and not cut_short(a):
            effort = _sweep(a, 2 << tier, effort + 1)
        widest = min(widest, max(effort, GREEDY))
    a.budget = end
