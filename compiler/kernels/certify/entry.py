"""The one function that Python calls."""

from guesstree.checker.certificate import BOUND, FORCED, GUESS, LEFT, MEMBER, NONE, PARENT
from guesstree.compiler.kernels.certify.memo import remember
from guesstree.compiler.kernels.certify.positions import enter, start, start_part
from guesstree.compiler.kernels.certify.search import has_room, solve
from guesstree.compiler.kernels.certify.state import (
    FILE,
    INTERRUPTED,
    Position,
    Prover,
    Task,
    claim_positions,
)
from guesstree.compiler.kernels.common.thread import cut_short
from guesstree.compiler.lang.linking import kernel
from guesstree.compiler.lang.memory import claim_i32s

_COLUMNS = BOUND + 1


@kernel
def _locate(s: Prover, index: int) -> Position:
    """The position that a claim names, entered. It is incomplete if the search has been stopped."""
    claim, position = s.task.claims + index * _COLUMNS, claim_positions(s, 1)
    if claim[PARENT] == NONE:
        position.members, position.size, position.demands = s.counting, s.rows, 0
        position.legal, position.width = s.counting, s.width
    else:
        parent = _locate(s, claim[PARENT])
        if cut_short(s) or not has_room(s, parent.size):
            return parent
        cells, members, size = s.cells + claim[GUESS], claim_i32s(s, parent.size + 1), 0
        for i in range(parent.size):
            members[size] = parent.members[i]
            size += cells[parent.members[i] * s.stride] == cells[claim[MEMBER] * s.stride]
        position.members, position.size = members, size
        start_part(s, parent, claim[GUESS], position)
        enter(s, parent, claim[GUESS], position)
    start(s, position, claim[LEFT], claim[FORCED])
    return position


@kernel
def run(s: Prover, task: Task) -> None:
    s.task, task.done, task.use_count, task.knot_words, task.renaming_words = task, 0, 0, 0, 0
    while task.done < task.count and max(task.use_count, task.knot_words, task.renaming_words) < task.room:
        top, index = s.top, task.indexes[task.done]
        position, bound = _locate(s, index), task.claims[index * _COLUMNS + BOUND]
        if cut_short(s):
            task.cost = INTERRUPTED
        elif task.kind == FILE:
            task.cost = position.scanned = position.bound = bound
            remember(s, position)
        else:
            task.cost = solve(s, position, bound, True)
        s.top = top
        task.failed = task.cost < bound
        if task.failed:
            return
        task.done += 1
