"""Branch and bound, by the checker's rules alone: floors, the bounds of parts, subsets and renamings.

It *explains* one claim after another: it rules out each guess at the claim's position, and writes down the
bounds of the parts that it used. Those become claims in turn. By then most of their searches are on file.
"""

from guesstree.checker.certificate import NO_CAP, NO_TREE
from guesstree.compiler.kernels.certify.knots import MOST_KNOTS, apply_knots, learn_knot
from guesstree.compiler.kernels.certify.last_split import is_last_split, last_split
from guesstree.compiler.kernels.certify.memo import bucket_of, recall, remember
from guesstree.compiler.kernels.certify.moves import COLUMN_MASK, PUT_OFF, is_own, queue_moves
from guesstree.compiler.kernels.certify.positions import enter, split, start, start_part
from guesstree.compiler.kernels.certify.scan import floor_of, scan
from guesstree.compiler.kernels.certify.state import COVERS, INTERRUPTED, UNSCANNED, Node, Position, Prover
from guesstree.compiler.kernels.certify.together import is_alive, rule_out, set_alive
from guesstree.compiler.kernels.certify.uses import write_use, write_uses
from guesstree.compiler.kernels.common.heap import sift
from guesstree.compiler.kernels.common.thread import BUSY_SLOTS, NEEDS_ROOM, cut_short
from guesstree.compiler.lang.lanes import LANES
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import prefetch, read_shared, write_shared

_FEW_MEMBERS = 12  # Up to here, a candidate often tells all the others apart.
_SHARED_SIZE = 16  # At larger positions a thread puts off the guesses that another is busy with.


def room_for(s: Prover, size: int) -> int:
    """An upper limit on the stack that one position claims, with the scan of one of its parts."""
    per_column = 2 * size + 96 + 4 * s.feature_count
    return (s.width + LANES) * per_column + 512 * size + 2 * LANES * s.replies + 8 * MOST_KNOTS + (1 << 16)


_room_for = inlined(room_for)


@kernel
def has_room(s: Prover, size: int) -> bool:
    if s.top + _room_for(s, size) > s.limit:
        write_shared(s.signal, NEEDS_ROOM, _room_for(s, size))
    return not cut_short(s)


@kernel
def _is_plain(s: Prover, position: Position) -> bool:
    """Settle a position without a scan if no guess is left, or if a heaviest candidate tells all apart."""
    members, size, seen, weight = position.members, position.size, s.part_size, 0
    for i in range(size):
        weight += s.weight[members[i]]
    cost = 0 if size == 1 and not s.must_play else weight if s.counts_losses else NO_TREE
    is_settled = position.left == 0 or cost == 0
    may_win = s.must_play and position.left > 1 and not position.forced and not s.withholds
    for candidate in range(size if may_win and size <= _FEW_MEMBERS else 0):
        if is_settled or s.weight[members[candidate]] < s.weight[members[0]]:
            break
        cells, collisions = s.cells + s.word_of[members[candidate]], 0
        for i in range(size):
            collisions += seen[cells[members[i] * s.stride]]
            seen[cells[members[i] * s.stride]] = 1
        for i in range(size):
            seen[cells[members[i] * s.stride]] = 0
        is_settled = collisions == 0
        cost = 0 if s.any_tree or s.counts_losses else 2 * weight - s.weight[members[0]]
    if is_settled:
        position.scanned, position.bound, position.exact = cost, cost, 1
    return is_settled


@inlined
def _estimate(s: Prover, node: Node, guess: int, part: Position) -> None:
    """Raise a part's bound by one scan."""
    recall(s, part)  # Another thread may have scanned it by now.
    if part.scanned == UNSCANNED and not _is_plain(s, part):
        top = s.top
        enter(s, node.position, guess, part)
        scan(s, part, False)
        remember(s, part)
        s.top = top


@inlined
def _largest_first(s: Prover) -> bool:
    """Where only failures cost anything, the largest part has most of them, and a scan finds few."""
    return s.any_tree != 0 or s.counts_losses != 0


@inlined
def _bound_guess(s: Prover, node: Node, guess: int, total: int, target: int) -> int:
    """Raise a guess's floor by what is on file for its parts, and then by scans, until it reaches the target.

    Scanning a giant takes long and raises its bound little, so the giants go last, smallest first.
    """
    count, giants = node.part_count, 0
    for i in range(count):
        prefetch(bucket_of(s, node.parts + i))
        giants += 2 * (node.parts + i).size > 3 * node.most_parts and node.most_parts > 32
    for i in range(count):
        part = node.parts + i
        recall(s, part)
        total += part.bound - part.floor
        if total >= NO_TREE:
            return total
    for i in range(giants, 0 if _largest_first(s) else count + giants):
        part = node.parts + (i if i < count else count + giants - 1 - i)
        if total < target and part.scanned == UNSCANNED:
            total -= part.bound
            _estimate(s, node, guess, part)
            total += part.bound
    return total


@kernel
def _solve_part(s: Prover, node: Node, guess: int, part: Position, target: int) -> int:
    """As `solve`, for a part that has been recalled."""
    if part.exact or part.bound >= target or (part.scanned == UNSCANNED and _is_plain(s, part)):
        return part.bound
    top = s.top
    enter(s, node.position, guess, part)
    cost = solve(s, part, target, False)
    s.top = top
    return cost


@inlined
def _solve_parts(s: Prover, node: Node, guess: int, floor: int, target: int) -> int:
    """Raise a guess's floor to its cost, or until it reaches the target.

    For a total, small parts go first, so that the largest meets the tightest target.
    """
    total, count = _bound_guess(s, node, guess, floor, target), node.part_count
    for i in range(count):
        part = node.parts + (i if _largest_first(s) else count - 1 - i)
        if 0 <= total < target:
            others = total - part.bound
            cost = _solve_part(s, node, guess, part, target - others)
            total = INTERRUPTED if cost == INTERRUPTED else others + cost
    return total


@kernel
def _go_past_cap(s: Prover, node: Node, guess: int, loss: int) -> int:
    """The cost of the last guess within the cap of `wins`: its `loss`, provided that each part has a tree.

    A tree goes on past the cap until it has found every answer. Without a cap nothing is lost, so a part
    then costs 0 if it can be finished, and has no tree if it cannot.
    """
    for i in range(node.part_count):
        part = node.parts + i
        start_part(s, node.position, guess, part)
        start(s, part, NO_CAP, part.forced)
    cost = _solve_parts(s, node, guess, 0, NO_TREE)
    return loss if cost == 0 else cost


@inlined
def _cover(s: Prover, node: Node, guess: int, target: int, explains: bool) -> int:
    """The cost of a guess's largest part, as from `solve`. If that reaches the target, the part is a *cover*.

    A cover rules out every guess that keeps it together. The best guesses come first, and their parts are the
    smallest, so most of the poorer ones are never tried. A guess of another share is only tried as a cover,
    and only if that would rule out some of this share.
    """
    part, was_alive = node.parts, is_alive(node, guess)
    set_alive(node, guess, False)
    if not node.part_count or not (was_alive or rule_out(s, node, part.members, part.size, NO_TREE)):
        return 0
    recall(s, part)
    cost = _solve_part(s, node, guess, part, target)
    if cost >= target:
        count, part.bound = rule_out(s, node, part.members, part.size, 1), target
        if explains:
            write_use(s, COVERS - guess if count else guess, part.members[0], part)
    return cost


@kernel
def _try_guess(s: Prover, node: Node, column: int, target: int, explains: bool) -> int:
    """A guess's cost, with the same three meanings as the result of `solve`."""
    top, guess = s.top, node.position.legal[column]
    split(s, node, guess)
    if node.by_covers:
        cost = _cover(s, node, guess, target, explains)
        if cost >= target or cost == INTERRUPTED or not is_own(s, column, explains):
            s.top = top
            return NO_TREE if 0 <= cost < target else cost
    total, count = _solve_parts(s, node, guess, floor_of(s, node, column), target), node.part_count
    if s.may_stick and node.position.left == 1 and 0 <= total < target:
        total = _go_past_cap(s, node, guess, total)
    is_knotted = False
    for i in range(count if node.by_knots and total == NO_TREE else 0):
        if (node.parts + i).bound == NO_TREE and not is_knotted:
            is_knotted = learn_knot(s, node, node.parts + i, explains)
    if explains and total >= target and not is_knotted:
        write_uses(s, node, guess, total - target)
    s.top = top
    return min(total, NO_TREE)


@inlined
def _try_guesses(s: Prover, node: Node, target: int, explains: bool) -> int:
    position, moves, best = node.position, node.moves, target
    is_shared, is_first = position.size >= _SHARED_SIZE and not explains, True
    by_subsets = node.by_knots or node.by_covers
    while node.move_count and best > position.bound and not (by_subsets and node.alive_count == 0):
        move = moves[0]
        column, mark = move & COLUMN_MASK, position.key0 + (move & COLUMN_MASK)
        if (
            is_shared
            and not is_first
            and move < PUT_OFF
            and read_shared(s.busy, mark & BUSY_SLOTS - 1) == mark
        ):
            sift(moves, node.move_count, 0, move | PUT_OFF)
            continue
        node.move_count -= 1
        sift(moves, node.move_count, 0, moves[node.move_count])
        total, is_first = floor_of(s, node, column), False
        if by_subsets and not is_alive(node, column) and is_own(s, column, explains):
            continue
        if total < best:
            if is_shared:
                write_shared(s.busy, mark & BUSY_SLOTS - 1, mark)
            total = _try_guess(s, node, column, best, explains)
            if is_shared:
                write_shared(s.busy, mark & BUSY_SLOTS - 1, 0)
        if total == INTERRUPTED or cut_short(s):
            return INTERRUPTED
        best, node.passed = min(best, total), min(node.passed, total)
    position.exact = best < target
    return best if best < target else node.passed


@kernel
def solve(s: Prover, position: Position, target: int, explains: bool) -> int:
    """An entered position's cost if that is below the target; else a bound no less; or INTERRUPTED."""
    if position.left == 0 or (position.size == 1 and not s.must_play):
        _is_plain(s, position)
        return position.bound
    if not has_room(s, position.size):
        return INTERRUPTED
    top = s.top
    if is_last_split(s, position):
        cost = last_split(s, position, target)
    else:
        node = scan(s, position, True)
        cost = position.bound
        if position.scanned < target and not position.exact:
            queue_moves(s, node, target, explains)
            apply_knots(s, node, explains)
            cost = _try_guesses(s, node, target, explains)
    if cost != INTERRUPTED and not (explains and s.task.shares > 1):  # One share bounds only its own guesses.
        position.bound = cost
        remember(s, position)
    s.top = top
    return cost
