"""Copy a position's rows, and the guesses worth scanning, into a small table of its own.

Where every guess may always be played, one that splits the candidates no more finely than another can be
dropped: on each subset of them the other does at least as well. That it might win at once does not matter, as
the other then singles it out, and it is still found in time. Two rules find such guesses.

- *Dominance.* Where a reply tells which features are shared, a guess is dominated by one that has all of its
  live features, which are those that some candidates have and some lack.
- *Duplicates.* The copy numbers each guess's replies in the order in which they first appear, so guesses that
  make the same parts get the same column.
"""

from guesstree.compiler.kernel.lang.lanes import LANES, filled, load_bits, store, where_equal
from guesstree.compiler.kernel.lang.linking import inlined, kernel
from guesstree.compiler.kernel.lang.memory import (
    Cells,
    I32s,
    I64s,
    claim_cells,
    claim_i32s,
    claim_i64s,
    claimer,
    clear,
    prefetch,
)
from guesstree.compiler.wins.kernel.legal import list_legal
from guesstree.compiler.wins.kernel.parts import row_offsets
from guesstree.compiler.wins.kernel.state import (
    DOMINANCE,
    DUPLICATES,
    NO_GUESS,
    NORMAL,
    Part,
    Search,
    View,
    may_claim,
    stopped,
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
            s.feature_tally[features[j]] += step


@inlined
def _is_dominated(s: Search, guess: int, size: int, others: I64s, live: I64s) -> bool:
    count = 0
    for i in range(guess * s.feature_count, (guess + 1) * s.feature_count):
        live[count] = s.features[i] * s.words
        count += 0 < s.feature_tally[s.features[i]] < size
    for word in range(0, s.words, 8):
        better = load_bits(others + word)
        for i in range(count):
            better = better & load_bits(s.holders + (live[i] + word))
        if where_equal(better, 0) != -1:
            return True
    return False


@kernel
def _list_undominated(s: Search, view: View, part: Part, columns: I32s) -> int:
    """Guesses are dropped one by one, each in favour of one that is still there."""
    top, kept, live, count = s.top, claim_i64s(s, s.words), claim_i64s(s, s.feature_count), 0
    clear(kept, s.words)
    for column in range(view.width):
        kept[view.guess[column] >> 6] |= 1 << (view.guess[column] & 63)
    _tally_features(s, view, part, 1)
    for column in range(view.width - 1, -1, -1):
        guess = view.guess[column]
        kept[guess >> 6] ^= 1 << (guess & 63)
        if not (stopped(s) or _is_dominated(s, guess, part.size, kept, live)):
            kept[guess >> 6] |= 1 << (guess & 63)
    _tally_features(s, view, part, -1)
    for column in range(view.width):
        columns[count] = column
        count += kept[view.guess[column] >> 6] >> (view.guess[column] & 63) & 1
    s.top = top
    return count


@inlined
def _renumber(s: Search, source: Cells, offsets: I64s, new: View, met: I32s) -> int:
    """Write the next column of a new view, and return a hash of it."""
    ids, target, stride, count, digest = s.tally, new.cells + new.width, new.stride, 0, 0
    for i in range(new.rows):
        reply = source[offsets[i]]
        known = ids[reply]
        met[count] = reply
        count += known == 0
        known = known if known else count
        ids[reply], target[i * stride] = known, known - 1
        digest = digest * 33 + known
    for i in range(count):
        ids[met[i]] = 0
    new.replies[new.width] = count
    return digest * _ODD >> 32


@inlined
def _is_duplicate(new: View, slots: I32s, slot: int) -> bool:
    """Whether the next column is like the last one that had its hash."""
    other, row = slots[slot] - 1, 0
    if other >= 0 and new.replies[other] == new.replies[new.width]:
        while (
            row < new.rows and new.cells[row * new.stride + other] == new.cells[row * new.stride + new.width]
        ):
            row += 1
    if row < new.rows:
        slots[slot] = new.width + 1
    return row == new.rows


@inlined
def _pad(new: View) -> None:
    for column in range(new.width, (new.width // LANES + 1) * LANES):
        new.replies[column] = 1
    for row in range(new.rows):
        store(new.cells + (row * new.stride + new.width), filled(new.cells, 0))


@kernel
def _copy(s: Search, view: View, part: Part, columns: I32s, count: int) -> View:
    """A view of the members and these columns. The part becomes the whole of it."""
    size, new = part.size, _claim_view(s, 1)
    own = size if s.own_columns else 0
    stride = ((count + own) // LANES + 2 | 1) * LANES
    if not may_claim(s, (size * s.cell_bytes + 24) * stride + 24 * size):
        return view
    new.cells, new.stride, new.rows, new.width = claim_cells(s, size * stride), stride, size, 0
    new.answer, new.guess, new.replies = claim_i32s(s, size), claim_i32s(s, stride), claim_i32s(s, stride)
    new.key0, new.key1, members, mask = view.key0, view.key1, claim_i32s(s, size), 1
    while mask < stride:
        mask = 2 * mask + 1
    top, offsets, met, slots = (
        s.top,
        row_offsets(s, view, part),
        claim_i32s(s, size + 1),
        claim_i32s(s, mask + 1),
    )
    clear(slots, mask + 1)
    for i in range(size):
        new.answer[i], members[i] = view.answer[part.members[i]], i
    merges, member, block = all_may_play(s) and s.pruning & DUPLICATES != 0, 0, -1
    for i in range(-own, count):
        column = part.members[i + own] if i < 0 else columns[i]
        while i >= 0 and member < own and part.members[member] < column:
            member += 1
        if i >= 0 and member < own and part.members[member] == column:
            continue  # the candidates' own columns came first
        if column // LANES != block:
            block = column // LANES
            if stopped(s):
                return view
            for row in range(size):
                prefetch(view.cells + (offsets[row] + (block + 1) * LANES))
        digest = _renumber(s, view.cells + column, offsets, new, met)
        is_spare = new.replies[new.width] == 1 or (merges and _is_duplicate(new, slots, digest & mask))
        new.guess[new.width] = view.guess[column]
        new.width += i < 0 or not is_spare
    _pad(new)
    s.top, part.members = top, members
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
    if not stopped(s):
        new.key0 = new.key1 = 0
        for column in range(new.width):
            new.key0 += s.guess_keys[2 * new.guess[column]]
            new.key1 += s.guess_keys[2 * new.guess[column] + 1]
    return new
