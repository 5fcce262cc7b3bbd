"""A quick estimate, for every guess, of the misses that a position takes with it. It proves nothing.

It adds the chance that the guess is a miss itself, and for each board the expected logarithm of 2c - 1, where
c is the candidates that the board is left with. That falls faster than entropy as c nears one, because a last
candidate is a guess that costs nothing. A bit is worth less when more boards are open, since each board that
is finished tells about the others for free.
"""

from guesstree.compiler.kernels.boards.groups import copy_group, split
from guesstree.compiler.kernels.boards.state import SCORE_UNIT, Group, Search, claim_groups, reply
from guesstree.compiler.lang.lanes import (
    LANES,
    Lanes,
    add_where_equal,
    filled,
    float_bits,
    least,
    load,
    store,
    where_equal,
    widen16,
    widen32,
)
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I32s, U16s, claim_i32s, claim_u16s
from guesstree.compiler.lang.native import lowest_bit

_BIT_COST = int(0.03 * SCORE_UNIT)  # of one board's uncertainty
_SHARED_BIT_COST = int(0.5 * SCORE_UNIT)  # and this much more, divided by the open boards
_COMPARED = 200  # A larger group is quicker to tally than to compare in pairs.
_TALLY_WORK = 200
_MOST_PARTS = 1000  # The scores of more could add up to BARRED.
_CERTAIN = 15  # A chance of one is 2 to this power.
_ONE_AS_FLOAT = 127 << 23  # Less this, the bits of a float are nearly its logarithm times 2**23.


@inlined
def _tally(s: Search, group: Group, start: int, change: int) -> None:
    """Add to the size of each member's part, for 64 guesses."""
    tally = s.tally
    for member in range(group.size):
        cells = s.cells + (group.members[member] * s.width + start)
        for lane in range(LANES):
            tally[cells[lane] * LANES + lane] += change


@inlined
def _part_sizes(s: Search, group: Group, row: int, start: int, room: U16s) -> Lanes:
    """The size of the part that holds a candidate, for 64 guesses."""
    cells = s.cells + start
    if group.size > _COMPARED:
        for lane in range(LANES):
            room[lane] = s.tally[reply(s, row, start + lane) * LANES + lane]
        return load(room)
    own, sizes = load(cells + row * s.width), filled(cells, 0)
    for member in range(group.size):
        sizes = add_where_equal(sizes, 1, own, load(cells + group.members[member] * s.width))
    return widen16(sizes)


@kernel
def score_guesses(s: Search, groups: Group, count: int, scores: I32s) -> None:
    """Write each column's score. Of a group this reads only the members, the size and the boards."""
    top, rows, boards = s.top, 0, 0
    for index in range(count):
        size = (groups + index).size
        rows, boards = rows + size, boards + (groups + index).boards
        s.work += s.width // LANES * size * (_TALLY_WORK if size > _COMPARED else (size + 16) * 2 // 3)
    chances, room = claim_i32s(s, rows), claim_u16s(s, LANES)
    _write_chances(s, groups, count, chances)
    bit_cost = (_BIT_COST + _SHARED_BIT_COST // max(boards, 1)) >> 8

    for start in range(0, s.width, LANES):
        score, chance = load(s.barred + start) + SCORE_UNIT, chances
        for index in range(count):
            group, bits = groups + index, filled(scores, 0)
            if group.size > _COMPARED:
                _tally(s, group, start, 1)
            for member in range(group.size):
                sizes = _part_sizes(s, group, group.members[member], start, room)
                bits = (
                    bits + ((float_bits(widen32(sizes + sizes - 1)) - _ONE_AS_FLOAT) >> 12) * chance[member]
                )
            if group.size > _COMPARED:
                _tally(s, group, start, -1)
            score = score + (((bits >> _CERTAIN) * bit_cost) >> 3) * group.boards
            chance = chance + group.size
        store(scores + start, score)

    for index in range(count):
        group = groups + index
        for member in range(group.size):
            column, gain = group.members[member], chances[member] * SCORE_UNIT >> _CERTAIN
            scores[column] = max(scores[column] - min(gain * group.boards, SCORE_UNIT), s.barred[column])
        chances = chances + group.size
    s.top = top


@kernel
def score_after(s: Search, groups: Group, count: int, rows: int, guess: int, scores: I32s) -> None:
    """Score each column for all the parts that a guess leaves, as if each were a board."""
    top, parts, room, made = s.top, claim_groups(s, rows), claim_i32s(s, rows), 0
    for index in range(count):
        first = parts + made
        for place in range(split(s, groups + index, guess, room, first)):
            if (first + place).size > 1 and made < _MOST_PARTS:
                copy_group(first + place, parts + made)
                made += 1
        room = room + (groups + index).size
    score_guesses(s, parts, made, scores)
    s.top = top


@inlined
def _write_chances(s: Search, groups: Group, count: int, chances: I32s) -> None:
    """Each candidate's share of its group's weight, rounded so that the shares add up."""
    for index in range(count):
        group, total, before, given = groups + index, 0, 0, 0
        for member in range(group.size):
            total += s.weight[group.members[member]]
        scale = (1 << _CERTAIN) / total
        for member in range(group.size):
            before += s.weight[group.members[member]]
            chances[member] = int(before * scale) - given
            given += chances[member]
        chances = chances + group.size


@inlined
def best_column(s: Search, scores: I32s) -> int:
    """The first column with the least score."""
    best, lowest = 0, least(load(scores))
    for start in range(LANES, s.width, LANES):
        if least(load(scores + start)) < lowest:
            best, lowest = start, least(load(scores + start))
    return best + lowest_bit(where_equal(load(scores + best), lowest))
