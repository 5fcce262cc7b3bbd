"""With two splits left, bound many guesses at once by scanning their parts in bulk.

A part that no guess divides into more than k sets yields at most k wins. `bulk.py` finds that
k for 512 sets at once. Each guess whose bound is below the cutoff puts its largest unscanned part in the next
batch, unless `neighbours.py` can rule the guess out. The scan counts all the guesses of the view, so its
bound also holds where some are withheld, or become illegal.
"""

from guesstree.compiler.kernels.common.planes import MOST_REPLIES, SET_WORDS, SETS, add_to_set
from guesstree.compiler.kernels.common.thread import cut_short
from guesstree.compiler.kernels.wins.bulk import bulk_bytes, count_most_parts
from guesstree.compiler.kernels.wins.census import NO_MARK, next_mark
from guesstree.compiler.kernels.wins.memo import recall, remember, set_key
from guesstree.compiler.kernels.wins.neighbours import (
    Neighbours,
    add_neighbour,
    neighbours_bytes,
    new_neighbours,
    parts_at_most,
)
from guesstree.compiler.kernels.wins.parts import claim_parts, least_loss, new_part
from guesstree.compiler.kernels.wins.state import (
    NEIGHBOURS,
    NORMAL,
    SURVEYS,
    Census,
    Part,
    Search,
    View,
    counts_suffice,
    may_claim,
)
from guesstree.compiler.lang.lanes import LANES, greatest, load
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import (
    I32s,
    I64s,
    Record,
    claim_i32s,
    claim_i64s,
    claimer,
    clear,
)

_LOOK_AHEAD = 4  # how many parts of a guess are compared with those scanned so far
_SLOTS = 8 * SETS
_FIXED_BYTES = SETS * (Part.size_in_bytes + 16) + 4 * _SLOTS


class Batch(Record):
    """The parts that wait for a scan."""

    parts: Part
    count: int
    room: I32s  # for their members
    used: int
    slots: I32s  # by the low bits of a key, the last lane that had them
    scanned: Neighbours
    cutoff: int


_claim_batch = claimer(Batch)


@inlined
def suits_survey(s: Search, view: View, splits: int) -> bool:
    """With withheld words, a result for more legal guesses need not be a bound for fewer."""
    if splits != 2 or not s.pruning & SURVEYS or s.beam or (s.withholds and s.mode != NORMAL):
        return False
    most = 0
    for start in range(0, view.width, LANES):
        most = max(most, greatest(load(view.replies + start)))
    return most <= MOST_REPLIES


@kernel
def _count_most_parts(s: Search, view: View, whole: Part, holding: I64s, most: I32s) -> None:
    """Write for each set the most parts that a guess makes of it. `holding` has each member's bits."""
    size = count_most_parts(s, view, whole.members, whole.size, holding, most)
    s.work += view.width * 2 * (size + 128)


@inlined
def _next_part(s: Search, view: View, whole: Part, census: Census, column: int, last: int, part: Part) -> int:
    """Write a guess's part whose mark comes next below `last`, and return that mark."""
    cells, members, stride, tally, size = view.cells + column, whole.members, view.stride, s.tally, 0
    mark = next_mark(census, column, last)
    if mark < 0:
        for i in range(whole.size):
            tally[cells[members[i] * stride]] += 1
        for reply in range(view.replies[column]):
            each, tally[reply] = tally[reply] << 16 | reply, 0
            mark = max(mark, each if each < last else 0)
    found, s.work = part.members, s.work + 100 + 4 * whole.size
    for i in range(whole.size if mark >> 16 >= s.survey_size else 0):
        found[size] = members[i]
        size += cells[members[i] * stride] == mark & 0xFFFF
    part.size, part.exact = size, 0
    part.loss = least_loss(s, view, part, census.capacity)
    return mark


@inlined
def _credit(census: Census, column: int, part: Part) -> None:
    """Count a part's known loss in the guess's bound, in place of the estimate from its excess."""
    census.known[column] += part.loss
    census.excess[column] = max(census.excess[column] - max(part.size - census.capacity, 0), 0)
    bound = census.known[column] + census.lightest[census.excess[column]]
    census.bound[column] = max(census.bound[column], bound)


@inlined
def _scan(s: Search, view: View, whole: Part, batch: Batch) -> None:
    """Scan a batch, and file the bounds of its parts."""
    top, holding, most = s.top, claim_i64s(s, whole.size * SET_WORDS), claim_i32s(s, SETS)
    clear(holding, whole.size * SET_WORDS)
    for i in range(whole.size):
        s.place[whole.members[i]] = i
    for lane in range(batch.count):
        part = batch.parts + lane
        for i in range(part.size):
            add_to_set(holding, s.place[part.members[i]], lane)
    _count_most_parts(s, view, whole, holding, most)
    for lane in range(0 if cut_short(s) else batch.count):
        part = batch.parts + lane
        part.loss, part.exact = least_loss(s, view, part, most[lane]), counts_suffice(s)
        remember(s, part, 1)
        if s.pruning & NEIGHBOURS:
            add_neighbour(batch.scanned, part, most[lane])
    s.nodes += batch.count
    s.top = top


@inlined
def _enlist(batch: Batch, part: Part) -> int:
    """Take the next part into the batch, unless it is there already, and return its lane."""
    slot = batch.slots + (part.key0 & _SLOTS - 1)
    other = batch.parts + slot[0]
    if slot[0] >= batch.count or other.key0 != part.key0 or other.key1 != part.key1:
        slot[0], batch.count, batch.used = batch.count, batch.count + 1, batch.used + part.size
    return slot[0]


@inlined
def _is_ruled_out(
    s: Search, view: View, whole: Part, census: Census, batch: Batch, column: int, mark: int
) -> bool:
    """Whether the neighbours of a guess's next few parts bring it to the cutoff. The first is in hand."""
    top, part, bound = s.top, batch.parts + batch.count, census.known[column]
    other = new_part(s, claim_i32s(s, whole.size + 1), 0)
    for step in range(_LOOK_AHEAD if batch.scanned.count else 0):
        if step:
            mark, part = _next_part(s, view, whole, census, column, mark, other), other
        loss = max(part.loss, least_loss(s, view, part, parts_at_most(batch.scanned, part)))
        bound += loss
        if bound >= batch.cutoff or bound + loss * (_LOOK_AHEAD - 1 - step) < batch.cutoff:
            break  # The smaller parts that follow are unlikely to lose more than this one.
    s.top, census.bound[column] = top, max(census.bound[column], bound)
    return bound >= batch.cutoff


@kernel
def _advance(s: Search, view: View, whole: Part, census: Census, batch: Batch, column: int, mark: int) -> int:
    """Credit a guess's parts that are known, up to one that needs a scan. Returns its mark, or 0 if none."""
    part = batch.parts + batch.count
    part.members = batch.room + batch.used
    while census.bound[column] < batch.cutoff:
        mark = _next_part(s, view, whole, census, column, mark, part)
        if part.size == 0:
            break
        set_key(s, view, part, 1)
        if not recall(s, part) or (counts_suffice(s) and not part.exact):
            return 0 if _is_ruled_out(s, view, whole, census, batch, column, mark) else mark
        _credit(census, column, part)
    return 0


@kernel
def survey(
    s: Search, view: View, whole: Part, census: Census, columns: I32s, count: int, cutoff: int
) -> None:
    """Raise the bounds of these guesses, for as long as enough of them are below the cutoff."""
    top, size = s.top, whole.size
    if not may_claim(
        s, _FIXED_BYTES + 16 * count + (4 * SETS + 80) * size + bulk_bytes(size) + neighbours_bytes(s, view)
    ):
        return
    live, lanes, marks = claim_i32s(s, count), claim_i32s(s, count), claim_i64s(s, count)
    batch = _claim_batch(s, 1)
    batch.parts, batch.room = claim_parts(s, SETS), claim_i32s(s, SETS * (size + 1))
    batch.slots, batch.scanned, batch.cutoff = claim_i32s(s, _SLOTS), new_neighbours(s, view), cutoff
    clear(batch.slots, _SLOTS)
    for i in range(count):
        live[i], marks[i] = columns[i], NO_MARK
    # The guesses wait in a ring. Each goes to the back once it has put a part in the batch.
    front, waiting = 0, count
    while waiting and not cut_short(s):
        batch.count = batch.used = kept = 0
        back = front + waiting
        while front < back and batch.count < SETS and not cut_short(s):
            column, front = live[front % count], front + 1
            mark = _advance(s, view, whole, census, batch, column, marks[(front - 1) % count])
            if mark:
                place, kept = (back + kept) % count, kept + 1
                live[place], marks[place], lanes[place] = (
                    column,
                    mark,
                    _enlist(batch, batch.parts + batch.count),
                )
        if batch.count < s.least_survey:
            break
        _scan(s, view, whole, batch)
        for i in range(back, back + kept):
            _credit(census, live[i % count], batch.parts + lanes[i % count])
        waiting = back + kept - front
    s.top = top
