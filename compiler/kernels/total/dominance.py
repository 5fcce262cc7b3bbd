"""Drop the guesses that another guess is sure to match, here and in every position below.

A reply depends only on the features that the guess shares with the secret. A feature is *live* if some
candidates have it and some do not. Two guesses with the same live features split the candidates alike, and
every subset of them too. Where the reply shows which features are shared, a guess with more live features
splits them at least as finely, and finer parts never cost more: a tree for a set serves each of its subsets.
A candidate is never dropped, as it can also win. A withheld word matches no other, and is itself dropped
unless it is a candidate.

In hard mode a shared feature is also a constraint, so there a feature is live if any candidate has it, and
only guesses with the same live features match: they are legal together, and leave the same constraints. In
strict mode a guess is constrained by features that no candidate has, so nothing is dropped. A rule without
features goes by `repeats.py` instead.
"""

from guesstree.compiler.kernels.common.thread import stopped
from guesstree.compiler.kernels.common.views import any_has_all, is_withheld
from guesstree.compiler.kernels.total.repeats import drop_repeats
from guesstree.compiler.kernels.total.state import (
    DOMINANCE,
    HARD,
    STRICT,
    Position,
    Search,
    View,
    correct_work,
)
from guesstree.compiler.lang.lanes import LANES
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I32s, I64s, claim_i32s, claim_i64s, claim_zeros, clear

MOST_STEPS = 1024  # for each column, to look for a better one; only very wide views need more
_COLUMN_WORK = 50  # `Search.work` for each column that is looked at


@inlined
def _find_live(s: Search, position: Position) -> I32s:
    """A random odd number for each live feature, and 0 for the rest."""
    live = claim_i32s(s, s.all_features)
    clear(live, s.all_features)
    for member in range(position.size):
        features = s.features + position.table.answer[position.members[member]] * s.feature_count
        for i in range(s.feature_count):
            live[features[i]] += 1
    for feature in range(s.answer_features):
        is_live = live[feature] > 0 and (live[feature] < position.size or s.mode == HARD)
        live[feature] = s.constraint_keys[feature] | 1 if is_live else 0
    return live


@inlined
def _have_same(s: Search, live: I32s, guess: int, other: int) -> bool:
    """Whether two guesses have the same live features."""
    count, marks, differences = s.feature_count, s.feature_value, 0
    ours, theirs = s.features + guess * count, s.features + other * count
    for i in range(count):
        marks[ours[i]] = 1
        differences += live[ours[i]] & 1
    for i in range(count):
        differences += (live[theirs[i]] & 1) * (1 - 2 * marks[theirs[i]])
    for i in range(count):
        marks[ours[i]] = 0
    return differences == 0


@inlined
def _drop_equal(s: Search, position: Position, live: I32s, kept: I64s) -> None:
    """Keep the first column with each set of live features, found through a hash table.

    A slot holds the sum of the live features' numbers, above 24 bits for the guess plus one. 0 is empty.
    """
    view, mask = position.table, 1023
    while mask < 2 * view.width:
        mask = 2 * mask + 1
    slots = claim_i64s(s, mask + 1)
    clear(slots, mask + 1)
    for column in range(view.width):
        if not kept[column // LANES] >> (column & 63) & 1:
            continue
        guess, code = view.guess[column], 0
        for i in range(s.feature_count):
            code += live[s.features[guess * s.feature_count + i]]
        slot = code >> 8 & mask
        while slots[slot] and not (
            slots[slot] >> 24 == code and _have_same(s, live, guess, (slots[slot] & 0xFFFFFF) - 1)
        ):
            slot = slot + 1 & mask
        if slots[slot]:
            kept[column // LANES] &= ~(1 << (column & 63))
        else:
            slots[slot] = code << 24 | guess + 1


@inlined
def _most_live_first(s: Search, view: View, live: I32s, kept: I64s, order: I32s) -> int:
    """Write the kept columns by falling number of live features, and return how many there are."""
    dead, starts, count = claim_i32s(s, view.width), claim_zeros(s, s.feature_count + 2), s.feature_count
    for column in range(view.width):
        features, lacking = s.features + view.guess[column] * count, count
        for i in range(count):
            lacking -= live[features[i]] & 1
        dead[column] = lacking
        starts[lacking + 1] += kept[column // LANES] >> (column & 63) & 1
    for lacking in range(count + 1):
        starts[lacking + 1] += starts[lacking]
    for column in range(view.width):
        if kept[column // LANES] >> (column & 63) & 1:
            order[starts[dead[column]]] = column
            starts[dead[column]] += 1
    return starts[count]


@inlined
def _drop_lesser(s: Search, view: View, live: I32s, kept: I64s, steps: int) -> None:
    """Drop each column whose live features another kept column has too.

    Those with the most go first, so each is compared only with the *rivals*: those that have stayed so far.
    That takes time in the square of the width, so it ends after some steps, and the other columns stay.
    """
    order, offsets, words = claim_i32s(s, view.width), claim_i32s(s, s.feature_count + 1), view.words
    holders, rivals, found = claim_i64s(s, s.answer_features * words), claim_i64s(s, words), 0
    clear(holders, s.answer_features * words)
    clear(rivals, words)
    for place in range(_most_live_first(s, view, live, kept, order)):
        if steps < 0 or stopped(s):
            break
        column, count, used = order[place], 0, (found + 511) // 512 * 8
        features = s.features + view.guess[column] * s.feature_count
        for i in range(s.feature_count):
            offsets[count] = features[i] * words
            count += live[features[i]] & 1
        if count < s.feature_count and any_has_all(rivals, holders, offsets, count, used):
            kept[column // LANES] ^= 1 << (column & 63)
        else:
            word, bit, found = found // LANES, 1 << (found & 63), found + 1
            rivals[word] |= bit
            for i in range(count):
                holders[offsets[i] + word] |= bit
        steps -= count * used // 8
    correct_work(s, _COLUMN_WORK * view.width + found * view.width // 128)


@kernel
def keep_finest(s: Search, position: Position, kept: I64s) -> None:
    """In hard mode, clear from `kept` the columns that a scan for the most parts can do without.

    A guess with more live features than another makes no fewer parts, and is legal wherever that one is. All
    of a candidate's features are live, so it stays, and with it the part that it can win.
    """
    top = s.top
    if s.pruning & DOMINANCE and s.reveals:
        _drop_lesser(s, position.table, _find_live(s, position), kept, MOST_STEPS * position.table.width)
    s.top = top


@kernel
def drop_dominated(s: Search, position: Position, kept: I64s, steps: int) -> None:
    """Clear from `kept`, which holds all columns, those that a kept column matches."""
    if not s.pruning & DOMINANCE or s.mode == STRICT:
        return
    top = s.top
    if s.by_features:
        live = _find_live(s, position)
        for column in range(position.table.width * s.withholds):
            kept[column // LANES] &= ~(is_withheld(s, position.table, column) << (column & 63))
        if s.reveals and s.mode != HARD and s.subsets_cost_less:
            _drop_lesser(s, position.table, live, kept, steps)
        else:
            _drop_equal(s, position, live, kept)
    else:
        drop_repeats(s, position, kept)
    for member in range(position.size * s.own_columns):
        kept[position.members[member] // LANES] |= 1 << (position.members[member] & 63)
    s.work += _COLUMN_WORK * position.table.width
    s.top = top
