"""Scan 512 sets of candidates at once, for the most parts that a guess makes of each.

An ordinary scan puts 64 guesses in the lanes and takes one set at a time. Here each of 512 bits is a set, and
the guesses go one by one. Each candidate has a bit for every set that holds it, so merging the bits of a
part's members shows which sets have a member in that part, however many sets there are.

A guess makes as many parts of a set as of all the candidates, less those that the set misses. The small parts
are missed most often and are the quickest to merge, so they go first. Once every set has missed so many that
the guess cannot beat an earlier one, the large parts are left out. That is most of the candidates.
"""

from guesstree.compiler.kernels.common.planes import (
    PLANE_WORDS,
    PLANES,
    SET_WORDS,
    any_set,
    carry_of,
    load_sets,
    piece_words,
    read_counts,
)
from guesstree.compiler.kernels.common.thread import Thread, stopped
from guesstree.compiler.kernels.total.groups import RUN, SLOT, Groups, Parts, parts_of
from guesstree.compiler.lang.lanes import (
    Bits,
    load_bits,
    store_bits,
)
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I32s, I64s, U16s, claim_i64s, clear, prefetch

BULK_BYTES = 8 * (3 * PLANE_WORDS + SET_WORDS)  # what `count_most_parts` claims
_AHEAD = 2  # columns, whose lists are loaded while this one is merged
_COLUMN_WORK, _PART_WORK, _ROW_WORK = 80, 3, 0.6  # A guess is taken to need the usual share of the rows.


@inlined
def _but(bits: Bits, others: Bits) -> Bits:
    return bits & (others ^ 255)


@inlined
def _subtract(result: I64s, counts: I64s, others: I64s, sets: Bits, less_one: Bits) -> Bits:
    """Write the difference for some sets, and `counts` for the rest. Returns the sets that fell below 0."""
    carry = _but(sets, less_one)
    for plane in range(PLANES):
        a, b = load_sets(counts, plane), _but(sets, load_sets(others, plane))
        store_bits(result + plane * SET_WORDS, a ^ b ^ carry)
        carry = carry_of(a, b, carry)
    return _but(sets, carry)


@inlined
def _merge(holding: I64s, rows: U16s, slot: int, width: int, met: Bits) -> Bits:
    for member in range(width):
        met = met | load_sets(holding + rows[slot * width + member], 0)
    return met


@inlined
def _count_missed(parts: Parts, ahead: Parts, width: int, holding: I64s, counts: I64s, short: Bits) -> Bits:
    """Add to each set's count the parts that it misses, until none of the `short` is below 0 any more.

    Returns the sets that still are, after all the parts.
    """
    ones, twos, fours, plane3 = (
        load_sets(counts, 0),
        load_sets(counts, 1),
        load_sets(counts, 2),
        load_sets(counts, 3),
    )
    plane4, plane5, plane6, plane7 = (
        load_sets(counts, 4),
        load_sets(counts, 5),
        load_sets(counts, 6),
        load_sets(counts, 7),
    )
    none = met = short & 0
    ends, rows, first = parts.ends, parts.rows, 0
    while first < parts.slots:
        prefetch(ahead.ends + first)
        for line in range(0, RUN * width, 32):
            prefetch(ahead.rows + (first * width + line))
        carry = none  # One run adds at most 8, and so carries past the fours at most once.
        for pair in range(0, RUN, 2):
            met, end = _merge(holding, rows, first + pair, width, met), none | ends[first + pair]
            a, met = _but(end, met), _but(met, end)
            met, end = _merge(holding, rows, first + pair + 1, width, met), none | ends[first + pair + 1]
            b, met = _but(end, met), _but(met, end)
            two, ones = carry_of(ones, a, b), ones ^ a ^ b
            four, twos = two & twos, two ^ twos
            carry, fours = carry | (four & fours), four ^ fours
        carry, plane3 = carry & plane3, carry ^ plane3
        carry, plane4 = carry & plane4, carry ^ plane4
        carry, plane5 = carry & plane5, carry ^ plane5
        carry, plane6 = carry & plane6, carry ^ plane6
        short, plane7, first = _but(short, carry & plane7), carry ^ plane7, first + RUN
        if not any_set(short):
            return short
    store_bits(counts, ones)
    store_bits(counts + SET_WORDS, twos)
    store_bits(counts + 2 * SET_WORDS, fours)
    store_bits(counts + 3 * SET_WORDS, plane3)
    store_bits(counts + 4 * SET_WORDS, plane4)
    store_bits(counts + 5 * SET_WORDS, plane5)
    store_bits(counts + 6 * SET_WORDS, plane6)
    store_bits(counts + 7 * SET_WORDS, plane7)
    return short


@kernel
def count_most_parts(
    s: Thread, groups: Groups, holding: I64s, legal: I64s, legal_step: int, most: I32s
) -> None:
    """Write for each set the most parts that a legal guess makes of it.

    `holding` has the bits of each row of the view. `legal` has the bits of each column if `legal_step`
    is 1, and those of all the columns if it is 0. A guess that is in a set counts one part more.
    """
    top, best, whole = s.top, claim_i64s(s, PLANE_WORDS), claim_i64s(s, PLANE_WORDS)
    counts, nobody, place, spelt = claim_i64s(s, PLANE_WORDS), claim_i64s(s, SET_WORDS), 0, 0
    clear(best, PLANE_WORDS)
    clear(nobody, SET_WORDS)
    for column in range(groups.width):
        is_member = place < groups.size and groups.members[place] == column
        winners, place = holding + column * SET_WORDS if is_member else nobody, place + is_member
        allowed = legal + column * legal_step * SET_WORDS
        if stopped(s) or not any_set(load_bits(allowed)):
            continue
        parts, ahead = parts_of(s, groups, column), groups.lists + min(column + _AHEAD, groups.width)
        for plane in range(PLANES if parts.count != spelt else 0):
            store_bits(whole + plane * SET_WORDS, load_bits(nobody) | -(parts.count >> plane & 1))
        spelt = parts.count
        s.work += _COLUMN_WORK + int(_ROW_WORK * groups.size) + _PART_WORK * parts.count
        # A set's count is its best so far, less the parts that this guess may still make of it.
        for word in range(0, SET_WORDS, piece_words()):
            sets, wins = load_sets(allowed + word, 0), load_sets(winners + word, 0)
            short = _subtract(counts + word, best + word, whole + word, sets, wins)
            if any_set(short):
                if groups.is_wide:  # Each call is compiled for its own width.
                    short = _count_missed(parts, ahead, 2 * SLOT, holding + word, counts + word, short)
                else:
                    short = _count_missed(parts, ahead, SLOT, holding + word, counts + word, short)
                if any_set(short):
                    _subtract(best + word, best + word, counts + word, short, short & 0)
    read_counts(best, most)
    s.top = top
