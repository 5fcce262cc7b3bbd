"""Copy a position's rows, and the guesses worth scanning, into a small table of its own.

Where every guess may always be played, one that splits the candidates no more finely than another can be
dropped: on each subset of them the other does at least as well. That it might win at once does not matter, as
the other then singles it out, and it is still found in time. Two rules find such guesses.

- *Dominance.* Where a reply tells which features are shared, a guess is dominated by one that has all of its
  live features, which are those that some candidates have and some lack.
- *Duplicates.* Once each guess's replies are numbered in the order in which they first appear, guesses that
  make the same parts have the same column.
"""

from guesstree.compiler.kernels.common.thread import cut_short
from guesstree.compiler.kernels.common.views import any_has_all
from guesstree.compiler.kernels.wins.legal import list_legal
from guesstree.compiler.kernels.wins.state import (
    DOMINANCE,
    DUPLICATES,
    NO_GUESS,
    NORMAL,
    Part,
    Search,
    View,
    may_claim,
)
from guesstree.compiler.lang.lanes import (
    LANES,
    filled,
    load,
    maximum,
    store,
    widen32,
)
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import (
    I32s,
    I64s,
    claim_cells,
    claim_i32s,
    claim_i64s,
    claimer,
    clear,
)

_claim_view = claimer(View)
_ODD = 0x2545F4914F6CDD1D


@inlined
def all_may_play(s: Search) -> bool:
    return s.mode == NORMAL and s.withholds == 0


@inlined
def _tally_features(s: Search, view: View, part: Part, step: int) -> None:
    for i in range(part.size):
        features = s.features + view.answer[part.members[i]] * s.feature_count
        for j in range(s.feature_count):
            s.feature_value[features[j]] += step


@inlined
def _is_dominated(s: Search, guess: int, size: int, others: I64s, live: I32s) -> bool:
    count = 0
    for i in range(guess * s.feature_count, (guess + 1) * s.feature_count):
        live[count] = s.features[i] * s.words
        count += 0 < s.feature_value[s.features[i]] < size
    return any_has_all(others, s.holders, live, count, s.words)


@kernel
def _list_undominated(s: Search, view: View, part: Part, columns: I32s) -> int:
    """Guesses are dropped one by one, each in favour of one that is still there."""
    top, kept, live, count = s.top, claim_i64s(s, s.words), claim_i32s(s, s.feature_count), 0
    clear(kept, s.words)
    for column in range(view.width):
        kept[view.guess[column] >> 6] |= 1 << (view.guess[column] & 63)
    _tally_features(s, view, part, 1)
    for column in range(view.width - 1, -1, -1):
        guess = view.guess[column]
        kept[guess >> 6] ^= 1 << (guess & 63)
        if not (cut_short(s) or _is_dominated(s, guess, part.size, kept, live)):
            kept[guess >> 6] |= 1 << (guess & 63)
    _tally_features(s, view, part, -1)
    s.work += view.width * (100 + s.words // 2)
    for column in range(view.width):
        columns[count] = column
        count += kept[view.guess[column] >> 6] >> (view.guess[column] & 63) & 1
    s.top = top
    return count


@inlined
def _renumber(s: Search, view: View, column: int, met: I32s) -> int:
    """Number a column's replies in the order in which they first appear, and return a hash of it."""
    ids, cells, stride, count, digest = s.tally, view.cells + column, view.stride, 0, 0
    for row in range(view.rows):
        reply = cells[row * stride]
        known = ids[reply]
        met[count] = reply
        count += known == 0
        known = known if known else count
        ids[reply], cells[row * stride] = known, known - 1
        digest = digest * 33 + known
    for i in range(count):
        ids[met[i]] = 0
    view.replies[column], s.work = count, s.work + 20 + 6 * view.rows
    return digest * _ODD >> 32


@kernel
def renumber_root(s: Search, everyone: Part) -> None:
    """Scans spend time on every reply id up to the highest, and a guess gets few of a rule's replies."""
    root = s.root
    if not may_claim(s, (LANES * s.cell_bytes + 4) * root.rows):
        return
    block, met = _claim_view(s, 1), claim_i32s(s, root.rows + 1)
    block.cells, block.stride, block.rows = claim_cells(s, root.rows * LANES), LANES, root.rows
    for start in range(0, root.width, LANES):
        if cut_short(s):
            return
        block.replies = root.replies + start
        for row in range(root.rows):
            store(block.cells + row * LANES, load(root.cells + (row * root.stride + start)))
        for lane in range(LANES):
            _renumber(s, block, lane, met)
        for row in range(root.rows):
            store(root.cells + (row * root.stride + start), load(block.cells + row * LANES))


@inlined
def _are_alike(view: View, column: int, other: int) -> bool:
    row = 0
    while row < view.rows and view.cells[row * view.stride + column] == view.cells[row * view.stride + other]:
        row += 1
    return row == view.rows


@kernel
def _drop_duplicates(s: Search, view: View, own: int) -> None:
    """Renumber the columns, and drop those that tell nothing or repeat another, except the first `own`."""
    top, mask, width, merges = s.top, 1, 0, all_may_play(s) and s.pruning & DUPLICATES != 0
    while mask < view.width:
        mask = 2 * mask + 1
    met, slots = claim_i32s(s, view.rows + 1), claim_i32s(s, mask + 1)
    clear(slots, mask + 1)
    for column in range(view.width):
        slot = slots + (_renumber(s, view, column, met) & mask)
        is_spare = view.replies[column] == 1 or (
            merges and slot[0] > 0 and _are_alike(view, column, slot[0] - 1)
        )
        if column < own or not is_spare:
            for row in range(view.rows if width < column else 0):
                view.cells[row * view.stride + width] = view.cells[row * view.stride + column]
            view.guess[width], view.replies[width], slot[0] = (
                view.guess[column],
                view.replies[column],
                width + 1,
            )
            width += 1
    s.top, view.width = top, width


@inlined
def _finish(view: View) -> None:
    """Clear the columns past the width, and find each one's highest reply id."""
    for row in range(view.rows):
        store(view.cells + (row * view.stride + view.width), filled(view.cells, 0))
    for start in range(0, view.width, LANES):
        highest = filled(view.cells, 0)
        for row in range(view.rows):
            highest = maximum(highest, load(view.cells + (row * view.stride + start)))
        store(view.replies + start, widen32(highest) + 1)


@inlined
def _put_members_first(part: Part, columns: I32s, count: int, ordered: I32s) -> int:
    """Write the candidates' own columns and then the others, and return their number."""
    width, member = part.size, 0
    for i in range(part.size):
        ordered[i] = part.members[i]
    for i in range(count):
        while member < part.size and part.members[member] < columns[i]:
            member += 1
        ordered[width] = columns[i]
        width += member == part.size or part.members[member] != columns[i]
    return width


@kernel
def _copy(s: Search, view: View, part: Part, columns: I32s, count: int) -> View:
    """A view of the members and these columns. The part becomes the whole of it."""
    size, new = part.size, _claim_view(s, 1)
    if s.own_columns:
        if not may_claim(s, 4 * (count + size)):
            return view
        ordered = claim_i32s(s, count + size + 1)
        columns, count = ordered, _put_members_first(part, columns, count, ordered)
    stride = (count // LANES + 2 | 1) * LANES
    if not may_claim(s, (size * s.cell_bytes + 16) * stride + 12 * size):
        return view
    new.cells, new.stride, new.rows, new.width = claim_cells(s, size * stride), stride, size, count
    new.answer, new.guess, new.replies = claim_i32s(s, size), claim_i32s(s, stride), claim_i32s(s, stride)
    new.key0, new.key1, new.is_root, members = view.key0, view.key1, 0, claim_i32s(s, size)
    for i in range(count):
        new.guess[i] = view.guess[columns[i]]
    for row in range(0, size, 2):
        if cut_short(s):
            return view
        other = min(row + 1, size - 1)
        a, b = view.cells + part.members[row] * view.stride, view.cells + part.members[other] * view.stride
        new_a, new_b = new.cells + row * stride, new.cells + other * stride
        for i in range(count):
            column = columns[i]
            new_a[i], new_b[i] = a[column], b[column]
    for row in range(size):
        new.answer[row], members[row] = view.answer[part.members[row]], row
    if size < s.narrow_size or not s.reveals:  # Dominance leaves few duplicates.
        _drop_duplicates(s, new, size if s.own_columns else 0)
    _finish(new)
    s.work += 4 * (size + 2) * count
    part.members = members
    return new


@kernel
def narrow(s: Search, view: View, part: Part) -> View:
    """Move a position to a view of its own, without the guesses that it has no use for."""
    if not may_claim(s, 4 * view.width + 8 * s.words):
        return view
    columns, count = claim_i32s(s, view.width + 1), view.width
    if s.reveals and all_may_play(s) and s.pruning & DOMINANCE and part.size >= s.narrow_size:
        count = _list_undominated(s, view, part, columns)
    else:
        for column in range(count):
            columns[column] = column
    return _copy(s, view, part, columns, count)


@kernel
def restrict(s: Search, view: View, part: Part, guess: int) -> View:
    """Move a position to a view of the guesses that are legal after the one that led to it."""
    if s.mode == NORMAL or guess == NO_GUESS or not may_claim(s, 4 * view.width + 8 * s.words):
        return view
    columns = claim_i32s(s, view.width + 1)
    new = _copy(s, view, part, columns, list_legal(s, view, part, guess, columns))
    if not cut_short(s):
        new.key0 = new.key1 = _ODD  # Zero stands for all the guesses, and there may be none.
        for column in range(new.width):
            new.key0 += s.guess_keys[2 * new.guess[column]]
            new.key1 += s.guess_keys[2 * new.guess[column] + 1]
    return new
