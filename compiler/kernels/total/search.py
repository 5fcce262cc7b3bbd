"""Branch and bound: the least cost of a position, where that is below a cutoff.

A position's cost is the sum over its candidates of weight times guesses taken. A guess costs the position's
weight plus the costs of its parts. Each guess starts from cheap bounds on its parts, and these are raised in
stages, each dearer than the last, until their sum meets the best so far or every part is exact.
"""

from guesstree.compiler.kernels.common.thread import stopped
from guesstree.compiler.kernels.total.bounds import (
    open_node,
    rank_depths,
    scan,
    scan_for_order,
    try_candidates,
)
from guesstree.compiler.kernels.total.families import largest_family
from guesstree.compiler.kernels.total.forms import has_form, recall_form, remember_form
from guesstree.compiler.kernels.total.knots import suits_knots, untangle
from guesstree.compiler.kernels.total.legal import copying_pays, restrict
from guesstree.compiler.kernels.total.memo import expect, recall, remember
from guesstree.compiler.kernels.total.moves import (
    ALL_SCORES,
    best_scores,
    finish_move,
    next_move,
    queue_moves,
    score_moves,
)
from guesstree.compiler.kernels.total.narrowing import narrow, narrowing_pays
from guesstree.compiler.kernels.total.positions import is_beamed, set_key
from guesstree.compiler.kernels.total.room import may_go_on, reserve_spare, view_bytes
from guesstree.compiler.kernels.total.shares import doubt_of, share_of, whole_doubt
from guesstree.compiler.kernels.total.split import enter, largest_part, split
from guesstree.compiler.kernels.total.state import (
    EXACT,
    FAMILY,
    FLOOR,
    HARD,
    INFINITE,
    INTERRUPTED,
    NO_GUESS,
    NORMAL,
    STRICT,
    Node,
    Position,
    Search,
)
from guesstree.compiler.kernels.total.survey import survey_moves, survey_pays
from guesstree.compiler.kernels.total.views import index_features
from guesstree.compiler.lang.linking import inlined, kernel

FEW_CANDIDATES = 8  # up to here, trying the candidates alone is cheaper than a scan
_SETTLED_BY_SCAN = 16  # A scan seldom settles a larger part, and without a cutoff its bound is of no use.
_FREE_REPEATS = 2  # with few replies, for each place in a beam

# The stages in which `bound_guess` raises the bounds of a guess's parts.
_BY_MEMO, _BY_SCAN, _BY_FAMILY = range(3)


@kernel
def _scan_part(s: Search, part: Position) -> None:
    view, members, top = part.table, part.members, s.top
    if view.constraints < part.constraints and copying_pays(s, part):
        restrict(s, part)
    scan(s, open_node(s, part), False)
    part.table, part.members, s.top = view, members, top


@inlined
def _estimate(s: Search, part: Position) -> None:
    """Raise a part's bound by one scan."""
    if part.size <= FEW_CANDIDATES:
        try_candidates(s, part)
    if part.known != EXACT:
        top = s.top
        if s.mode == NORMAL and has_form(s, part):  # A scan of the candidates alone is as quick as a form.
            form = recall_form(s, part)
            if part.known == FLOOR:
                _scan_part(s, part)
                remember_form(s, part, form)
        else:
            _scan_part(s, part)
        remember(s, part)
        s.top = top


@inlined
def _largest_fails(s: Search, node: Node, column: int) -> bool:
    """With two splitting guesses left, most guesses fail because no guess tells their largest part apart.

    Such parts come by the million and are seldom met again, so they are not filed.
    """
    part = largest_part(s, node, column)
    if part.size > FEW_CANDIDATES:
        enter(s, node, column, part)
        _scan_part(s, part)
        if part.bound < INFINITE:
            set_key(s, part)
            remember(s, part)
    return part.bound == INFINITE


@inlined
def _largest_is_tangled(s: Search, node: Node, column: int) -> bool:
    """With three splitting guesses left, knots settle the largest part sooner than the others are scanned."""
    part = largest_part(s, node, column)
    if suits_knots(s, part):
        set_key(s, part)
        recall(s, part)
        if part.known != EXACT and part.bound < INFINITE:
            untangle(s, part)
            remember(s, part)
    return part.bound == INFINITE


@inlined
def _family_fails(s: Search, part: Position) -> bool:
    """Whether the part's largest family has no tree, in which case the part has none.

    A beam may miss the family's tree and so reject a good guess. That is safe, as a beam proves nothing.
    """
    family = largest_family(s, part)
    if not family.left < family.size < part.size:
        return False
    recall(s, family)
    return solve(s, family, 1) >= 1  # any tree costs 0 here


@kernel
def bound_guess(s: Search, node: Node, column: int, cutoff: int) -> int:
    """Split by a guess, and bound its cost without recursion: by sizes, by the table, then by scans."""
    if s.any_tree and node.position.left - s.final == 2 and _largest_fails(s, node, column):
        return INFINITE
    may_tangle = s.any_tree and node.position.left - s.final == 3 and node.position.size >= s.knot_size
    if may_tangle and not s.beam and _largest_is_tangled(s, node, column):
        return INFINITE
    total = split(s, node, column, cutoff)
    if total >= cutoff:
        return total
    # A giant has over 1.5 times as many members as any guess makes parts. Scanning one takes long and raises
    # its bound little, so the giants go last, smallest first.
    count, giants = node.part_count, 0
    for i in range(count):
        enter(s, node, column, node.parts + i)
        set_key(s, node.parts + i)
        expect(s, node.parts + i)
        giants += not s.any_tree and not s.few_replies and 2 * (node.parts + i).size > 3 * node.capacity[1]
    # Where a family may be harder than its part, only a beam may go by it, as a beam proves nothing.
    by_family = s.any_tree and s.mode != STRICT and (s.subsets_cost_less or is_beamed(s, node.position))
    last_stage = _BY_FAMILY if by_family and s.pruning & FAMILY else _BY_SCAN
    largest = _SETTLED_BY_SCAN if cutoff >= INFINITE and s.mode == NORMAL else INFINITE
    for stage in range(last_stage + 1):
        for i in range(giants, count + giants):
            part = node.parts + (i if i < count else count + giants - 1 - i)
            before = part.bound
            if stage == _BY_MEMO:
                recall(s, part)
            elif stage == _BY_FAMILY:
                enter(s, node, column, part)
                if part.known != EXACT and _family_fails(s, part):
                    return INFINITE
            elif part.known == FLOOR and not is_beamed(s, part) and part.size <= largest:
                enter(s, node, column, part)
                _estimate(s, part)
            total += part.bound - before
            if total >= cutoff or part.bound == INFINITE:
                return INFINITE if part.bound == INFINITE else total
    return total


@kernel
def expand(s: Search, position: Position, cutoff: int, in_order: bool) -> Node:
    """Open a node on the position's legal guesses, and queue those that might beat the cutoff."""
    if position.table.constraints < position.constraints:
        restrict(s, position)
        if s.mode == HARD:
            index_features(s, position.table)
    node = open_node(s, position)
    beamed = is_beamed(s, position)
    if beamed and s.few_replies and position.left >= position.size:
        # The cap cannot bind here, and with few replies the bounds seldom rule out a guess of the beam.
        scan_for_order(s, node)
    else:
        scan(s, node, True)
    score_moves(s, node, in_order)
    # A beam queues twice its width at first, as some of those guesses will be repeats and not count.
    queue_moves(s, node, cutoff, best_scores(s, node, 2 * s.beam if beamed else 1))
    rank_depths(s, node)
    return node


@inlined
def _solve_parts(s: Search, node: Node, column: int, total: int, cutoff: int, doubt: int) -> int:
    """Raise a guess's bound by searching its parts. With a `doubt`, each is asked only for its share.

    Small parts go first, so that the largest meets the tightest cutoff. Where any tree will do, the largest
    goes first, as the likeliest to fail.
    """
    for i in range(node.part_count):
        part = node.parts + (i if s.any_tree else node.part_count - 1 - i)
        if part.known != EXACT and 0 <= total < cutoff:
            enter(s, node, column, part)
            others, own = total - part.bound, doubt_of(part)
            cost = solve(s, part, part.bound + share_of(cutoff - total, own, doubt))
            total, doubt = INTERRUPTED if cost == INTERRUPTED else min(others + cost, INFINITE), doubt - own
    return total


@kernel
def _try_guess(s: Search, node: Node, column: int, cutoff: int) -> int:
    """A guess's cost, with the same three meanings as the result of `solve`."""
    top = s.top
    total = bound_guess(s, node, column, cutoff)
    if total < cutoff:
        doubt = whole_doubt(s, node, cutoff)
        if doubt:
            total = _solve_parts(s, node, column, total, cutoff, doubt)
        total = _solve_parts(s, node, column, total, cutoff, 0)
    s.top = top
    return INTERRUPTED if stopped(s) else total


@kernel
def try_guesses(s: Search, position: Position, cutoff: int, in_order: bool) -> int:
    """The least cost of any guess, with the same three meanings as the result of `solve`.

    It stops at a guess that meets `position.bound`. With `in_order` that is the first such guess in the order
    of `moves.py`; without, another thread's result may end it too.
    """
    node = expand(s, position, cutoff, in_order)
    beamed = is_beamed(s, position)
    shared = position.size >= s.shared_size and not in_order and not beamed
    best, best_guess, last_fingerprint, repeats = cutoff, NO_GUESS, 0, 0
    while best > position.bound and not (beamed and node.tried == s.beam):
        if node.tried == 1 and node.queued < ALL_SCORES and not beamed:
            queue_moves(s, node, best, ALL_SCORES)
        if narrowing_pays(s, node) and reserve_spare(s, view_bytes(s, position.table.width, position.size)):
            narrow(s, node, in_order)
        if survey_pays(s, node, best) and not beamed and not in_order:
            survey_moves(s, node, best)
        column = next_move(s, node, best, shared)
        if column == NO_GUESS:
            break
        total = _try_guess(s, node, column, best)
        finish_move(s, node, column, shared)
        if total == INTERRUPTED:
            return INTERRUPTED
        if total < best:
            best, best_guess = total, position.table.guess[column]
        node.passed = min(node.passed, total)
        # A guess with the same score and cost as the one before most likely splits the candidates alike.
        # It does not use up a place in the beam, unless replies are few and such ties go on and on.
        fingerprint = total ^ (node.last_score << 32)
        is_repeat = beamed and total < INFINITE and fingerprint == last_fingerprint
        repeats += is_repeat
        node.tried += not is_repeat or (s.few_replies != 0 and repeats > _FREE_REPEATS * s.beam)
        last_fingerprint = fingerprint
        if shared:
            recall(s, position)
            if position.known == EXACT:
                return position.bound
    if best_guess == NO_GUESS:
        return position.bound if position.bound >= cutoff else node.passed
    position.known, position.guess = EXACT, best_guess
    return best


@inlined
def _try_by_form(s: Search, position: Position, cutoff: int) -> int:
    """As `try_guesses`, unless a position with the same form has been searched."""
    form = recall_form(s, position)
    if position.known == EXACT or position.bound >= cutoff:
        return position.bound
    cost = try_guesses(s, position, cutoff, False)
    if cost != INTERRUPTED:
        position.bound = cost
        remember_form(s, position, form)
    return cost


@kernel
def solve(s: Search, position: Position, cutoff: int) -> int:
    """The position's cost if that is below the cutoff; else a lower bound no less than it; or INTERRUPTED.

    With the cost, `position.guess` is a guess that attains it.
    """
    if position.known == EXACT or position.bound >= cutoff:
        return position.bound
    view, members, top, limit = position.table, position.members, s.top, s.limit
    if not may_go_on(s, position):
        cost = INTERRUPTED
    elif has_form(s, position):
        cost = _try_by_form(s, position, cutoff)
    else:
        cost = try_guesses(s, position, cutoff, False)
    if cost != INTERRUPTED:
        position.bound = cost
        remember(s, position)
    position.table, position.members, s.top, s.limit = view, members, top, limit
    return cost


@inlined
def solve_opener(s: Search, position: Position, cutoff: int, opener: int) -> int:
    """As `solve`, for the trees that open with a given guess. The result holds for those alone."""
    node = open_node(s, position)
    rank_depths(s, node)
    position.guess = opener
    return _try_guess(s, node, opener, cutoff)
