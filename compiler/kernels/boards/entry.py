"""The one function that Python calls."""

from guesstree.compiler.kernels.boards.exact import search, try_guess
from guesstree.compiler.kernels.boards.groups import describe
from guesstree.compiler.kernels.boards.probes import bound_probes
from guesstree.compiler.kernels.boards.rollouts import roll_out
from guesstree.compiler.kernels.boards.scores import score_after, score_guesses
from guesstree.compiler.kernels.boards.state import (
    BOUNDS,
    NO_LINE,
    RESULT_UNIT,
    ROLL_OUT,
    SCORE,
    SCORE_AFTER,
    TRY,
    Search,
    Task,
    claim_groups,
)
from guesstree.compiler.kernels.common.keys import claim_keys
from guesstree.compiler.kernels.common.thread import has_room
from guesstree.compiler.lang.linking import kernel
from guesstree.compiler.lang.memory import claim_i32s


@kernel
def run(s: Search, task: Task) -> None:
    """Carry out a task."""
    if not has_room(s, 2 * s.frame):
        return
    top, groups, rows, boards = s.top, claim_groups(s, task.count), 0, 0
    s.keys = claim_keys(s, task.rows, 0)
    for index in range(task.count):
        members = claim_i32s(s, task.sizes[index])
        for member in range(task.sizes[index]):
            members[member] = rows + member
        describe(s, groups + index, members, task.sizes[index], task.boards[index])
        rows, boards = rows + task.sizes[index], boards + task.boards[index]

    if task.kind == SCORE:
        score_guesses(s, groups, task.count, task.scores)
    elif task.kind == SCORE_AFTER:
        score_after(s, groups, task.count, rows, task.guess, task.scores)
    elif task.kind == BOUNDS:
        bound_probes(s, groups, task.count, rows, task.bounds)
    elif task.kind == ROLL_OUT:
        roll_out(s, task, groups, rows, boards)
    else:
        cutoff = task.cutoff / RESULT_UNIT
        if task.kind == TRY:
            cost = try_guess(s, groups, task.count, task.spare, task.guess, cutoff)
        else:
            cost = search(s, groups, task.count, task.spare, cutoff)
        task.cost = -1
        if cost < NO_LINE:
            task.cost, task.loss = int(cost * RESULT_UNIT), int(s.loss * RESULT_UNIT)
            task.guess, task.worst = s.guess, s.worst
    s.top = top
