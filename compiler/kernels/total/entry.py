"""The one function that Python calls."""

from guesstree.compiler.kernels.common.symmetry import first_twin
from guesstree.compiler.kernels.common.thread import stopped
from guesstree.compiler.kernels.total.bounds import open_node, rank_depths
from guesstree.compiler.kernels.total.dominance import drop_dominated
from guesstree.compiler.kernels.total.extract import add_step, position_at, run_steps
from guesstree.compiler.kernels.total.forks import has_forks
from guesstree.compiler.kernels.total.huffman import has_codes
from guesstree.compiler.kernels.total.lookahead import lower_ceiling
from guesstree.compiler.kernels.total.moves import ALL_SCORES, move_bound, next_move, queue_moves
from guesstree.compiler.kernels.total.openings import follow_path
from guesstree.compiler.kernels.total.room import may_go_on
from guesstree.compiler.kernels.total.search import bound_guess, expand
from guesstree.compiler.kernels.total.split import split
from guesstree.compiler.kernels.total.state import (
    BOUNDS,
    CEILING,
    COST,
    INTERRUPTED,
    NEXT_WORDS,
    NO_GUESS,
    OPENERS,
    Position,
    Search,
    Task,
    claim_surveyed,
)
from guesstree.compiler.kernels.total.survey import survey_guesses
from guesstree.compiler.kernels.total.symmetry import find_twins
from guesstree.compiler.kernels.total.views import all_columns
from guesstree.compiler.kernels.total.withheld import is_wasted
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import claim_i32s

_MOST_STEPS = 1 << 28  # for dominance among the openers: under a second, and enough for 100,000 guesses


@inlined
def _list_openers(s: Search, task: Task, position: Position) -> None:
    """Write the position's legal guesses that might beat the cutoff, most promising first."""
    node = expand(s, position, task.cutoff, True)
    view = position.table
    kept = all_columns(s, view)
    drop_dominated(s, position, kept, _MOST_STEPS)
    for word in range(view.words):
        task.kept[word] = kept[word]
    twins = find_twins(s, position, kept)
    task.opener_count, task.least_worst, task.most_parts = 0, node.depth[task.size - 1], node.capacity[1]
    queue_moves(s, node, task.cutoff, ALL_SCORES)
    for _ in range(node.move_count):
        column = next_move(s, node, task.cutoff, False)
        opener = task.openers + task.opener_count
        opener.guess, opener.bound = view.guess[column], move_bound(s, node, column)
        is_needed = kept[column // 64] >> (column & 63) & 1 != 0 and not is_wasted(s, position, column)
        opener.twin = view.guess[first_twin(twins, column)] if is_needed else NO_GUESS
        if (has_codes(s) or has_forks(s)) and not stopped(s):
            top, node.forced = s.top, 1
            opener.bound, s.top = max(opener.bound, split(s, node, column, task.cutoff)), top
        task.opener_count += opener.bound < task.cutoff
    for column in range(view.width):  # a withheld word is not queued, but may still be forced
        if node.score[column] == ALL_SCORES and move_bound(s, node, column) < task.cutoff:
            opener = task.openers + task.opener_count
            opener.guess, opener.bound, opener.twin = (
                view.guess[column],
                move_bound(s, node, column),
                NO_GUESS,
            )
            task.opener_count += 1


@inlined
def _bound_openers(s: Search, task: Task, position: Position) -> None:
    """Raise the bound of each of the task's openers by scanning its parts, as far as the cutoff.

    The bounds hold even if the search is stopped.
    """
    count, lean, surveyed = task.opener_count, s.lean, 0
    guesses, places = claim_surveyed(s, count), claim_i32s(s, count)
    for i in range(count):
        s.column_of[(task.openers + i).guess], (task.openers + i).bound = i + 1, 0
    for column in range(lean.width):  # A dominated opener has no column here, and is not surveyed.
        if s.column_of[lean.guess[column]]:
            (guesses + surveyed).column, places[surveyed] = column, s.column_of[lean.guess[column]] - 1
            surveyed += 1
    for i in range(count):
        s.column_of[(task.openers + i).guess] = 0
    node = open_node(s, position)
    rank_depths(s, node)
    position.table = lean
    survey_guesses(s, node, guesses, surveyed, task.cutoff)
    position.table = s.root
    for i in range(surveyed):
        (task.openers + places[i]).bound = (guesses + i).bound
    for i in range(count):
        top, opener = s.top, task.openers + i
        if opener.bound < task.cutoff and not stopped(s):
            bound = bound_guess(s, node, opener.guess, task.cutoff)
            opener.bound = opener.bound if stopped(s) else max(opener.bound, bound)
        s.top = top


@kernel
def run(s: Search, task: Task) -> None:
    """Carry out a task."""
    top, task.step_count, task.cost = s.top, 0, 0
    add_step(task, -1, 0, task.size, 0)
    if task.kind == OPENERS or task.kind == BOUNDS or task.kind == CEILING:
        position = position_at(s, task, 0)
        if not may_go_on(s, position):
            task.cost = INTERRUPTED
        elif task.kind == OPENERS:
            _list_openers(s, task, position)
        elif task.kind == CEILING:
            task.cost = lower_ceiling(s, position, task.opener)
        else:
            _bound_openers(s, task, position)
    elif task.kind == NEXT_WORDS:
        follow_path(s, task)
    else:
        task.cost = run_steps(s, task, task.kind != COST and not task.root_only)
    if stopped(s):  # a scan may have been cut short
        task.cost = INTERRUPTED
    s.top = top
