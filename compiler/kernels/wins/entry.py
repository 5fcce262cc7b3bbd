"""The one function that Python calls."""

from guesstree.compiler.kernels.common.thread import cut_short
from guesstree.compiler.kernels.wins.census import census_bytes, take_census
from guesstree.compiler.kernels.wins.choice import choose
from guesstree.compiler.kernels.wins.order import next_column, queue_bytes, queue_guesses
from guesstree.compiler.kernels.wins.parts import new_part
from guesstree.compiler.kernels.wins.search import play, solve
from guesstree.compiler.kernels.wins.state import (
    CHOOSE,
    LIST,
    NO_GUESS,
    NO_TREE,
    RENUMBER,
    SOLVE,
    Part,
    Search,
    Task,
    may_claim,
)
from guesstree.compiler.kernels.wins.survey import suits_survey, survey
from guesstree.compiler.kernels.wins.views import renumber_root, restrict
from guesstree.compiler.lang.linking import inlined, kernel


@inlined
def _bound_openers(s: Search, task: Task, part: Part) -> None:
    """List the openers in order, or survey those that are given. Either way, write their bounds."""
    view = s.root
    if not may_claim(s, census_bytes(view, part) + queue_bytes(view)):
        return
    census = take_census(s, view, part, task.splits)
    if cut_short(s):
        return
    if task.kind == LIST:
        queue = queue_guesses(s, view, part, census, NO_TREE)
        task.opener_count, task.capacity = queue.count, census.capacity
        for i in range(task.opener_count):
            task.openers[i] = next_column(queue)
    elif suits_survey(s, view, task.splits):
        survey(s, view, part, census, task.openers, task.opener_count, task.cutoff)
    for i in range(task.opener_count):
        task.bounds[i] = max(census.bound[task.openers[i]], census.floor)


@kernel
def run(s: Search, task: Task) -> None:
    top, view, part = s.top, s.root, new_part(s, task.members, task.size)
    for i in range(task.path_length):
        view = restrict(s, view, part, task.path[i])
    if cut_short(s):
        pass
    elif task.kind == RENUMBER:
        renumber_root(s, part)
    elif task.kind == CHOOSE:
        task.guess = choose(s, view, part, task.splits, task.hasty)
    elif task.kind != SOLVE:
        _bound_openers(s, task, part)
    elif task.guess == NO_GUESS:
        task.loss = solve(s, view, part, task.splits, task.cutoff, NO_GUESS)
    else:
        task.loss = play(s, view, part, task.guess, task.splits, task.cutoff, task.capacity)
    s.top = top
