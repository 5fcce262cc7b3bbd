"""What to search next. Seeking, improving and proving take turns that grow longer.

The end of a turn interrupts a search, which loses little, as the table of results keeps what was finished.
The numbers here share out the work. They change how soon a tree is found, and never a proven result.
"""

from guesstree.compiler.kernels.advice.asking import list_openers
from guesstree.compiler.kernels.advice.improving import find_within, improve, seek, start_over
from guesstree.compiler.kernels.advice.proving import lower_bound, own_bound, prove
from guesstree.compiler.kernels.advice.state import (
    EXHAUSTIVE,
    FIRST_BEST,
    GREEDY,
    QUICK,
    WORK_A_SECOND,
    Desk,
)
from guesstree.compiler.kernels.advice.tree import adopt, begin, cost_of, grow, worst_of
from guesstree.compiler.kernels.common.thread import cut_short
from guesstree.compiler.lang.linking import inlined, kernel

_FIRST_TURN = WORK_A_SECOND // 50
_SEEKING_ALONE = WORK_A_SECOND
_SIDE_SHARE = 3  # While a shallower tree is sought, the cost gets one part in so many of a turn.
_MORE_FOR_ANY_TREE = 64  # Where it takes a search to finish the game at all, that gets so many budgets.
_DEEPEST_TIES = 1024  # guesses; breaking ties takes time in the cube of a tree's depth


@inlined
def _allow(a: Desk, work: int) -> None:
    a.budget = min(a.work + work, a.allowed)


@inlined
def _is_over(a: Desk) -> bool:
    """Whether the whole call has to end. Otherwise all its work may be spent from now on."""
    a.budget = a.allowed
    return cut_short(a)


@kernel
def find_first_tree(a: Desk) -> bool:
    """A quick tree without the cap, which fails only where the guesses that tell anything can run out."""
    a.budget, a.turn = 0, min(_FIRST_TURN, a.allowed // 8 + 1)
    is_found = find_within(a, a.rows + 1, QUICK, False)
    if not is_found:
        a.budget = max(a.allowed, WORK_A_SECOND // 16) * _MORE_FOR_ANY_TREE
        is_found = find_within(a, a.rows + 1, EXHAUSTIVE, True)
    if is_found:
        adopt(a, 0)
        a.tree.branches.effort = QUICK
    return is_found


@inlined
def _be_greedy(a: Desk) -> None:
    """Adopt the greedy tree within the cap, or failing that the one without it, unless the tree is better."""
    fits = worst_of(a, a.tree) <= a.cap
    is_found = a.least_worst <= a.cap and find_within(a, a.cap, GREEDY, False)
    if is_found or (not fits and find_within(a, a.rows + 1, GREEDY, False)):
        gain = cost_of(a, a.tree, 0) - cost_of(a, a.draft, 0)
        if gain >= 0 or (is_found and not fits):
            adopt(a, 0)
            a.tree.branches.effort = GREEDY


@kernel
def set_aim(a: Desk) -> None:
    """While the tree passes the cap, its cost is the weight that it finds too late, and else its total."""
    worst = worst_of(a, a.tree)
    a.depth = min(worst, a.cap) if a.question.minimax else a.cap
    if a.counts_wins != (worst > a.cap):
        a.counts_wins, a.opener_count = worst > a.cap, -1
        start_over(a)


@inlined
def _depth_to_seek(a: Desk) -> int:
    """The depth within which a tree would be better whatever its cost, or 0 if there can be none."""
    depth = a.cap if a.counts_wins else a.depth - 1 if a.question.minimax else 0
    return depth if depth >= a.least_worst else 0


@inlined
def _work_to_seek_alone(a: Desk) -> int:
    return min(a.question.work if a.question.is_timed else a.allowed, _SEEKING_ALONE) * 2 // 3


@inlined
def _improve_and_prove(a: Desk, work: int) -> bool:
    """Returns whether the cost is proven. Beams get most of the work while they pay and no proof is near."""
    cost = cost_of(a, a.tree, 0)
    is_near = own_bound(a) >= cost
    _allow(a, work // (8 if is_near else 2))
    improve(a)
    has_paid = cost_of(a, a.tree, 0) < cost and not is_near and a.total.few_replies != 0
    if has_paid:
        _allow(a, work * 3 // 4)
        improve(a)
    set_aim(a)
    if a.opener_count < 0:
        return False
    _allow(a, work // (4 if has_paid else 1))
    is_proven = prove(a, a.total.in_bulk != 0 and not a.counts_wins and not _depth_to_seek(a))
    if a.counts_wins and lower_bound(a) > 0:
        a.least_worst = max(a.least_worst, a.cap + 1)
    return is_proven


@inlined
def _take_turn(a: Desk) -> bool:
    """Returns whether all is proven. A shallower tree comes before a lower cost."""
    depth = _depth_to_seek(a)
    _allow(a, a.turn)
    if depth and seek(a, depth):
        a.allowed = max(a.usual_work, min(a.allowed, a.work + a.usual_work // 3))
        set_aim(a)
        return False
    a.budget, a.turn = a.allowed, min(a.turn + a.turn // 2 + 1, a.allowed)
    if a.counts_wins and _depth_to_seek(a) and a.work < _work_to_seek_alone(a):
        return False  # The chance to keep the cap is of no use if a tree then turns out to be sure of it.
    if a.opener_count < 0:
        list_openers(a)
    if a.opener_count < 0:
        return False
    is_proven = _improve_and_prove(a, a.turn // (_SIDE_SHARE if _depth_to_seek(a) else 1))
    set_aim(a)
    return is_proven & (a.opener_count >= 0) & (_depth_to_seek(a) == 0)


@inlined
def _break_ties(a: Desk) -> None:
    """Of equally good branches each gets the first, as in a compiled tree."""
    begin(a, 0)
    if grow(a, 0, a.tree.branches.guess, FIRST_BEST, False):
        adopt(a, 0)


@kernel
def take_turns(a: Desk) -> None:
    """Search until all is proven, or the work is spent. There is a tree already."""
    a.budget = a.usual_work = a.allowed
    list_openers(a)
    if a.opener_count == 0:
        a.least_worst = max(a.least_worst, a.cap + 1)
    _be_greedy(a)
    set_aim(a)
    if a.counts_wins and _depth_to_seek(a):  # Whether the cap can be kept matters most, and gets more work.
        a.allowed += a.allowed // 2
    while not _is_over(a):
        if _take_turn(a):
            if not (a.counts_wins or _is_over(a)) and worst_of(a, a.tree) <= _DEEPEST_TIES:
                _break_ties(a)
            return
