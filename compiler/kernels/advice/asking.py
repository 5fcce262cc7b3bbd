"""Put a question to the kernel for the present kind of cost: the total, or the weight found too late."""

from guesstree.compiler.kernels.advice.searches import open_wins
from guesstree.compiler.kernels.advice.state import EXHAUSTIVE, FIRST_BEST, GREEDY, QUICK, Branch, Desk
from guesstree.compiler.kernels.common.keys import random_word
from guesstree.compiler.kernels.common.thread import Thread, cut_short
from guesstree.compiler.kernels.total import state as total
from guesstree.compiler.kernels.total.entry import run as run_total
from guesstree.compiler.kernels.total.extract import position_at
from guesstree.compiler.kernels.total.room import view_bytes
from guesstree.compiler.kernels.total.state import INFINITE, INTERRUPTED, NO_GUESS
from guesstree.compiler.kernels.total.views import count_columns, index_features, keep_columns
from guesstree.compiler.kernels.wins import state as wins
from guesstree.compiler.kernels.wins.entry import run as run_wins
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I32s, claim_i64s, clear

_CALL_WORK, _MEMBER_WORK = 500, 20  # for what a kernel does before it starts to count


@inlined
def exact_size(a: Desk, effort: int) -> int:
    """Under a beam, the size up to which positions are still solved exactly."""
    return 2 if a.counts_wins else 4 + (1 if a.total.few_replies else 2) * effort


@inlined
def splits_after(a: Desk, guesses: int) -> int:
    """The guesses that are left within the cap after so many, and whose replies can still be used."""
    return min(a.cap - guesses - a.total.final, a.rows)


@inlined
def _beam(effort: int) -> int:
    """How many guesses are tried at a position: 1, 2, 3, 4, 6, 8, 12 and so on, or 0 for all."""
    return 0 if effort >= EXHAUSTIVE else 1 if effort <= GREEDY else 3 - effort % 2 << (effort - 1) // 2


@inlined
def _lend(a: Desk, s: Thread, size: int) -> None:
    s.top, s.work, s.budget = a.top, a.work + _CALL_WORK + _MEMBER_WORK * size, a.budget


@inlined
def _take_back(a: Desk, s: Thread) -> bool:
    """Copy back the work that a search has counted. Returns whether the search came to its end."""
    a.work, a.overran = s.work, a.overran | s.overran
    return not cut_short(a)


@kernel
def _call_total(
    a: Desk, kind: int, members: I32s, size: int, depth: int, effort: int, any_tree: bool
) -> bool:
    s, task, top = a.total, a.total_task, a.top
    s.any_tree, s.weight, s.even = any_tree, a.weight, any_tree or a.weight[0] == a.weight[a.rows - 1]
    if any_tree:
        s.weight = claim_i64s(a, a.rows)
        clear(s.weight, a.rows)
    s.salt0, s.salt1 = random_word(0, 0) * any_tree, random_word(0, 1) * any_tree
    s.beam, s.exact_size = _beam(effort), 4 + (1 if s.few_replies else 2) * max(effort, GREEDY)
    s.beam_salt0, s.beam_salt1 = random_word(0, 2 * s.beam + 2), random_word(0, 2 * s.beam + 3)
    task.kind, task.members, task.size, task.path_length = kind, members, size, depth
    task.left = a.depth - depth
    _lend(a, s, size)
    run_total(s, task)
    a.top = top
    return _take_back(a, s)


@kernel
def _call_wins(a: Desk, kind: int, members: I32s, size: int, depth: int, effort: int) -> bool:
    s, task = a.wins, a.wins_task
    s.beam = 0 if effort <= GREEDY else _beam(effort - (effort < EXHAUSTIVE))
    s.salt, splits = random_word(0, s.beam) * (s.beam > 0), splits_after(a, depth)
    task.kind, task.members, task.size = kind, members, size
    task.path_length = 0 if s.mode == wins.NORMAL else depth
    task.splits = -1 if effort <= GREEDY and splits > 1 else splits  # which asks for the most even split
    _lend(a, s, size)
    run_wins(s, task)
    return _take_back(a, s)


@kernel
def ask_total(a: Desk, branch: Branch, opener: int, effort: int, cutoff: int, any_tree: bool) -> int:
    """A draft branch's total from its own guess on, as `total/search.py` has it. Sets `a.guess`."""
    kind = total.QUICK_TREE if effort == QUICK else total.FIRST_TREE if effort == FIRST_BEST else total.TREE
    a.total_task.opener, a.total_task.cutoff = opener, cutoff
    if not _call_total(a, kind, a.draft.members + branch.start, branch.size, branch.depth, effort, any_tree):
        return INTERRUPTED
    a.guess = a.total_task.steps.guess
    return a.total_task.cost


@kernel
def ask_loss(a: Desk, branch: Branch, opener: int, effort: int, cutoff: int) -> int:
    """As `ask_total`, for the weight found too late. A greedy tree's is 0 here, as it is not yet grown."""
    task, members = a.wins_task, a.draft.members + branch.start
    task.guess, task.cutoff, task.loss = opener, min(cutoff, wins.NO_TREE), 0
    if effort > GREEDY and not _call_wins(a, wins.SOLVE, members, branch.size, branch.depth, effort):
        return INTERRUPTED
    return task.loss if task.loss < wins.NO_TREE else INFINITE


@kernel
def choose(a: Desk, branch: Branch, effort: int, any_tree: bool) -> int:
    """The guess for a branch of the draft, or NO_GUESS if the search finds none or is cut short."""
    s, members = a.total, a.draft.members + branch.start
    if a.counts_wins:
        is_done = _call_wins(a, wins.CHOOSE, members, branch.size, branch.depth, effort)
        return a.wins_task.guess if is_done else NO_GUESS
    if branch.size == 2 and s.own_columns and not s.withheld[members[0]]:
        return members[0]
    return a.guess if 0 <= ask_total(a, branch, NO_GUESS, effort, INFINITE, any_tree) < INFINITE else NO_GUESS


@inlined
def _drop_dominated(a: Desk) -> None:
    """Search from now on without the guesses that are dominated at the root, if that saves enough."""
    s, task = a.total, a.total_task
    width = count_columns(s.root, task.kept)
    if s.lean.is_root and 5 * width <= 4 * a.width and 2 * view_bytes(s, width, a.rows) < a.end - a.top:
        _lend(a, s, a.rows)
        position = position_at(s, task, 0)
        keep_columns(s, position, task.kept)
        if s.mode == total.HARD:
            index_features(s, position.table)
        s.lean, a.top = position.table, s.top
        _take_back(a, s)


@inlined
def _add_opener(a: Desk, guess: int, bound: int) -> None:
    a.openers[a.opener_count], a.bounds[a.opener_count] = guess, bound
    a.opener_count += 1


@inlined
def _list_for_total(a: Desk) -> None:
    task = a.total_task
    task.cutoff = INFINITE
    if _call_total(a, total.OPENERS, a.counting, a.rows, 0, EXHAUSTIVE, False):
        a.total.most_parts, a.least_worst = task.most_parts, max(a.least_worst, task.least_worst)
        a.opener_count = 0
        for i in range(task.opener_count):
            opener = task.openers + i
            if opener.guess == (opener.twin if a.opener == NO_GUESS else a.opener):
                _add_opener(a, opener.guess, opener.bound)
        _drop_dominated(a)


@inlined
def _list_for_wins(a: Desk) -> None:
    """With one split left, only the best opener is listed."""
    if not a.has_wins:
        open_wins(a)
        if a.total.by_features and a.total.replies > wins.FEW_REPLIES:
            _call_wins(a, wins.RENUMBER, a.counting, a.rows, 0, EXHAUSTIVE)
    task, is_plain = a.wins_task, splits_after(a, 0) <= 1
    if a.opener != NO_GUESS:
        a.opener_count = 0
        _add_opener(a, a.opener, 0)
    elif _call_wins(a, wins.CHOOSE if is_plain else wins.LIST, a.counting, a.rows, 0, EXHAUSTIVE):
        a.opener_count = 0
        for i in range(1 if is_plain else task.opener_count):
            _add_opener(a, task.guess if is_plain else task.openers[i], 0 if is_plain else task.bounds[i])


@kernel
def list_openers(a: Desk) -> None:
    """List the openers of which one is sure to be best, unless the work runs out first."""
    a.opener_count, a.surveyed = -1, 0
    if a.counts_wins:
        _list_for_wins(a)
    else:
        _list_for_total(a)


@inlined
def suits_surveys(a: Desk) -> bool:
    return splits_after(a, 0) == 2 if a.counts_wins else a.total.in_bulk != 0


@kernel
def survey_openers(a: Desk, places: I32s, count: int, cutoff: int) -> bool:
    """Raise the bounds of the openers at some places of the list, all at once. False if it was cut short."""
    if a.counts_wins:
        task = a.wins_task
        task.opener_count, task.cutoff = count, cutoff
        for i in range(count):
            task.openers[i] = a.openers[places[i]]
        is_done = _call_wins(a, wins.SURVEY, a.counting, a.rows, 0, EXHAUSTIVE)
    else:
        a.total_task.opener_count, a.total_task.cutoff = count, cutoff
        for i in range(count):
            opener = a.total_task.openers + i
            opener.guess, opener.bound = a.openers[places[i]], 0
        is_done = _call_total(a, total.BOUNDS, a.counting, a.rows, 0, EXHAUSTIVE, False)
    for i in range(count if is_done or not a.counts_wins else 0):
        bound = a.wins_task.bounds[i] if a.counts_wins else (a.total_task.openers + i).bound
        a.bounds[places[i]] = max(a.bounds[places[i]], bound)
    return is_done
