"""Decide whether two splitting guesses can finish a position, by sets that one cannot.

A *knot* is a set of answers that no guess tells all apart. A set that holds a knot is one too. So with two
splitting guesses left, a first guess fails if it keeps a knot within one part, and one look at a small knot
rules out thousands of guesses. Where every guess is legal, a knot is one in every position, so each thread
keeps those that it has found. A guess that no known knot rules out is tried. If it fails, its failing part is
cut down to a new knot.
"""

from guesstree.compiler.kernels.common.heap import sift
from guesstree.compiler.kernels.common.pairwise import collide_pairwise
from guesstree.compiler.kernels.common.thread import stopped
from guesstree.compiler.kernels.total.state import EXACT, INFINITE, NO_GUESS, Position, Search
from guesstree.compiler.kernels.total.views import all_columns
from guesstree.compiler.lang.lanes import LANES, load, where_below, where_equal
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I32s, I64s, claim_cells, claim_i32s, claim_i64s
from guesstree.compiler.lang.native import lowest_bit

KNOT_WORDS = 24  # a kept knot is its size and then its answers
MOST_KNOTS = 1 << 14  # after these, the oldest are replaced
MOST_REPLIES = 255  # a pairwise scan counts in a byte


@inlined
def suits_knots(s: Search, position: Position) -> bool:
    """Knots are of the whole table, and on a narrowed view the usual search is quicker."""
    is_whole = position.table.rows == s.root.rows
    return s.any_tree != 0 and position.left - s.final == 2 and position.size >= s.knot_size and is_whole


@kernel
def _is_knot(s: Search, answers: I32s, size: int) -> bool:
    if size > s.most_parts:
        return True
    top, root = s.top, s.root
    offsets, seen = claim_i64s(s, size + 3), claim_cells(s, (size + 3) * LANES)
    for i in range(size + 3):
        offsets[i] = answers[i if i < size else 0] * root.stride
    column = 0
    while column < root.width and not where_below(
        collide_pairwise(root.cells + column, offsets, size, seen, 1), 1
    ):
        column += LANES
    s.work += column // LANES * 8 * size
    s.top = top
    return column >= root.width


@inlined
def _rule_out(s: Search, knot: I32s, size: int, alive: I64s) -> None:
    """Clear from `alive` the guesses that keep a knot together."""
    for word in range(s.root.words):
        together, cells = alive[word], s.root.cells + word * LANES
        if together:
            first, i = load(cells + knot[0] * s.root.stride), 1
            while together and i < size:
                together &= where_equal(load(cells + knot[i] * s.root.stride), first)
                i += 1
            alive[word] ^= together


@inlined
def _apply_known(s: Search, position: Position, alive: I64s) -> None:
    is_candidate = s.column_of
    for member in range(position.size):
        is_candidate[position.members[member]] = 1
    for index in range(min(s.knot_count, MOST_KNOTS)):
        knot, held = s.knots + index * KNOT_WORDS, 0
        while held < knot[0] and is_candidate[knot[held + 1]]:
            held += 1
        if held == knot[0]:
            _rule_out(s, knot + 1, held, alive)
    for member in range(position.size):
        is_candidate[position.members[member]] = 0


@inlined
def _most_alike_first(s: Search, answers: I32s, size: int) -> None:
    """Sort answers by how many features they share with the others."""
    top, count, holders = s.top, s.feature_count, s.feature_value
    heap = claim_i64s(s, size + 1)
    for i in range(size * count):
        holders[s.features[answers[i // count] * count + i % count]] += 1
    for i in range(size):
        shared = 0
        for j in range(count):
            shared += holders[s.features[answers[i] * count + j]]
        heap[i] = size * count - shared << 32 | answers[i]
    for i in range(size * count):
        holders[s.features[answers[i // count] * count + i % count]] = 0
    for slot in range(size // 2 - 1, -1, -1):
        sift(heap, size, slot, heap[slot])
    for i in range(size):
        answers[i] = heap[0] & 0xFFFFFFFF
        sift(heap, size - i - 1, 0, heap[size - i - 1])
    s.top = top


@inlined
def _cut_down(s: Search, knot: I32s, size: int) -> int:
    """Drop a knot's least alike answers for as long as it stays one, and return its new size."""
    while size >= KNOT_WORDS:
        _most_alike_first(s, knot, size)
        smaller = max(size * 2 // 3, KNOT_WORDS - 1)
        if not _is_knot(s, knot, smaller):
            return size
        size = smaller
    _most_alike_first(s, knot, size)
    for i in range(size - 1, -1, -1):
        knot[i], knot[size - 1] = knot[size - 1], knot[i]
        size -= _is_knot(s, knot, size - 1)
    return size


@inlined
def _failing_part(s: Search, position: Position, guess: int, part: I32s) -> int:
    """Write the guess's largest part that is a knot, and return its size, or 0 if none is."""
    top, sizes, cells, size = s.top, s.part_size, s.root.cells + guess, position.size
    replies, heap, parts = claim_i32s(s, size), claim_i64s(s, size + 1), 0
    for member in range(size):
        replies[member] = cells[position.members[member] * s.root.stride]
        sizes[replies[member]] += 1
    for member in range(size):
        heap[parts] = size - sizes[replies[member]] << 32 | replies[member]
        parts += sizes[replies[member]] > 1
        sizes[replies[member]] = 0
    for slot in range(parts // 2 - 1, -1, -1):
        sift(heap, parts, slot, heap[slot])
    count = 0
    while parts and not count:
        for member in range(size):
            part[count] = position.members[member]
            count += replies[member] == heap[0] & 0xFFFFFFFF
        count, parts = count if _is_knot(s, part, count) else 0, parts - 1
        sift(heap, parts, 0, heap[parts])
    s.top = top
    return count


@kernel
def untangle(s: Search, position: Position) -> None:
    """Settle a position that `suits_knots`: it has a tree, which costs 0, or it has none."""
    top, alive, guess = s.top, all_columns(s, s.root), NO_GUESS
    part = claim_i32s(s, position.size + 1)
    _rule_out(s, position.members, position.size, alive)  # a guess that splits nothing is never needed
    _apply_known(s, position, alive)
    for word in range(s.root.words):
        while alive[word] and guess == NO_GUESS and not stopped(s):
            column = word * LANES + lowest_bit(alive[word])
            s.nodes += 1
            size = _failing_part(s, position, column, part)
            if size == 0:
                guess = column
                continue
            size = _cut_down(s, part, size)
            _rule_out(s, part, size, alive)  # this guess among them
            if size < KNOT_WORDS:
                kept = s.knots + s.knot_count % MOST_KNOTS * KNOT_WORDS
                kept[0], s.knot_count = size, s.knot_count + 1
                for i in range(size):
                    kept[i + 1] = part[i]
    if guess == NO_GUESS:
        position.bound = INFINITE
    else:
        position.bound, position.known, position.guess = 0, EXACT, guess
    s.top = top
