"""Gather parts in the lanes of a scan in bulk, and turn what `bulk.py` counts into bounds.

The bound is that of an ordinary scan. If no legal guess makes more than m parts of n candidates, counting one
more for a guess that can win, they cost at least 3n - m. Unequal weights are bounded layer by layer.
"""

from guesstree.compiler.kernels.common.planes import SET_WORDS, SETS, add_to_set
from guesstree.compiler.kernels.common.thread import BUSY_SLOTS, stopped
from guesstree.compiler.kernels.total.bulk import BULK_BYTES, count_most_parts
from guesstree.compiler.kernels.total.dominance import keep_finest
from guesstree.compiler.kernels.total.groups import Groups
from guesstree.compiler.kernels.total.layers import MOST_LAYERS, cut_layers, least_for_rest
from guesstree.compiler.kernels.total.legal import legal_columns
from guesstree.compiler.kernels.total.memo import recall, remember
from guesstree.compiler.kernels.total.room import rivals_bytes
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
    Surveyed,
    View,
    claim_layers,
)
from guesstree.compiler.kernels.total.views import all_columns
from guesstree.compiler.lang.lanes import LANES, load, where_equal
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import (
    I32s,
    I64s,
    Record,
    claim_i32s,
    claim_i64s,
    claimer,
    clear,
    read_shared,
    write_shared,
)
from guesstree.compiler.lang.native import lowest_bit

_MOST_WAITING = 2 * SETS  # Parts that are known, or equal to others, need no lanes.
_LEGAL_STRIDE = SETS + 8  # an odd number of cache lines
_LIGHT_SHARE = 20  # A layer with under one part in so many of the weight is not worth a lane.
_WORD_WORK, _COLUMN_WORK = 8, 80  # for the legal guesses


class Waiting(Position):
    """A part that waits for a scan. Its members last only until it has been admitted."""

    owner: Surveyed
    first_lane: int
    end_lane: int
    rest: int  # what it costs at least besides the layers in those lanes


class Batch(Record):
    """The parts for the next scan."""

    node: Node
    parts: Waiting
    count: int
    lanes: int  # in use
    layers: Layer  # for each lane
    most: I32s  # for each lane, the most parts that a guess makes of it
    holding: I64s  # for each row, the lanes that hold it
    needed: I64s  # a bit for each column that the scan needs
    legal_columns: I64s  # for each 64 columns, those that are legal in each lane
    legal_lanes: I64s  # for each column, the lanes in which it is legal; in normal mode one serves all


_claim_waiting, _claim_batches = claimer(Waiting), claimer(Batch)
_FIXED_BYTES = Waiting.size_in_bytes * _MOST_WAITING + (Layer.size_in_bytes + 4) * SETS + BULK_BYTES + 24 * 64


@inlined
def _legal_words(s: Search, view: View) -> int:
    return 1 if s.mode == NORMAL else view.words


@inlined
def batch_bytes(s: Search, view: View) -> int:
    """What `new_batch` claims, and the other functions for a while."""
    legal = 8 * (SETS + _LEGAL_STRIDE) * _legal_words(s, view)
    return (
        _FIXED_BYTES
        + 8 * SET_WORDS * view.rows
        + legal
        + 16 * view.words
        + rivals_bytes(s, view.words * LANES)
    )


@inlined
def new_batch(s: Search, node: Node, drops_columns: bool) -> Batch:
    """`drops_columns` says that there will be so many scans that it pays to look for needless columns."""
    batch, view = _claim_batches(s, 1), node.position.table
    batch.node, batch.parts, batch.count, batch.lanes = node, _claim_waiting(s, _MOST_WAITING), 0, 0
    batch.layers, batch.most = claim_layers(s, SETS), claim_i32s(s, SETS)
    batch.holding, words = claim_i64s(s, view.rows * SET_WORDS), _legal_words(s, view)
    batch.legal_columns, batch.legal_lanes = claim_i64s(s, words * _LEGAL_STRIDE), claim_i64s(s, words * SETS)
    clear(batch.holding, view.rows * SET_WORDS)
    clear(batch.legal_lanes, words * SETS)
    batch.needed = all_columns(s, view)
    if s.mode == HARD and drops_columns:
        keep_finest(s, node.position, batch.needed)
    return batch


@inlined
def room_in(s: Search, batch: Batch) -> int:
    """How many more parts are sure to fit."""
    return min((SETS - batch.lanes) // (1 if s.even else MOST_LAYERS), _MOST_WAITING - batch.count)


@inlined
def _credit(part: Waiting, before: int) -> None:
    part.owner.bound = min(part.owner.bound + part.bound - before, INFINITE)


@inlined
def _is_taken(s: Search, part: Waiting) -> bool:
    """Whether an equal part has lanes, in this thread or another. If not, this one is marked as having them.

    A wrong answer costs only time, as a part without lanes gets no more than the table then knows of it.
    """
    is_taken = read_shared(s.busy, part.key0 & BUSY_SLOTS - 1) == part.key1
    write_shared(s.busy, part.key0 & BUSY_SLOTS - 1, part.key1)
    return is_taken


@inlined
def _give_lanes(s: Search, batch: Batch, part: Waiting) -> None:
    """A layer that gets no lane is bounded by the most parts that a guess makes of the whole node."""
    layers, holding, members, whole = batch.layers + batch.lanes, batch.holding, part.members, 0
    count = cut_layers(s, part, layers)
    part.rest = least_for_rest(s, part, layers, count)
    for i in range(count):
        whole += (layers + i).weight * (layers + i).size
    for i in range(count):
        size, weight, lane = (layers + i).size, (layers + i).weight, batch.lanes
        if weight * size < whole // _LIGHT_SHARE:
            part.rest += weight * (3 * size - 1 - min(size, batch.node.capacity[1]))
            continue
        (batch.layers + lane).size, (batch.layers + lane).weight, batch.lanes = size, weight, lane + 1
        for member in range(size):
            add_to_set(holding, members[member], lane)
    part.end_lane = batch.lanes


@inlined
def _mark_legal(s: Search, batch: Batch, part: Waiting) -> None:
    enter(s, batch.node, part.owner.column, part)
    top, columns = s.top, legal_columns(s, part)
    for lane in range(part.first_lane, part.end_lane):
        for word in range(part.table.words):
            batch.legal_columns[word * _LEGAL_STRIDE + lane] = columns[word]
    s.work += _WORD_WORK * part.table.words
    s.top = top


@inlined
def admit(s: Search, batch: Batch, part: Waiting) -> None:
    """Credit a waiting part's guess with what the table knows, and give the part lanes if it needs them."""
    floor = part.bound
    recall(s, part)
    _credit(part, floor)
    part.first_lane = part.end_lane = batch.lanes
    if part.known == FLOOR and not _is_taken(s, part):
        _give_lanes(s, batch, part)
        if s.mode != NORMAL:
            _mark_legal(s, batch, part)


@inlined
def _find_legal_lanes(s: Search, batch: Batch, width: int) -> None:
    for word in range(SET_WORDS):
        rest = batch.lanes - word * 64
        used = -1 if rest >= 64 else (1 << max(rest, 0)) - 1
        batch.legal_lanes[word] = used if s.mode == NORMAL else 0
        for start in range(0, 0 if s.mode == NORMAL else width, LANES):
            columns = load(batch.legal_columns + (start // LANES * _LEGAL_STRIDE + word * 64))
            bits = batch.needed[start // LANES]
            while bits:
                lanes = ~where_equal(columns & (bits & -bits), 0) & used
                batch.legal_lanes[(start + lowest_bit(bits)) * SET_WORDS + word] = lanes
                bits &= bits - 1
    s.work += 0 if s.mode == NORMAL else _COLUMN_WORK * width


@kernel
def empty_batch(s: Search, batch: Batch, groups: Groups, with_scan: bool) -> None:
    """Raise the bounds of the parts, and of their guesses with them, and make room for the next."""
    if with_scan:
        _find_legal_lanes(s, batch, groups.width)
        count_most_parts(s, groups, batch.holding, batch.legal_lanes, int(s.mode != NORMAL), batch.most)
    is_scanned = with_scan and not stopped(s)
    for i in range(batch.count):
        part = batch.parts + i
        before, has_lanes = part.bound, part.first_lane < part.end_lane
        if has_lanes and is_scanned:
            bound = part.rest
            for lane in range(part.first_lane, part.end_lane):
                layer = batch.layers + lane
                bound += layer.weight * (3 * layer.size - batch.most[lane])
            part.bound, part.known = max(before, bound), SCANNED
            remember(s, part)
        if has_lanes:
            write_shared(s.busy, part.key0 & BUSY_SLOTS - 1, 0)
        elif part.known == FLOOR:
            recall(s, part)
        _credit(part, before)
    batch.count = batch.lanes = 0
    clear(batch.holding, batch.node.position.table.rows * SET_WORDS)
