"""The split rule: a claim holds if each guess that may be played costs at least its bound.

A claim may use another for a part of a guess. That one has fewer members, or fewer forced guesses to come,
so no claim can rest on itself, and the claims may be checked in any order.
"""

import numpy as np
from numba import njit

from guesstree.checker.certificate import BOUND, FORCED, LEFT, NO_CAP, NO_TREE, NONE
from guesstree.checker.floors import floors, rank_members
from guesstree.checker.positions import add_demands, legal_guesses, position
from guesstree.checker.table import Table

HOLDS, NO_MEMBERS, BAD_USE, NOT_REACHED = range(4)


@njit
def _playable(t: Table, is_member: np.ndarray, legal: np.ndarray, last: np.ndarray, size: int) -> np.ndarray:
    """The legal guesses that tell something or win. If all are withheld, only the candidates among them."""
    free, candidates = np.empty(len(legal), np.bool_), np.empty(len(legal), np.bool_)
    for g, guess in enumerate(legal):
        is_candidate = t.row_of[guess] >= 0 and is_member[t.row_of[guess]]
        tells = last[g] < size - 1 or (is_candidate and t.must_play)
        free[g], candidates[g] = tells and not t.withheld[guess], tells and is_candidate
    return free if free.any() else candidates


@njit
def _may_follow(claim: np.ndarray, used: np.ndarray) -> bool:
    """Whether `used` can stand one guess below `claim`: it has enough guesses left, and one fewer forced."""
    left = NO_CAP if claim[LEFT] == NO_CAP else claim[LEFT] - 1
    return bool(used[LEFT] >= left and used[FORCED] == max(claim[FORCED] - 1, 0))


@njit
def _telling(t: Table, members: np.ndarray, legal: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Those of some places in `legal` whose guesses tell any of the members apart. It spoils `places`."""
    cells, kept = t.cells, 0
    for g in places:
        guess, alike = legal[g], 1
        while alike < len(members) and cells[members[alike], guess] == cells[members[0], guess]:
            alike += 1
        places[kept] = g
        kept += alike < len(members)
    return places[:kept]


@njit
def check_claim(
    t: Table, claims: np.ndarray, subsets: np.ndarray, index: int, uses: np.ndarray, skipped: np.ndarray
) -> int:
    """HOLDS, or the claim's fault. `uses` has its (guess, used claim) pairs. `skipped` marks twins."""
    claim = claims[index]
    members, demands = position(t, claims, subsets, index)
    if len(members) == 0:
        return NO_MEMBERS
    if len(members) == 1 and not t.must_play:  # The game is over.
        return HOLDS if claim[BOUND] == 0 else NOT_REACHED
    if claim[LEFT] == 0:
        return HOLDS if not t.counts_losses or claim[BOUND] <= t.weights[members].sum() else NOT_REACHED
    is_member = np.zeros(len(t.weights), np.bool_)
    is_member[members] = True
    legal = legal_guesses(t, demands, members[0])
    if len(legal) == 0:
        return HOLDS
    ranks = rank_members(t, members, legal)
    costs, prices = floors(t, members, legal, ranks, claim[LEFT])
    if claim[FORCED]:
        is_open = legal == t.opening[len(t.opening) - claim[FORCED]]
    else:
        is_open = _playable(t, is_member, legal, ranks[-1], len(members))
    short = np.flatnonzero(is_open & ~skipped[legal] & (costs < claim[BOUND]))  # what the uses must rule out

    # The uses come guess by guess. For each reply: the last guess whose part was used, and its best bound.
    raised_for, shares = np.full(t.most_replies, NONE), np.zeros(t.most_replies, np.int64)
    for guess, used in uses:
        subset, its_demands = position(t, claims, subsets, used)
        if len(subset) == 0 or not is_member[subset].all() or not _may_follow(claim, claims[used]):
            return BAD_USE
        later = demands.copy()
        if guess != NONE:
            add_demands(t, later, guess, subset[0])
        for demand in its_demands:
            if demand not in later:
                return BAD_USE
        if guess == NONE:
            if len(subset) < 2 or claims[used, BOUND] < claim[BOUND] or not t.subsets_cost_less:
                return BAD_USE
            short = _telling(t, subset, legal, short)
            continue
        g, replies = np.searchsorted(legal, guess), t.replies[guess]
        reply, size, floor = replies[subset[0]], 0, 0
        for member in members:
            if replies[member] == reply:
                floor += t.weights[member] * prices[size]
                size += 1
        is_same = len(subset) == size and len(its_demands) == len(later)
        is_part = (replies[subset] == reply).all() and not (t.must_play and t.row_of[guess] == subset[0])
        if g == len(legal) or legal[g] != guess or not is_part or not (is_same or t.subsets_cost_less):
            return BAD_USE
        share = shares[reply] if raised_for[reply] == guess else floor
        raised_for[reply], shares[reply] = guess, max(claims[used, BOUND], share)
        costs[g] = min(costs[g] + shares[reply] - share, NO_TREE)

    return HOLDS if (costs[short] >= claim[BOUND]).all() else NOT_REACHED
