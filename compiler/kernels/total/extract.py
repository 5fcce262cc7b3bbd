"""Read a solved position's tree out of the search, solving again whatever the table has lost."""

from guesstree.compiler.kernels.total.bounds import open_node, rank_depths, try_candidates
from guesstree.compiler.kernels.total.legal import constrain
from guesstree.compiler.kernels.total.memo import recall
from guesstree.compiler.kernels.total.positions import set_key
from guesstree.compiler.kernels.total.quick import quick_guess
from guesstree.compiler.kernels.total.room import may_go_on
from guesstree.compiler.kernels.total.search import FEW_CANDIDATES, solve, solve_opener, try_guesses
from guesstree.compiler.kernels.total.split import split
from guesstree.compiler.kernels.total.state import (
    EXACT,
    FIRST_TREE,
    FLOOR,
    INFINITE,
    INTERRUPTED,
    NO_GUESS,
    NORMAL,
    QUICK_TREE,
    Position,
    Search,
    Task,
    claim_positions,
)
from guesstree.compiler.lang.linking import inlined


@inlined
def add_step(task: Task, parent: int, start: int, size: int, depth: int) -> None:
    step = task.steps + task.step_count
    step.parent, step.start, step.size, step.depth, step.own_worst = parent, start, size, depth, 0
    task.step_count += 1


@inlined
def position_at(s: Search, task: Task, index: int) -> Position:
    """The position of a step, on the whole table, with its constraints on the stack."""
    step = task.steps + index
    s.limit = s.end  # Python never makes the stack too small for one position
    position = claim_positions(s, 1)
    position.table, position.members, position.size = s.root, task.members + step.start, step.size
    position.left, position.bound, position.known = task.left - step.depth, 0, FLOOR
    height = 0
    if s.mode != NORMAL:
        for i in range(task.path_length):
            height = constrain(s, height, task.path[i], position.members[0])
        for _ in range(step.depth):
            step = task.steps + step.parent
            height = constrain(s, height, step.guess, position.members[0])
    position.constraints = height
    position.partial = task.path_length == 0 and task.size < s.root.rows  # with no path, every answer fits
    set_key(s, position)
    return position


@inlined
def _branch(s: Search, task: Task, index: int, position: Position) -> None:
    """Play a step's guess: add steps for its large parts, and count the guesses of the rest."""
    step, node = task.steps + index, open_node(s, position)
    guess = position.guess
    rank_depths(s, node)
    split(s, node, guess, INFINITE)
    members, size, start = position.members, position.size, 0
    for i in range(size):
        members[i] = node.sorted_members[i]
    for i in range(node.part_count):
        add_step(task, index, step.start + start, (node.parts + i).size, step.depth + 1)
        start += (node.parts + i).size
    cells, stride = s.root.cells + guess, s.root.stride
    for i in range(start, size):
        reply = cells[members[i] * stride]
        second = i > start and cells[members[i - 1] * stride] == reply
        first = i + 1 < size and cells[members[i + 1] * stride] == reply
        taken = (1 + (members[i] != guess) + second) if s.final else (1 + (first or second))
        task.taken[step.start + i] = step.depth + taken
        step.own_worst = max(step.own_worst, taken)


@inlined
def _solve_step(s: Search, position: Position, cutoff: int, first_best: bool) -> int:
    recall(s, position)
    if position.known != EXACT and position.size <= FEW_CANDIDATES:
        try_candidates(s, position)
    position.table = s.lean
    cost = solve(s, position, cutoff)
    position.table = s.root
    if first_best and 0 <= cost < cutoff:
        members, top = position.members, s.top
        cost = try_guesses(s, position, cost + 1, True)
        position.table, position.members, s.top = s.root, members, top
    return cost


@inlined
def run_steps(s: Search, task: Task, with_tree: bool) -> int:
    """Solve the task's first step, and if `with_tree` and it beats the cutoff, every step that follows.

    Returns the first step's result; INTERRUPTED; or INFINITE if a later step has no tree. That happens
    only to a quick tree, or under a beam, when the table has lost a result and the beam then misses it.
    """
    cost, index = 0, 0
    while index < task.step_count:
        top = s.top
        position = position_at(s, task, index)
        cutoff, position.bound = INFINITE if index else task.cutoff, 0 if index else task.least
        is_given = index == 0 and task.opener != NO_GUESS
        if not may_go_on(s, position):
            result = INTERRUPTED
        elif task.kind == QUICK_TREE:
            position.guess = task.opener if is_given else quick_guess(s, position)
            result = INFINITE if position.guess == NO_GUESS else 0
        elif is_given:
            result = solve_opener(s, position, cutoff, task.opener)
        else:
            result = _solve_step(s, position, cutoff, task.kind == FIRST_TREE)
        (task.steps + index).guess = position.guess
        if result == INTERRUPTED or result >= cutoff or not with_tree:
            return result
        cost = result if index == 0 else cost
        _branch(s, task, index, position)
        s.top = top
        index += 1
    return cost
