"""Read a solved position's tree out of the search, solving again whatever the table has lost."""

from guesstree.compiler.kernel.bounds import open_node, rank_depths, try_candidates
from guesstree.compiler.kernel.lang.linking import inlined
from guesstree.compiler.kernel.legal import constrain
from guesstree.compiler.kernel.memo import recall
from guesstree.compiler.kernel.search import FEW_CANDIDATES, solve, solve_opener, try_guesses
from guesstree.compiler.kernel.split import set_key, split
from guesstree.compiler.kernel.state import (
    EXACT,
    FIRST_TREE,
    FLOOR,
    INFINITE,
    INTERRUPTED,
    NO_GUESS,
    NORMAL,
    Position,
    Search,
    Task,
    claim_positions,
)

# A step of a tree is a row of numbers, for the root and for each position of three or more candidates.
GUESS, PARENT, START, SIZE, DEPTH, OWN_WORST = range(6)
STEP_WORDS = 6


@inlined
def add_step(task: Task, parent: int, start: int, size: int, depth: int) -> None:
    step = task.rows + STEP_WORDS * task.row_count
    step[PARENT], step[START], step[SIZE], step[DEPTH], step[OWN_WORST] = parent, start, size, depth, 0
    task.row_count += 1


@inlined
def position_at(s: Search, task: Task, index: int) -> Position:
    """The position of a step, on the whole table, with its constraints on the stack."""
    step = task.rows + STEP_WORDS * index
    position = claim_positions(s, 1)
    position.table, position.members, position.size = s.root, task.members + step[START], step[SIZE]
    position.left, position.bound, position.known = task.left - step[DEPTH], 0, FLOOR
    height = 0
    if s.mode != NORMAL:
        for i in range(task.path_length):
            height = constrain(s, height, task.path[i], position.members[0])
        for _ in range(step[DEPTH]):
            step = task.rows + STEP_WORDS * step[PARENT]
            height = constrain(s, height, step[GUESS], position.members[0])
    position.constraints = height
    set_key(s, position)
    return position


@inlined
def _branch(s: Search, task: Task, index: int, position: Position) -> None:
    """Play a step's guess: add steps for its large parts, and count the guesses of the rest."""
    step, node = task.rows + STEP_WORDS * index, open_node(s, position)
    guess = step[GUESS] = position.guess
    rank_depths(s, node)
    split(s, node, guess, INFINITE)
    members, size, start = position.members, position.size, 0
    for i in range(size):
        members[i] = node.sorted_members[i]
    for i in range(node.part_count):
        add_step(task, index, step[START] + start, (node.parts + i).size, step[DEPTH] + 1)
        start += (node.parts + i).size
    cells, stride = s.root.cells + guess, s.root.stride
    for i in range(start, size):
        reply = cells[members[i] * stride]
        second = i > start and cells[members[i - 1] * stride] == reply
        first = i + 1 < size and cells[members[i + 1] * stride] == reply
        taken = (1 + (members[i] != guess) + second) if s.final else (1 + (first or second))
        task.taken[step[START] + i] = step[DEPTH] + taken
        step[OWN_WORST] = max(step[OWN_WORST], taken)


@inlined
def _solve_step(s: Search, position: Position, cutoff: int, first_best: bool) -> int:
    recall(s, position)
    if position.known != EXACT and position.size <= FEW_CANDIDATES:
        try_candidates(s, position)
    cost = solve(s, position, cutoff)
    if first_best and 0 <= cost < cutoff:
        members = position.members
        cost = try_guesses(s, position, cost + 1, True)
        position.table, position.members = s.root, members
    return cost


@inlined
def run_steps(s: Search, task: Task, with_tree: bool) -> int:
    """Solve the task's first step, and if `with_tree` and it beats the cutoff, every step that follows.

    Returns the first step's result; INTERRUPTED; or INFINITE if a beam cannot find its way again.
    """
    cost, index = 0, 0
    while index < task.row_count:
        top = s.top
        position = position_at(s, task, index)
        cutoff = INFINITE if index else task.cutoff
        if index == 0 and task.opener != NO_GUESS:
            result = solve_opener(s, position, cutoff, task.opener)
        else:
            result = _solve_step(s, position, cutoff, task.kind == FIRST_TREE)
        if result == INTERRUPTED or result >= cutoff or not with_tree:
            return result
        cost = result if index == 0 else cost
        _branch(s, task, index, position)
        s.top = top
        index += 1
    return cost
