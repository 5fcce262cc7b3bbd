"""Scan 512 sets of candidates at once, for the most parts that a guess makes of each.

An ordinary scan puts 64 guesses in the lanes and takes one set at a time. Here each of 512 bits is a set, and
the guesses go one by one. Each answer has a bit for every set that holds it. For a guess, those bits are
merged into a word for each reply, so a set's bit is then on in as many words as the guess makes parts of it.
That takes one step for each answer, however many sets hold it.

Counts are kept as *planes*: the first holds the lowest bit of all 512 counts, the next the second, and so on.
"""

from guesstree.compiler.lang.lanes import LANES, Bits, load, load_bits, store, store_bits, where_equal
from guesstree.compiler.lang.linking import inlined
from guesstree.compiler.lang.memory import Cells, I32s, I64s, prefetch

SETS = 512
SET_WORDS = SETS // 64
PLANES = 8
MOST_REPLIES = 248  # a multiple of eight, so that a count with its bonus fits the planes
WORDS_A_GUESS = MOST_REPLIES * SET_WORDS
AT_ONCE = 4  # guesses, so that the processor need not wait for one merge before it starts the next


@inlined
def merge(cells: Cells, holding: I64s, size: int, words: I64s) -> None:
    """For some neighbouring guesses, merge each answer's bits into the word of its reply."""
    for row in range(size):
        bits = load_bits(holding + row * SET_WORDS)
        for guess in range(AT_ONCE):
            word = words + (guess * WORDS_A_GUESS + cells[row * LANES + guess] * SET_WORDS)
            store_bits(word, load_bits(word) | bits)


@inlined
def _take(words: I64s, index: int) -> Bits:
    """Read a word, and clear it."""
    bits = load_bits(words + index * SET_WORDS)
    store_bits(words + index * SET_WORDS, bits ^ bits)
    return bits


@inlined
def _carry(a: Bits, b: Bits, c: Bits) -> Bits:
    """The high bit of the sum of three bits. The low bit is a ^ b ^ c."""
    return (a & b) | ((a ^ b) & c)


@inlined
def count(words: I64s, replies: int, bonus: Bits, planes: I64s) -> None:
    """Count each set's bits in the words, starting from its bit of `bonus`. This clears the words."""
    ones = bonus
    twos = fours = eights = plane4 = plane5 = plane6 = plane7 = ones ^ ones
    for reply in range(0, replies, 8):
        a, b, c, d = (
            _take(words, reply),
            _take(words, reply + 1),
            _take(words, reply + 2),
            _take(words, reply + 3),
        )
        two, ones = _carry(ones, a, b), ones ^ a ^ b
        other_two, ones = _carry(ones, c, d), ones ^ c ^ d
        four, twos = _carry(twos, two, other_two), twos ^ two ^ other_two
        a, b = _take(words, reply + 4), _take(words, reply + 5)
        c, d = _take(words, reply + 6), _take(words, reply + 7)
        two, ones = _carry(ones, a, b), ones ^ a ^ b
        other_two, ones = _carry(ones, c, d), ones ^ c ^ d
        other_four, twos = _carry(twos, two, other_two), twos ^ two ^ other_two
        carry, fours = _carry(fours, four, other_four), fours ^ four ^ other_four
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
def keep_greater(best: I64s, planes: I64s, legal: Bits) -> None:
    """Raise each count of `best` to that of `planes`, for the sets in which the guess is legal."""
    greater = legal ^ legal
    for plane in range(0, PLANES * SET_WORDS, SET_WORDS):
        new = load_bits(planes + plane)  # the highest plane in which the two differ decides
        greater = greater ^ ((greater ^ new) & (new ^ load_bits(best + plane)))
    greater = greater & legal
    if where_equal(greater, 0) != -1:
        for plane in range(0, PLANES * SET_WORDS, SET_WORDS):
            old = load_bits(best + plane)
            store_bits(best + plane, old ^ ((old ^ load_bits(planes + plane)) & greater))


@inlined
def copy_block(columns: Cells, stride: int, rows: I32s, size: int, block: Cells) -> None:
    """Put 64 columns of some rows side by side, and start loading the next 64."""
    for row in range(size):
        cells = columns + rows[row] * stride
        store(block + row * LANES, load(cells))
        prefetch(cells + LANES)


@inlined
def read_planes(best: I64s, most: I32s) -> None:
    """Write each set's count, whose bits lie one in each plane."""
    for lane in range(SETS):
        most[lane] = 0
        for plane in range(PLANES):
            most[lane] |= (best[plane * SET_WORDS + lane // 64] >> (lane & 63) & 1) << plane
