"""Prove the tree's cost the least, or find a better tree on the way. Every bound on a cost comes from here.

First each part of the tree's own opener is solved, which makes the cutoff tight. Then every other opener is
shown to cost no less. A bound stays true when minimax lowers the depth, as that can only raise a total.
"""

from guesstree.compiler.kernels.advice.asking import suits_surveys, survey_openers
from guesstree.compiler.kernels.advice.improving import is_best
from guesstree.compiler.kernels.advice.state import EXHAUSTIVE, Desk
from guesstree.compiler.kernels.advice.tree import cost_of, next_branch, search_branch, spent_before
from guesstree.compiler.kernels.common.thread import cut_short
from guesstree.compiler.kernels.total.state import INTERRUPTED, NO_GUESS
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import claim_i32s

_TRIED_ALONE = 4  # openers, which bring a good cutoff for the surveys
_FIRST_SURVEY, _LARGEST_SURVEY = 256, 2048  # For a total, one survey takes them all.
_CLOSE = 128  # A bound is close to a cost if it lacks less than one part in so many.


@kernel
def _doubt(a: Desk, slot: int) -> int:
    """How much a better branch could save at most."""
    branch = a.tree.branches + slot
    return 0 if is_best(a, branch) else cost_of(a, a.tree, slot) - max(branch.lower, spent_before(a, branch))


@inlined
def _own_place(a: Desk) -> int:
    """The index of the tree's opener in the list, or the end of the list if a twin stands for it."""
    place = 0
    while place < a.opener_count and a.openers[place] != a.tree.branches.guess:
        place += 1
    return place


@kernel
def own_bound(a: Desk) -> int:
    """A bound on the trees with the tree's opener. It is noted in the list too."""
    bound, slot, place = cost_of(a, a.tree, 0), next_branch(a.tree, 1, a.rows), _own_place(a)
    while slot < a.rows:
        bound -= _doubt(a, slot)
        slot = next_branch(a.tree, (a.tree.branches + slot).end, a.rows)
    if place < a.opener_count:
        bound = a.bounds[place] = max(a.bounds[place], bound)
    return bound


@kernel
def lower_bound(a: Desk) -> int:
    """No tree costs less, with the forced opener if there is one."""
    bound = own_bound(a)
    if a.opener == NO_GUESS:
        bound = cost_of(a, a.tree, 0) if a.opener_count >= 0 else 0
        for place in range(a.opener_count):
            bound = min(bound, a.bounds[place])
    return bound


@inlined
def _next_part(a: Desk) -> int:
    """The slot of the part to solve next, or 0 if none is in doubt.

    A part without a bound comes first, then the smallest that is not hard, and then the one in most doubt.
    """
    slot, best, best_rank = next_branch(a.tree, 1, a.rows), 0, 0
    while slot < a.rows:
        branch, doubt = a.tree.branches + slot, _doubt(a, slot)
        rank = 1 << 62 if not branch.lower else doubt if branch.is_hard else (1 << 61) - branch.size
        if doubt > 0 and rank > best_rank:
            best, best_rank = slot, rank
        slot = next_branch(a.tree, branch.end, a.rows)
    return best


@inlined
def _solve_part(a: Desk, slot: int) -> None:
    """A part first gets a bound from one scan, which the lowest cutoff asks for.

    The bound of a hard part is then raised by half of what it lacks at a time. Those searches are short, and
    so a call that runs out of work still has a good bound.
    """
    branch, cutoff, doubt = a.tree.branches + slot, cost_of(a, a.tree, slot), _doubt(a, slot)
    if not branch.lower:
        cutoff = spent_before(a, branch) + 1
    elif branch.is_hard and doubt * _CLOSE > cutoff:
        cutoff -= doubt // 2
    bound = search_branch(a, slot, NO_GUESS, EXHAUSTIVE, cutoff)
    branch.lower, branch.is_hard = max(branch.lower, bound), branch.is_hard | (bound == INTERRUPTED)
    if branch.lower >= cost_of(a, a.tree, slot):
        branch.effort = EXHAUSTIVE


@inlined
def _cutoff(a: Desk, place: int, own: int, cost: int) -> int:
    """Of openers with the least total, the first in the list is kept, as in a compiled tree."""
    return 0 if place == own else cost + (place < own and not a.counts_wins)


@inlined
def _survey_more(a: Desk, own: int, cost: int) -> None:
    """Take in more openers. A survey bounds many of them in far less time than they take one by one."""
    if not suits_surveys(a) or a.surveyed < _TRIED_ALONE:
        a.surveyed += 1
        return
    most = min(max(_FIRST_SURVEY, a.surveyed), _LARGEST_SURVEY) if a.counts_wins else a.opener_count
    top, places, end, count = a.top, claim_i32s(a, most), a.surveyed, 0
    while end < a.opener_count and count < most:
        places[count] = end
        count, end = count + (a.bounds[end] < _cutoff(a, end, own, cost)), end + 1
    if count == 0 or survey_openers(a, places, count, cost + (places[0] < own and not a.counts_wins)):
        a.surveyed = end
    a.top = top


@kernel
def prove(a: Desk, goes_on: bool) -> bool:
    """Spend the turn on the proof, and return whether it is finished.

    With `goes_on` it takes all the work that is left, once the tree's own opener is solved. That suits a
    survey, which finds better trees sooner than beams do, and which would have to start again next turn.
    """
    cost = cost_of(a, a.tree, 0)
    while own_bound(a) < cost and not cut_short(a):
        _solve_part(a, _next_part(a))
        cost = cost_of(a, a.tree, 0)
    if goes_on and not cut_short(a):
        a.budget = a.allowed
    first, own = 0, _own_place(a)
    while not cut_short(a):
        while first < a.surveyed and a.bounds[first] >= _cutoff(a, first, own, cost):
            first += 1
        if first >= a.opener_count:
            return True
        if first == a.surveyed:
            _survey_more(a, own, cost)
            continue
        best = first
        for place in range(first, a.surveyed):
            best = place if a.bounds[place] < min(a.bounds[best], _cutoff(a, place, own, cost)) else best
        a.work += 2 * (a.surveyed - first)
        bound = search_branch(a, 0, a.openers[best], EXHAUSTIVE, _cutoff(a, best, own, cost))
        a.bounds[best] = max(a.bounds[best], bound)
        if a.tree.branches.guess == a.openers[best]:
            own, cost = best, cost_of(a, a.tree, 0)
    return False
