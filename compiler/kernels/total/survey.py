"""Survey many guesses of one node: bound their parts with `bulk.py`, and file those bounds.

The bound is that of an ordinary scan. If no legal guess makes more than m parts of n candidates, counting one
more for a guess that can win, they cost at least 3n - m. Unequal weights are bounded layer by layer.

Parts are taken by falling size, whichever guess they are of, as the large ones gain most. A guess drops out
when its bound reaches the cutoff, which it mostly does after two or three parts.
"""

from guesstree.compiler.kernels.common.planes import SET_WORDS, SETS, add_to_set
from guesstree.compiler.kernels.common.thread import BUSY_SLOTS, stopped
from guesstree.compiler.kernels.total.bulk import BULK_BYTES, count_most_parts
from guesstree.compiler.kernels.total.dominance import keep_finest
from guesstree.compiler.kernels.total.groups import (
    MOST_ROWS,
    SLOT,
    Parts,
    groups_bytes,
    new_groups,
    parts_of,
    slots_for,
)
from guesstree.compiler.kernels.total.layers import MOST_LAYERS, cut_layers, least_for_rest
from guesstree.compiler.kernels.total.legal import legal_columns
from guesstree.compiler.kernels.total.memo import expect, recall, remember
from guesstree.compiler.kernels.total.moves import ALL_SCORES, keep_moves, queued_columns
from guesstree.compiler.kernels.total.positions import make_subset, set_key
from guesstree.compiler.kernels.total.room import reserve_spare
from guesstree.compiler.kernels.total.split import enter
from guesstree.compiler.kernels.total.state import (
    FLOOR,
    HARD,
    INFINITE,
    NORMAL,
    SCANNED,
    Layer,
    Node,
    Position,
    Search,
    Survey,
    Surveyed,
    Waiting,
    claim_layers,
    claim_surveyed,
    claim_surveys,
    claim_waiting,
)
from guesstree.compiler.kernels.total.views import all_columns
from guesstree.compiler.lang.lanes import LANES, load, store, where_equal, widen32
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import (
    I32s,
    U16s,
    claim_i32s,
    claim_i64s,
    clear,
    prefetch,
    read_shared,
    write_shared,
)
from guesstree.compiler.lang.native import lowest_bit

_TRIED_SHARE = 10  # the guesses that are tried before a survey are one for every so many of `least_bulk`
_FINEST_SHARE = 24  # With so many times `least_bulk` guesses, it pays to find the columns that a scan needs.
_MOST_WAITING = 2 * SETS  # Equal parts share their lanes, and those that are known need none.
_HANDFUL = 16  # parts are taken so many at a time, so that their reads from memory overlap
_NOBODY = -1
_GUESS_WORK, _PART_WORK, _MEMBER_WORK = 300, 400, 8


@inlined
def _floor(s: Search, node: Node, survey: Survey, rows: U16s, size: int) -> int:
    """What `split` charges a part."""
    if s.even:
        return survey.floors[size]
    floor, answer = 0, node.position.table.answer
    for rank in range(size):
        floor += s.weight[answer[rows[rank] // SET_WORDS]] * node.charge[rank]
    return floor


@inlined
def _queue(survey: Survey, index: int, parts: Parts) -> None:
    """Put a guess in the queue for the size of its next part, or in the present one if that has gone by."""
    left = (survey.guesses + index).parts_left
    size = min(parts.sizes[left - 1] if left else 0, survey.size)
    survey.behind[index], survey.first[size] = survey.first[size], index


@inlined
def _start(s: Search, node: Node, survey: Survey, index: int) -> None:
    """Bound a guess by the sizes of its parts, and queue it."""
    guess = survey.guesses + index
    parts, bound, slot = parts_of(s, survey.groups, guess.column), node.weight, 0
    for i in range(parts.count):
        rows, size = parts.rows + slot * SLOT, parts.sizes[i]
        is_won = (size == 1) & (rows[0] == guess.column * SET_WORDS)
        bound, slot = bound + _floor(s, node, survey, rows, size - is_won), slot + slots_for(size)
    guess.bound, guess.parts_left, guess.slots_left = bound, parts.count, parts.slots
    _queue(survey, index, parts)
    s.nodes += 1
    s.work += _GUESS_WORK + (0 if s.even else 3 * node.position.size)


@inlined
def _next_guesses(s: Search, survey: Survey, hand: I32s, wanted: int) -> int:
    """Take up to so many guesses from the queue for the largest parts, and return how many."""
    while survey.size >= s.bulk_size and survey.first[survey.size] == _NOBODY:
        survey.size -= 1
    count = 0
    while count < wanted and survey.size >= s.bulk_size and survey.first[survey.size] != _NOBODY:
        hand[count] = survey.first[survey.size]
        survey.first[survey.size], count = survey.behind[hand[count]], count + 1
    for i in range(count):
        guess = survey.guesses + hand[i]
        parts = survey.groups.lists + guess.column
        prefetch(parts.sizes + guess.parts_left)
        for line in range(5):
            prefetch(parts.rows + (guess.slots_left * SLOT - 32 * line))
    return count


@inlined
def _take_part(s: Search, node: Node, survey: Survey, index: int, part: Waiting) -> None:
    """Fill in a guess's next part, and queue the guess again."""
    guess = part.owner = survey.guesses + index
    parts = parts_of(s, survey.groups, guess.column)
    size = parts.sizes[guess.parts_left - 1]
    guess.parts_left, guess.slots_left = guess.parts_left - 1, guess.slots_left - slots_for(size)
    _queue(survey, index, parts)
    rows, members = parts.rows + guess.slots_left * SLOT, claim_i32s(s, size + LANES)
    for member in range(0, size, LANES):
        store(members + member, widen32(load(rows + member)) >> 3)
    make_subset(s, part, node.position, members, size, True)
    enter(s, node, guess.column, part)
    set_key(s, part)
    expect(s, part)
    part.bound = _floor(s, node, survey, rows, size)
    s.work += _PART_WORK + _MEMBER_WORK * size


@inlined
def _credit(part: Waiting, before: int) -> None:
    part.owner.bound = min(part.owner.bound + part.bound - before, INFINITE)


@inlined
def _mark_legal(s: Search, node: Node, survey: Survey, part: Waiting) -> None:
    enter(s, node, part.owner.column, part)
    top, columns = s.top, legal_columns(s, part)
    for lane in range(part.first_lane, part.end_lane):
        for word in range(part.table.words):
            survey.legal_of[word * (SETS + 8) + lane] = columns[word]
    s.work += 8 * part.table.words
    s.top = top


@inlined
def _is_taken(s: Search, part: Waiting) -> bool:
    """Whether an equal part has lanes, in this thread or another. If not, this one is marked as having them.

    A wrong answer costs only time, as a part without lanes gets no more than the table then knows of it.
    """
    is_taken = read_shared(s.busy, part.key0 & BUSY_SLOTS - 1) == part.key1
    write_shared(s.busy, part.key0 & BUSY_SLOTS - 1, part.key1)
    return is_taken


@inlined
def _give_lanes(s: Search, node: Node, survey: Survey, part: Waiting) -> None:
    layers, holding, members = survey.layers + survey.lanes, survey.holding, part.members
    count = cut_layers(s, part, layers)
    part.rest = least_for_rest(s, part, layers, count)
    part.end_lane = survey.lanes = survey.lanes + count
    for lane in range(part.first_lane, part.end_lane):
        for member in range((survey.layers + lane).size):
            add_to_set(holding, members[member], lane)
    if s.mode != NORMAL:
        _mark_legal(s, node, survey, part)


@kernel
def _fill(s: Search, node: Node, survey: Survey, cutoff: int) -> None:
    """Take parts until the lanes are full, or no guess that is still in has a large one."""
    bottom, hand, count = s.top, claim_i32s(s, _HANDFUL), 1
    survey.lanes = survey.waiting_count = 0
    clear(survey.holding, node.position.table.rows * SET_WORDS)
    while count and not stopped(s):
        top, first = s.top, survey.waiting_count
        room = min((SETS - survey.lanes) // (1 if s.even else MOST_LAYERS), _MOST_WAITING - first)
        count = _next_guesses(s, survey, hand, min(room, _HANDFUL))
        for i in range(count):
            if (survey.guesses + hand[i]).bound < cutoff:
                _take_part(s, node, survey, hand[i], survey.waiting + survey.waiting_count)
                survey.waiting_count += 1
        for index in range(first, survey.waiting_count):
            part = survey.waiting + index
            floor = part.bound
            recall(s, part)
            _credit(part, floor)
            part.first_lane = part.end_lane = survey.lanes
            if part.known == FLOOR and not _is_taken(s, part):
                _give_lanes(s, node, survey, part)
        s.top = top
    s.top = bottom


@inlined
def _turn_legal(s: Search, survey: Survey, width: int) -> None:
    """From the legal columns of each lane, write the lanes in which each column is legal."""
    for word in range(SET_WORDS):
        rest = survey.lanes - word * 64
        used = -1 if rest >= 64 else (1 << max(rest, 0)) - 1
        survey.legal[word] = used if s.mode == NORMAL else 0
        for start in range(0, 0 if s.mode == NORMAL else width, LANES):
            columns = load(survey.legal_of + (start // LANES * (SETS + 8) + word * 64))
            bits = survey.finest[start // LANES]
            while bits:
                legal = ~where_equal(columns & (bits & -bits), 0) & used
                survey.legal[(start + lowest_bit(bits)) * SET_WORDS + word], bits = legal, bits & bits - 1
    s.work += 0 if s.mode == NORMAL else 80 * width


@kernel
def _settle(s: Search, survey: Survey, is_scanned: bool) -> None:
    """Raise the bounds of the waiting parts, and of their guesses with them."""
    for i in range(survey.waiting_count):
        part = survey.waiting + i
        before, bound, has_lanes = part.bound, part.rest, part.first_lane < part.end_lane
        if has_lanes and is_scanned:
            for lane in range(part.first_lane, part.end_lane):
                layer = survey.layers + lane
                bound += layer.weight * (3 * layer.size - survey.most[lane])
            part.bound, part.known = max(before, bound), SCANNED
            remember(s, part)
        if has_lanes:
            write_shared(s.busy, part.key0 & BUSY_SLOTS - 1, 0)
        elif part.known == FLOOR:
            recall(s, part)
        _credit(part, before)


@inlined
def _legal_columns(s: Search, position: Position) -> int:
    """How many columns need their legal lanes. In normal mode one stands for all."""
    return 1 if s.mode == NORMAL else (position.table.words + 1) * LANES


_LANE_BYTES = Layer.size_in_bytes + 4
_FIXED_BYTES = Survey.size_in_bytes + Waiting.size_in_bytes * _MOST_WAITING + _LANE_BYTES * SETS


@inlined
def _survey_bytes(s: Search, position: Position, count: int) -> int:
    """What `_new_survey` claims, and then the scan or the legal columns of one part."""
    view, size = position.table, position.size + 1
    lanes = (
        8 * SET_WORDS * view.rows
        + (8 + 4) * size
        + _HANDFUL * 4 * (size + 2 * LANES)
        + (2 * 8 * SET_WORDS + 3) * _legal_columns(s, position)
    )
    return (
        _FIXED_BYTES
        + 8 * view.words
        + 4 * count
        + lanes
        + groups_bytes(view.width, size)
        + BULK_BYTES
        + 4 * s.all_features
        + 20 * 64
    )


@inlined
def _new_survey(s: Search, node: Node, guesses: Surveyed, count: int) -> Survey:
    survey, position, size = claim_surveys(s, 1), node.position, node.position.size
    survey.guesses, survey.size = guesses, size
    survey.first, survey.behind = claim_i32s(s, size + 1), claim_i32s(s, count)
    for each in range(size + 1):
        survey.first[each] = _NOBODY
    survey.floors = claim_i64s(s, size + 1)
    survey.floors[0] = 0
    for rank in range(size):
        survey.floors[rank + 1] = survey.floors[rank] + s.weight[0] * node.charge[rank]
    survey.waiting = claim_waiting(s, _MOST_WAITING)
    survey.layers, survey.most = claim_layers(s, SETS), claim_i32s(s, SETS)
    survey.holding, columns = claim_i64s(s, position.table.rows * SET_WORDS), _legal_columns(s, position)
    survey.legal, survey.legal_of = claim_i64s(s, columns * SET_WORDS), claim_i64s(s, columns * 65 // 8)
    clear(survey.legal, columns * SET_WORDS)
    survey.finest = all_columns(s, position.table)
    if s.mode == HARD and count >= _FINEST_SHARE * s.least_bulk:
        keep_finest(s, position, survey.finest)
    spare = (s.end - s.limit) * 3 // 4
    s.limit += spare
    survey.groups = new_groups(s, position.table, position.members, size, spare)
    return survey


@kernel
def survey_guesses(s: Search, node: Node, guesses: Surveyed, count: int, cutoff: int) -> None:
    """Bound these guesses, whose columns are filled in, if the stack has room."""
    top, limit = s.top, s.limit
    for index in range(count):
        (guesses + index).bound = 0
    if node.position.table.rows <= MOST_ROWS and reserve_spare(s, _survey_bytes(s, node.position, count)):
        survey = _new_survey(s, node, guesses, count)
        for index in range(count):
            _start(s, node, survey, index)
        is_worth = True
        while is_worth:
            _fill(s, node, survey, cutoff)
            is_worth = survey.lanes >= s.least_bulk or survey.size >= s.bulk_size
            if is_worth:
                _turn_legal(s, survey, survey.groups.width)
                count_most_parts(
                    s, survey.groups, survey.holding, survey.legal, int(s.mode != NORMAL), survey.most
                )
            is_worth &= not stopped(s)
            _settle(s, survey, is_worth)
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
