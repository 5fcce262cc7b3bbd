"""Scan 512 sets of candidates at once, for the most parts that a guess makes of each.

Each answer has a bit for every set that holds it. For a guess, those bits are merged into a word for each
reply, so a set's bit is then on in as many words as the guess makes parts of it. That takes one step for each
answer, however many sets hold it. Each piece of the sets goes through only the answers that it holds.

`total/bulk.py` is quicker for each scan, but first sorts the answers for every guess. That would not pay
here, where `neighbours.py` leaves a position only a few scans.
"""

from guesstree.compiler.kernels.common.planes import (
    MOST_REPLIES,
    PLANE_WORDS,
    SET_WORDS,
    any_set,
    carry_of,
    load_sets,
    piece_words,
    read_counts,
)
from guesstree.compiler.kernels.common.thread import Thread, stopped
from guesstree.compiler.kernels.common.views import Grid
from guesstree.compiler.lang.lanes import (
    LANES,
    Bits,
    filled,
    load,
    maximum,
    store,
    store_bits,
)
from guesstree.compiler.lang.linking import inlined
from guesstree.compiler.lang.memory import (
    Cells,
    I32s,
    I64s,
    claim_cells,
    claim_i32s,
    claim_i64s,
    clear,
    prefetch,
)

AT_ONCE = 4  # guesses, so that the processor need not wait for one merge before it starts the next
_REPLY_WORDS = AT_ONCE * MOST_REPLIES * SET_WORDS
_MOST_PIECES = 4


@inlined
def _merge(cells: Cells, holding: I64s, size: int, words: I64s) -> None:
    """For some guesses, merge each answer's bits into the word of its reply."""
    for row in range(size):
        bits = load_sets(holding, row)
        for guess in range(AT_ONCE):
            word = words + (guess * MOST_REPLIES + cells[row * LANES + guess]) * piece_words()
            store_bits(word, load_sets(word, 0) | bits)


@inlined
def _take(words: I64s, index: int) -> Bits:
    """Read a word, and clear it."""
    bits = load_sets(words + index * piece_words(), 0)
    store_bits(words + index * piece_words(), bits ^ bits)
    return bits


@inlined
def _count(words: I64s, replies: int, planes: I64s) -> None:
    """Count each set's bits in the words. This clears the words."""
    ones = twos = fours = eights = plane4 = plane5 = plane6 = plane7 = load_sets(words, 0) & 0
    for reply in range(0, replies, 8):
        a, b, c, d = (
            _take(words, reply),
            _take(words, reply + 1),
            _take(words, reply + 2),
            _take(words, reply + 3),
        )
        two, ones = carry_of(ones, a, b), ones ^ a ^ b
        other_two, ones = carry_of(ones, c, d), ones ^ c ^ d
        four, twos = carry_of(twos, two, other_two), twos ^ two ^ other_two
        a, b = _take(words, reply + 4), _take(words, reply + 5)
        c, d = _take(words, reply + 6), _take(words, reply + 7)
        two, ones = carry_of(ones, a, b), ones ^ a ^ b
        other_two, ones = carry_of(ones, c, d), ones ^ c ^ d
        other_four, twos = carry_of(twos, two, other_two), twos ^ two ^ other_two
        carry, fours = carry_of(fours, four, other_four), fours ^ four ^ other_four
        carry, eights = carry & eights, carry ^ eights
        carry, plane4 = carry & plane4, carry ^ plane4
        carry, plane5 = carry & plane5, carry ^ plane5
        plane7, plane6 = plane7 | (carry & plane6), carry ^ plane6
    store_bits(planes, ones)
    store_bits(planes + SET_WORDS, twos)
    store_bits(planes + 2 * SET_WORDS, fours)
    store_bits(planes + 3 * SET_WORDS, eights)
    store_bits(planes + 4 * SET_WORDS, plane4)
    store_bits(planes + 5 * SET_WORDS, plane5)
    store_bits(planes + 6 * SET_WORDS, plane6)
    store_bits(planes + 7 * SET_WORDS, plane7)


@inlined
def _keep_greater(best: I64s, planes: I64s) -> None:
    """Raise each count of `best` to that of `planes`."""
    greater = load_sets(best, 0) & 0
    for plane in range(0, PLANE_WORDS, SET_WORDS):
        new = load_sets(planes + plane, 0)  # the highest plane in which the two differ decides
        greater = greater ^ ((greater ^ new) & (new ^ load_sets(best + plane, 0)))
    if any_set(greater):
        for plane in range(0, PLANE_WORDS, SET_WORDS):
            old = load_sets(best + plane, 0)
            store_bits(best + plane, old ^ ((old ^ load_sets(planes + plane, 0)) & greater))


@inlined
def _copy_block(columns: Cells, stride: int, rows: I32s, size: int, block: Cells) -> None:
    """Put 64 columns of some rows side by side, and after them the highest reply of each column."""
    highest = filled(block, 0)
    for row in range(size):
        cells = columns + rows[row] * stride
        replies = load(cells)
        highest = maximum(highest, replies)
        store(block + row * LANES, replies)
        prefetch(cells + LANES)
    store(block + size * LANES, highest)


@inlined
def _keep_held(rows: I32s, size: int, holding: I64s, width: int, kept: I32s) -> int:
    """List the rows that have a bit in so many words of `holding`, and close those words up to match."""
    count = 0
    for row in range(size):
        held = 0
        for word in range(width):
            held |= holding[row * SET_WORDS + word]
            holding[count * SET_WORDS + word] = holding[row * SET_WORDS + word]
        kept[count] = rows[row]
        count += held != 0
    return count


@inlined
def bulk_bytes(rows: int) -> int:
    """What `count_most_parts` claims."""
    return (2 * LANES + 4 + 4 * _MOST_PIECES) * (rows + 4) + 8 * (_REPLY_WORDS + 2 * PLANE_WORDS)


@inlined
def count_most_parts(s: Thread, view: Grid, rows: I32s, size: int, holding: I64s, most: I32s) -> int:
    """Write for each set the most parts that a guess makes of it. Returns how many rows some set holds.

    `holding` has the bits of each of `rows`, and is spoilt.
    """
    top, held = s.top, claim_i32s(s, size)
    size = _keep_held(rows, size, holding, SET_WORDS, held)
    lists, sizes = claim_i32s(s, _MOST_PIECES * size), claim_i32s(s, SET_WORDS)
    for word in range(0, SET_WORDS, piece_words()):
        sizes[word] = _keep_held(held, size, holding + word, piece_words(), lists + word // 2 * size)
    block, words = claim_cells(s, (size + 1) * LANES), claim_i64s(s, _REPLY_WORDS)
    planes, best = claim_i64s(s, PLANE_WORDS), claim_i64s(s, PLANE_WORDS)
    clear(words, _REPLY_WORDS)
    clear(best, PLANE_WORDS)
    for start in range(0, view.width, LANES):
        for word in range(0, 0 if stopped(s) else SET_WORDS, piece_words()):
            count = sizes[word]
            _copy_block(view.cells + start, view.stride, lists + word // 2 * size, count, block)
            # The columns past the view's width are zero, and make one part.
            for first in range(0, min(LANES, view.width - start) if count else 0, AT_ONCE):
                _merge(block + first, holding + word, count, words)
                for guess in range(AT_ONCE):
                    replies = block[count * LANES + first + guess] + 1
                    _count(words + guess * MOST_REPLIES * piece_words(), replies, planes)
                    _keep_greater(best + word, planes)
    read_counts(best, most)
    s.top = top
    return size
