"""Set up the kernels for totals and for wins, as `compiler/search/engines/` does for a compile."""

from guesstree.compiler.kernels.advice.state import Desk
from guesstree.compiler.kernels.advice.symmetries import find_symmetries
from guesstree.compiler.kernels.common.keys import add_key, claim_keys, find_firsts
from guesstree.compiler.kernels.common.planes import MOST_REPLIES
from guesstree.compiler.kernels.common.thread import BUCKET_WORDS, BUSY_SLOTS, Thread
from guesstree.compiler.kernels.total import knots
from guesstree.compiler.kernels.total import state as total
from guesstree.compiler.kernels.total.views import index_features
from guesstree.compiler.kernels.wins import state as wins
from guesstree.compiler.lang.lanes import LANES
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import (
    I32s,
    claim_i32s,
    claim_i64s,
    claim_u16s,
    claim_zeros,
    claimer,
    clear,
)

_claim_total_tasks, _claim_steps = claimer(total.Task), claimer(total.Step)
_claim_openers = claimer(total.Opener)
_claim_wins, _claim_wins_tasks, _claim_wins_views = (
    claimer(wins.Search),
    claimer(wins.Task),
    claimer(wins.View),
)


@kernel
def _start(a: Desk, s: Thread) -> None:
    """Give a search the call's signal, the end of its arena, and an empty table of results."""
    s.signal, s.end, s.limit = a.signal, a.end, a.end
    s.memo, s.memo_mask = claim_i64s(a, a.buckets * BUCKET_WORDS), claim_i64s(a, 1)
    clear(s.memo, a.buckets * BUCKET_WORDS)
    s.memo_mask[0] = a.buckets - 1


@kernel
def most_alike(a: Desk, only_withheld: bool, width: int) -> int:
    """The size of the largest set of rows that none of the first `width` columns tells apart.

    With `only_withheld` it counts only the withheld rows, and only the columns that are not withheld.
    """
    root, top, count, most = a.total.root, a.top, 0, 0
    keys, sizes = claim_i64s(a, 2 * a.rows), claim_zeros(a, a.rows)
    clear(keys, 2 * a.rows)
    for row in range(a.rows):
        if not only_withheld or a.total.withheld[row]:
            for column in range(width):
                if not (only_withheld and a.total.withheld[column]):
                    add_key(keys + 2 * count, column << 16 | root.cells[row * root.stride + column])
            count += 1
    firsts = find_firsts(a, keys, count)
    for i in range(count):
        sizes[firsts[i]] += 1
        most = max(most, sizes[firsts[i]])
    a.top = top
    return most


@inlined
def _subsets_cost_less(a: Desk) -> bool:
    """See `Table.subsets_cost_less` for the reason."""
    s, withheld_rows = a.total, 0
    for column in range(a.width):
        withheld_rows += s.withheld[column] != 0 and s.owners[column] >= 0
    if withheld_rows == 0 or s.mode != total.NORMAL or not s.own_columns:
        return withheld_rows == 0
    return most_alike(a, True, min(a.width, LANES)) <= 3 or most_alike(a, True, a.width) <= 3


@inlined
def _families(a: Desk) -> I32s:
    """For each row and place, the first such pair whose word is the same in every other place."""
    length = a.total.length
    keys = claim_i64s(a, 2 * a.rows * length)
    clear(keys, 2 * a.rows * length)
    for family in range(a.rows * length):
        letters = a.letters + a.word_of[family // length] * length
        for place in range(length):
            add_key(keys + 2 * family, place << 32 | (0 if place == family % length else letters[place] + 1))
    return find_firsts(a, keys, a.rows * length)


@inlined
def _tune(s: total.Search) -> None:
    s.pruning = total.ALL_PRUNING if s.by_features else total.ALL_PRUNING & ~total.FAMILY
    s.few_replies, s.census_size = (
        s.replies <= total.FEW_REPLIES,
        int(total.CENSUS_SHARE * s.replies * s.replies),
    )
    s.pairwise_limit, s.narrow_cost = total.PAIRWISE_LIMIT, total.NARROW_COST
    s.in_bulk = s.final != 0 and total.FEW_REPLIES < s.replies <= MOST_REPLIES
    s.bulk_size, s.least_bulk, s.shared_size = total.BULK_SIZE, total.LEAST_BULK, total.INFINITE
    by_knots = (
        s.mode == total.NORMAL and not s.withholds and total.FEW_REPLIES < s.replies <= knots.MOST_REPLIES
    )
    s.knot_size, s.most_parts = total.KNOT_SIZE if by_knots else total.INFINITE, s.replies


@kernel
def open_total(a: Desk) -> None:
    """The words have been numbered, and the table filled."""
    s, rows, width = a.total, a.rows, a.width
    _start(a, s)
    _tune(s)
    find_symmetries(a)
    s.subsets_cost_less, s.families, s.busy = _subsets_cost_less(a), _families(a), claim_i64s(a, BUSY_SLOTS)
    clear(s.busy, BUSY_SLOTS)
    s.answer_keys, s.left_keys = claim_keys(a, rows, 1), claim_keys(a, rows + 1, 2)
    s.constraint_keys = claim_keys(a, max(width, s.answer_features), 3)
    s.constraints, s.part_size = claim_zeros(a, rows + 3 + 2 * s.feature_count), claim_zeros(a, s.replies)
    s.feature_value, s.column_of = claim_zeros(a, s.all_features), claim_zeros(a, max(width, rows))
    s.family_size, s.knots = (
        claim_zeros(a, rows * s.length),
        claim_i32s(a, knots.MOST_KNOTS * knots.KNOT_WORDS),
    )
    task = a.total_task = _claim_total_tasks(a, 1)
    clear(task, 1)
    task.steps, task.openers, task.kept = (
        _claim_steps(a, 1),
        _claim_openers(a, width),
        claim_i64s(a, s.root.words),
    )
    task.path, task.root_only, s.top = a.path, 1, a.top
    index_features(s, s.root)
    a.top = s.top


@inlined
def _wins_root(a: Desk) -> wins.View:
    root = _claim_wins_views(a, 1)
    root.cells, root.stride, root.rows, root.width = a.total.root.cells, a.total.root.stride, a.rows, a.width
    root.answer, root.guess, root.replies = a.counting, a.counting, claim_i32s(a, a.width + LANES)
    root.key0, root.key1, root.is_root = 0, 0, 1
    for column in range(a.width + LANES):
        root.replies[column] = a.total.replies
    return root


@kernel
def open_wins(a: Desk) -> None:
    """It shares the table and the words with the search for the total."""
    game = a.total
    s = a.wins = _claim_wins(a, 1)
    task = a.wins_task = _claim_wins_tasks(a, 1)
    clear(s, 1)
    clear(task, 1)
    _start(a, s)
    s.cell_bytes, s.final, s.own_columns, s.owners = (
        game.cell_bytes,
        game.final,
        game.own_columns,
        game.owners,
    )
    s.features, s.values, s.feature_count = game.features, game.values, game.feature_count
    s.answer_features, s.reveals = game.answer_features, game.reveals
    s.withheld, s.withholds, s.fits, s.fits_stride = game.withheld, game.withholds, game.fits, a.width
    s.mode = wins.STRICT_BY_TABLE if game.mode == total.STRICT and not game.by_features else game.mode
    s.may_stick = not s.own_columns and (s.mode != wins.NORMAL or s.withholds != 0)
    s.root, s.holders, s.words = _wins_root(a), game.root.holders, game.root.words
    s.weight, s.even = a.weight, a.weight[0] == a.weight[a.rows - 1]
    s.answer_keys, s.guess_keys, s.split_keys = game.answer_keys, game.constraint_keys, game.left_keys
    s.pruning, s.survey_size, s.least_survey = wins.ALL_PRUNING, wins.SURVEY_SIZE, wins.LEAST_SURVEY
    s.narrow_size, s.pairwise_limit, s.few_replies = wins.NARROW_SIZE, wins.PAIRWISE_LIMIT, wins.FEW_REPLIES
    s.played, s.place, s.tally = claim_zeros(a, a.width), claim_zeros(a, a.rows), claim_zeros(a, game.replies)
    s.feature_value, s.lane_tally = (
        claim_zeros(a, game.all_features),
        claim_u16s(a, (game.replies + 1) * LANES),
    )
    clear(s.lane_tally, (game.replies + 1) * LANES)
    task.openers, task.bounds = claim_i32s(a, a.width), claim_i64s(a, a.width)
    task.path, task.capacity, a.has_wins = a.path, a.rows, 1
