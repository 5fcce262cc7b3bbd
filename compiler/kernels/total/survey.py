"""Survey many guesses of one node: bound their parts in bulk, and file those bounds.

In each round every guess gives its largest part that has not had a scan, as the large ones gain most. A guess
drops out when its bound reaches the cutoff, which it mostly does after two or three rounds. The order of the
parts, and which are left out, is a matter of speed only.
"""

from guesstree.compiler.kernels.common.heap import sort_falling
from guesstree.compiler.kernels.common.planes import SET_WORDS
from guesstree.compiler.kernels.common.thread import stopped
from guesstree.compiler.kernels.total.batches import (
    Batch,
    admit,
    batch_bytes,
    empty_batch,
    new_batch,
    room_in,
)
from guesstree.compiler.kernels.total.groups import (
    MOST_ROWS,
    Groups,
    Parts,
    groups_bytes,
    new_groups,
    parts_of,
    read_rows,
    room_of,
)
from guesstree.compiler.kernels.total.memo import expect
from guesstree.compiler.kernels.total.moves import ALL_SCORES, keep_moves, queued_columns
from guesstree.compiler.kernels.total.positions import make_subset, set_key
from guesstree.compiler.kernels.total.room import reserve_spare
from guesstree.compiler.kernels.total.split import enter
from guesstree.compiler.kernels.total.state import INFINITE, Node, Position, Search, Surveyed, claim_surveyed
from guesstree.compiler.lang.lanes import LANES
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I64s, Record, U16s, claim_i64s, claimer, prefetch

_TRIED_SHARE = 10  # the guesses that are tried before a survey are one for every so many of `least_bulk`
_MANY_SCANS = 24  # A survey of so many times `least_bulk` guesses takes many scans.
_LARGE_NODE = 250  # In a larger node a scan in bulk takes longer, so the least size for one grows with it.
_HANDFUL = 16  # Parts are taken so many at a time, so that their reads from memory overlap.
_INDEX_BITS = 22
_GUESS_WORK, _PART_WORK, _MEMBER_WORK = 300, 500, 8


class Survey(Record):
    node: Node
    guesses: Surveyed
    groups: Groups
    batch: Batch
    floors: I64s  # with equal weights, what a part of each size costs at least
    turns: I64s  # the guesses of this round that have yet to give a part; see `_queue`
    turn_count: int
    next_turns: I64s  # those of the next round
    next_count: int
    spare_turns: I64s  # where this round's began


_claim_surveys = claimer(Survey)


@inlined
def _floor(s: Search, survey: Survey, rows: U16s, size: int) -> int:
    """What `split` charges a part."""
    if s.even:
        return survey.floors[size]
    floor, answer, charge = 0, survey.node.position.table.answer, survey.node.charge
    for rank in range(size):
        floor += s.weight[answer[rows[rank] // SET_WORDS]] * charge[rank]
    return floor


@inlined
def _shown_feature(s: Search, guess: int, answer: int) -> int:
    """One more than the first feature that the answer's reply shows it to have, or else 0."""
    holders, words, first = s.root.holders + answer // LANES, s.root.words, 0
    for i in range(s.feature_count * s.reveals - 1, -1, -1):
        feature = s.features[guess * s.feature_count + i]
        if feature < s.answer_features and holders[feature * words] >> (answer & 63) & 1:
            first = feature + 1
    return first


@inlined
def _queue(s: Search, survey: Survey, index: int, parts: Parts) -> None:
    """Keep a guess for the next round, if its next part is large enough.

    A round is sorted by a feature of the parts, and then by their size. Parts that are alike scan quickly
    together, above all in hard mode, where they have the same legal guesses.
    """
    guess, position = survey.guesses + index, survey.node.position
    size = parts.sizes[guess.parts_left - 1] if guess.parts_left else 0
    if size * size * _LARGE_NODE >= s.bulk_size * s.bulk_size * max(position.size, _LARGE_NODE):
        answer = position.table.answer[parts.rows[guess.rows_left - 1] // SET_WORDS]
        feature = _shown_feature(s, position.table.guess[guess.column], answer)
        survey.next_turns[survey.next_count] = (feature << 16 | size) << _INDEX_BITS | index
        survey.next_count += 1


@inlined
def _start(s: Search, survey: Survey, index: int) -> None:
    """Bound a guess by the sizes of its parts, and queue it."""
    guess, groups = survey.guesses + index, survey.groups
    parts, bound, start = parts_of(s, groups, guess.column), survey.node.weight, 0
    for i in range(parts.count):
        rows, size = parts.rows + start, parts.sizes[i]
        is_won = (size == 1) & (rows[0] == guess.column * SET_WORDS)
        bound, start = bound + _floor(s, survey, rows, size - is_won), start + room_of(groups, size)
    guess.bound, guess.parts_left, guess.rows_left = bound, parts.count, start
    _queue(s, survey, index, parts)
    s.nodes += 1
    s.work += _GUESS_WORK + (0 if s.even else 3 * groups.size)


@inlined
def _take_part(s: Search, survey: Survey, index: int) -> None:
    """Add a guess's next part to the batch, and queue the guess again."""
    guess, node, batch = survey.guesses + index, survey.node, survey.batch
    parts, part = parts_of(s, survey.groups, guess.column), batch.parts + batch.count
    size = parts.sizes[guess.parts_left - 1]
    guess.parts_left, guess.rows_left = guess.parts_left - 1, guess.rows_left - room_of(survey.groups, size)
    _queue(s, survey, index, parts)
    rows = parts.rows + guess.rows_left
    make_subset(s, part, node.position, read_rows(s, rows, size), size, True)
    enter(s, node, guess.column, part)
    set_key(s, part)
    expect(s, part)
    part.owner, part.bound, batch.count = guess, _floor(s, survey, rows, size), batch.count + 1
    s.work += _PART_WORK + _MEMBER_WORK * size


@kernel
def _take_handful(s: Search, survey: Survey, cutoff: int) -> None:
    """Take the next few turns, from a new round if this one is over."""
    if not survey.turn_count:
        survey.turns, survey.turn_count = survey.next_turns, survey.next_count
        survey.next_turns, survey.spare_turns, survey.next_count = survey.spare_turns, survey.turns, 0
        sort_falling(survey.turns, survey.turn_count)
    top, batch, turns, first = s.top, survey.batch, survey.turns, survey.batch.count
    count = min(survey.turn_count, room_in(s, batch), _HANDFUL)
    survey.turns, survey.turn_count = turns + count, survey.turn_count - count
    for i in range(count):
        turns[i] &= (1 << _INDEX_BITS) - 1
        guess = survey.guesses + turns[i]
        parts = survey.groups.lists + guess.column
        prefetch(parts.sizes + guess.parts_left)
        for line in range(5):
            prefetch(parts.rows + (guess.rows_left - 32 * line))
    for i in range(count):
        if (survey.guesses + turns[i]).bound < cutoff:
            _take_part(s, survey, turns[i])
    for i in range(first, batch.count):
        admit(s, batch, batch.parts + i)
    s.top = top


@inlined
def _survey_bytes(s: Search, position: Position, count: int) -> int:
    """What a survey claims, if it keeps no list of parts."""
    own = 16 * count + 8 * position.size + _HANDFUL * 4 * (position.size + 2 * LANES) + 8 * 64
    return own + batch_bytes(s, position.table) + groups_bytes(position.table.width, position.size)


@inlined
def _new_survey(s: Search, node: Node, guesses: Surveyed, count: int) -> Survey:
    survey, position = _claim_surveys(s, 1), node.position
    survey.node, survey.guesses, survey.turn_count, survey.next_count = node, guesses, 0, 0
    survey.next_turns, survey.spare_turns = claim_i64s(s, count + 1), claim_i64s(s, count + 1)
    floors = survey.floors = claim_i64s(s, position.size + 1)
    floors[0] = 0
    for rank in range(position.size):
        floors[rank + 1] = floors[rank] + s.weight[0] * node.charge[rank]
    survey.batch, spare = new_batch(s, node, count >= _MANY_SCANS * s.least_bulk), s.end - s.limit
    s.limit = s.end  # A survey searches no deeper, so its lists may have all the rest of the stack.
    survey.groups = new_groups(s, position.table, position.members, position.size, spare)
    return survey


@kernel
def survey_guesses(s: Search, node: Node, guesses: Surveyed, count: int, cutoff: int) -> None:
    """Bound these guesses, whose columns are filled in, if the stack has room. A stop leaves true bounds."""
    top, limit = s.top, s.limit
    for index in range(count):
        (guesses + index).bound = 0
    if node.position.table.rows <= MOST_ROWS and reserve_spare(s, _survey_bytes(s, node.position, count)):
        survey = _new_survey(s, node, guesses, count)
        for index in range(count):
            if not stopped(s):
                _start(s, survey, index)
        batch = survey.batch
        while survey.turn_count + survey.next_count and not stopped(s):
            _take_handful(s, survey, cutoff)
            if not room_in(s, batch):
                empty_batch(s, batch, survey.groups, batch.lanes > 0)
        empty_batch(s, batch, survey.groups, batch.lanes >= s.least_bulk)
    s.top, s.limit = top, limit


@inlined
def survey_pays(s: Search, node: Node, cutoff: int) -> bool:
    """True once a node has narrowed its view, if many guesses are left whose parts may be large enough.

    A few guesses are tried first, as they often lower the cutoff, and fewer parts then need a scan.
    """
    position = node.position
    is_ready = node.narrowed != 0 and not node.surveyed and node.queued == ALL_SCORES
    is_ready &= node.tried >= s.least_bulk // _TRIED_SHARE and cutoff < INFINITE // 2
    is_large = node.move_count >= 2 * s.least_bulk and position.size >= 4 * s.bulk_size and position.left > 3
    return s.in_bulk != 0 and not s.any_tree and is_ready and is_large


@kernel
def survey_moves(s: Search, node: Node, cutoff: int) -> None:
    """Drop the queued guesses that a survey rules out. The others will find their parts' bounds filed."""
    top, node.surveyed = s.top, 1
    guesses = claim_surveyed(s, node.move_count)
    count = queued_columns(s, node, cutoff, guesses)
    survey_guesses(s, node, guesses, count, cutoff)
    keep_moves(s, node, cutoff, guesses, count)
    s.top = top
