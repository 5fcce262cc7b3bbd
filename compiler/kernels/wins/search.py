"""Branch and bound on losses. A guess's loss is the sum of the losses of its parts.

Each function here returns the exact loss if that is below its cutoff, and otherwise a lower bound that is no
less than the cutoff. Under a beam those are for the smaller game in which only the beam's guesses may be
played. Once the search is `cut_short`, results mean nothing, and none is filed.
"""

from guesstree.compiler.kernels.common.thread import cut_short
from guesstree.compiler.kernels.common.views import is_last_resort, is_withheld, row_offsets, tells
from guesstree.compiler.kernels.wins.census import census_bytes, take_census
from guesstree.compiler.kernels.wins.last_split import collisions, hopeless_excess, rough_losses
from guesstree.compiler.kernels.wins.memo import bucket_of, recall, remember, set_key
from guesstree.compiler.kernels.wins.order import next_column, queue_bytes, queue_guesses
from guesstree.compiler.kernels.wins.parts import (
    SPLIT_BYTES,
    claim_parts,
    least_loss,
    least_losses,
    new_part,
    split,
    weight_of,
)
from guesstree.compiler.kernels.wins.state import (
    CAPACITY,
    NO_TREE,
    NORMAL,
    SHORTCUT,
    Part,
    Search,
    View,
    may_claim,
)
from guesstree.compiler.kernels.wins.subsets import pass_on, suits_subsets
from guesstree.compiler.kernels.wins.survey import suits_survey, survey
from guesstree.compiler.kernels.wins.views import narrow, restrict
from guesstree.compiler.lang.lanes import LANES, least, store, where_below
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import claim_cells, claim_i32s, claim_u16s, prefetch
from guesstree.compiler.lang.native import lowest_bit

_FIRST_TRIES = 2  # guesses to try before a survey, which needs a good cutoff
_CANDIDATE_TRIES = 3
_MOST_WEIGHED = 200  # with more members than this, comparing pairs is slower than counting parts
_LANE_LIMIT = 0xFFFF


@kernel
def solve(s: Search, view: View, given: Part, splits: int, cutoff: int, played: int) -> int:
    """The loss of a position of two or more. `played` is the guess that led to it from this view, if any."""
    if splits == 0 and not (s.withholds or s.may_stick):
        return weight_of(s, view, given, s.final)
    if not may_claim(s, 0):
        return NO_TREE
    top, part = s.top, new_part(s, given.members, given.size)
    view, part.loss = restrict(s, view, part, played), given.loss
    set_key(s, view, part, splits)
    recall(s, part)
    if not part.exact and part.loss < cutoff and not cut_short(s):
        s.nodes += 1
        if splits == 0:
            loss, cutoff = _without_splits(s, view, part), NO_TREE + 1
        elif splits == 1 and not is_last_resort(s, view, part):
            loss = _last_split(s, view, part, cutoff)
        else:
            loss = _branch(s, view, part, splits, cutoff)
        part.loss, part.exact = loss, loss < cutoff
        remember(s, part, splits)
    s.top = top
    return part.loss


@kernel
def play(s: Search, view: View, whole: Part, column: int, splits: int, cutoff: int, capacity: int) -> int:
    """The loss of a guess. `capacity` holds for each of its parts."""
    if not may_claim(s, SPLIT_BYTES * whole.size):
        return NO_TREE
    top, parts, left, loss = s.top, claim_parts(s, whole.size // 2), max(splits - 1, 0), 0
    count, is_opener = split(s, view, whole, column, parts), suits_subsets(s, view, whole, left)
    if is_opener:
        s.played[column] = 1
    # A result for the guesses that are legal here is a bound for the fewer that are legal there.
    recalls = left > 0 and (s.mode == NORMAL or not (s.withholds or s.beam))
    for i in range(count):
        (parts + i).loss = least_loss(s, view, parts + i, capacity)
        loss += (parts + i).loss
        if recalls:
            set_key(s, view, parts + i, left)
            prefetch(bucket_of(s, parts + i))
    for i in range(count if recalls and loss < cutoff else 0):
        loss -= (parts + i).loss
        recall(s, parts + i)
        loss += (parts + i).loss
    for i in range(count):
        part = parts + i
        if loss < cutoff and not (part.exact and s.mode == NORMAL):
            others = loss - part.loss
            part.loss = solve(s, view, part, left, cutoff - others, view.guess[column])
            loss = others + part.loss
            if is_opener:
                pass_on(s, part, left)
    s.top = top
    return min(loss, NO_TREE)


@inlined
def _without_splits(s: Search, view: View, part: Part) -> int:
    """Under `guess`, the heaviest candidate that may be played is the only one to be found."""
    weight = weight_of(s, view, part, 0)
    if s.may_stick:
        return weight if _branch(s, view, part, 0, NO_TREE) < NO_TREE else NO_TREE
    if not s.final:
        return weight
    for i in range(part.size):
        if not is_withheld(s, view, part.members[i]):
            return weight - s.weight[view.answer[part.members[i]]]
    return weight_of(s, view, part, 1) if is_last_resort(s, view, part) else weight


@kernel
def _last_split(s: Search, view: View, part: Part, cutoff: int) -> int:
    """Scan all the guesses, and play those that might be best."""
    top, size, best, floor = s.top, part.size, cutoff, part.loss
    if not may_claim(s, (2 * LANES + 24) * size):
        return NO_TREE
    offsets, lightest, counts = row_offsets(s, view, part), least_losses(s, view, part), claim_u16s(s, LANES)
    seen, weights, shift = claim_cells(s, (size + 3) * LANES), claim_i32s(s, size), 0
    by_count = s.even != 0 and s.final != 0
    weighs = not by_count and size <= min(_MOST_WEIGHED, 4 * s.pairwise_limit)
    while weighs and weight_of(s, view, part, 0) >> shift >= _LANE_LIMIT:
        shift += 1
    for i in range(size):
        weights[i] = s.weight[view.answer[part.members[i]]] >> shift if weighs else 0
    enough, start = hopeless_excess(lightest, size, best), 0
    while start < view.width and best > floor and not cut_short(s):
        if weighs:
            enough = min((best - 1 >> shift) + 1, _LANE_LIMIT)
            lanes = rough_losses(s, view.cells + start, offsets, size, weights, enough)
        else:
            lanes = collisions(s, view, start, offsets, size, seen, enough)
        hopeful = where_below(lanes, enough)
        if hopeful and by_count and s.pruning & SHORTCUT and not s.withholds:
            enough, hopeful = least(lanes), 0
            best = lightest[enough]
        store(counts, lanes)
        while hopeful:
            lane, hopeful = lowest_bit(hopeful), hopeful & hopeful - 1
            column, bound = start + lane, counts[lane] << shift if weighs else lightest[counts[lane]]
            if (
                bound < best
                and column < view.width
                and not is_withheld(s, view, column)
                and tells(view, part, column)
            ):
                best = min(best, play(s, view, part, column, 1, best, size))
                enough = hopeless_excess(lightest, size, best)
        start, s.work = start + LANES, s.work + 20 + size * min(size, 32) // 2
    s.top = top
    return best


@inlined
def _meets_floor(s: Search, view: View, part: Part, splits: int) -> bool:
    """Whether one of the first candidates loses nothing, which in a small position saves a census."""
    if not (
        s.pruning & SHORTCUT and s.own_columns and part.loss == 0 and splits > 0 and part.size < s.narrow_size
    ):
        return False
    for i in range(min(part.size, _CANDIDATE_TRIES if part.size <= 4 or splits == 2 else 0)):
        column = part.members[i]
        if not is_withheld(s, view, column) and play(s, view, part, column, splits, 1, part.size) == 0:
            return True
    return False


@kernel
def _branch(s: Search, view: View, given: Part, splits: int, cutoff: int) -> int:
    """Try the guesses, the most even first. With no splits, any one that finishes the game will do."""
    if _meets_floor(s, view, given, splits):
        return 0
    top, part = s.top, new_part(s, given.members, given.size)
    if s.mode == NORMAL and not s.beam:
        view = narrow(s, view, part)
    if not may_claim(s, census_bytes(view, part) + queue_bytes(view)):
        return NO_TREE
    census = take_census(s, view, part, splits)
    floor, best, tried = max(census.floor, given.loss) if splits else NO_TREE - 1, cutoff, 0
    if cut_short(s) or (floor >= cutoff and s.pruning & CAPACITY):
        s.top = top
        return floor
    queue = queue_guesses(s, view, part, census, cutoff)
    most_tries = s.beam if s.beam and splits > 1 else view.width  # With fewer, the proof shares the result.
    while queue.count and best > floor and tried < most_tries and not cut_short(s):
        if tried == _FIRST_TRIES and suits_survey(s, view, splits):
            survey(s, view, part, census, queue.columns, queue.queued, best)
        column, tried = next_column(queue), tried + 1
        if census.bound[column] < best:
            best = min(best, play(s, view, part, column, splits, best, census.capacity))
    s.top = top
    return best
