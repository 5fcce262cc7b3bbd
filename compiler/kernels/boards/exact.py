"""The exact search: the least expected misses of a position, by branch and bound over every outcome.

A cost is exact if it is below the cutoff. Otherwise the search returns NO_LINE, which means that the true
cost is not below it. Once it is `cut_short`, NO_LINE means nothing, and nothing more is remembered.

A miss that the cap does not allow adds LOST_GAME, and play goes on without a cap. With `must_keep_cap` it
rules the line out instead. Of lines with equal costs, the one with the least worst is kept, so that the
advice of later moves stays within what this move's has promised.

A word that is sure to be a secret is played at once. Every line plays it at some time, so moving it to the
front adds no miss to any game, and its replies are known sooner. With no such word, the next guess misses
unless it is a secret, which bounds the position, and each candidate, by a chance to miss. A probe always
misses, so `probes.py` is needed only where no candidate keeps the cost down to one.
"""

from guesstree.compiler.kernels.boards.groups import copy_group, describe, is_sure, split, win_chance
from guesstree.compiler.kernels.boards.probes import CERTAIN, LIKENESSES, TRIED, bound_probes, is_new
from guesstree.compiler.kernels.boards.state import (
    LOST_GAME,
    NO_LINE,
    ROUNDING,
    UNCAPPED,
    Group,
    Search,
    Trial,
    claim_groups,
    claim_trials,
)
from guesstree.compiler.kernels.common.thread import cut_short, has_room
from guesstree.compiler.lang.lanes import LANES, load, where_below
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import claim_i32s, claim_u16s, clear
from guesstree.compiler.lang.native import lowest_bit


@kernel
def solve(s: Search, groups: Group, count: int, spare: int, cutoff: float) -> float:
    """The cost of a position, from the table of results if it is there. It sets `s.loss` and `s.worst`."""
    key0, key1, all_sure = spare, s.must_keep_cap, True
    for index in range(count):
        group = groups + index
        key0, key1, all_sure = key0 ^ group.key0, key1 ^ group.key1, all_sure and is_sure(group)
    s.work += 25
    if all_sure:
        s.loss, s.worst = 0.0, 0
        return 0.0 if cutoff > 0 else NO_LINE
    entry = s.entries + (key0 & s.entry_mask)
    if entry.key0 == key0 and entry.key1 == key1 and (entry.worst >= 0 or entry.cost >= cutoff):
        s.loss, s.worst = entry.loss, entry.worst
        return entry.cost if entry.cost < cutoff else NO_LINE
    cost = search(s, groups, count, spare, cutoff)
    if cut_short(s):
        return NO_LINE
    entry.key0, entry.key1, entry.loss = key0, key1, s.loss
    entry.cost, entry.worst = (cutoff, -1) if cost == NO_LINE else (cost, s.worst)
    return cost


@kernel
def search(s: Search, groups: Group, count: int, spare: int, cutoff: float) -> float:
    """Try the guesses of a position. If it is stopped, this gives the best line so far. It sets `s.guess`."""
    if not has_room(s, s.frame) or cut_short(s):
        return NO_LINE
    for index in range(count):
        if is_sure(groups + index):
            return try_guess(s, groups, count, spare, (groups + index).members[0], cutoff)
    if spare == 0 and s.must_keep_cap:
        return NO_LINE
    top, best = s.top, claim_trials(s, 1)
    best.groups, best.count, best.spare, best.cutoff, best.cost = groups, count, spare, cutoff, NO_LINE
    best.guess, best.loss, best.worst = -1, 0.0, 0
    _try_candidates(s, best)
    if not cut_short(s) and (best.cutoff > _miss_cost(spare) or not s.uses_bounds):
        _try_probes(s, best)
    s.guess, s.loss, s.worst, s.top = best.guess, best.loss, best.worst, top
    return best.cost


@inlined
def _miss_cost(spare: int) -> float:
    return 1.0 + LOST_GAME if spare == 0 else 1.0


@kernel
def _consider(s: Search, best: Trial, guess: int) -> None:
    cost = try_guess(s, best.groups, best.count, best.spare, guess, best.cutoff)
    if cost < best.cost - ROUNDING or (cost < best.cutoff and s.worst < best.worst):
        best.cost, best.guess, best.loss, best.worst = cost, guess, s.loss, s.worst
        # No line costs more than its worst, so only sometimes can one of equal cost have a lower worst.
        is_open = cost < s.worst - 1 + ROUNDING or s.loss > 0
        best.cutoff = cost + ROUNDING if is_open else cost - ROUNDING


@inlined
def _try_candidates(s: Search, best: Trial) -> None:
    """The likeliest go first. A withheld one is played as a last resort, or when no miss is to spare."""
    tried = claim_i32s(s, best.count)
    clear(tried, best.count)
    while not cut_short(s):
        chosen, chance = -1, -1.0
        for index in range(best.count):
            group = best.groups + index
            if tried[index] < group.size and win_chance(s, group, group.members[tried[index]]) > chance:
                chosen, chance = index, win_chance(s, group, group.members[tried[index]])
        if chosen < 0 or (s.uses_bounds and (1 - chance) * _miss_cost(best.spare) >= best.cutoff):
            return
        group = best.groups + chosen
        guess = group.members[tried[chosen]]
        tried[chosen] += 1
        if not s.barred[guess] or best.spare == 0 or _is_last_resort(s, group):
            _consider(s, best, guess)


@inlined
def _is_last_resort(s: Search, group: Group) -> bool:
    member = 1
    while member < group.size and s.kin[group.members[member]] == s.kin[group.members[0]]:
        member += 1
    return member == group.size


@inlined
def _try_probes(s: Search, best: Trial) -> None:
    """Those with low bounds go first, in bands of doubling width."""
    groups, count, rows = best.groups, best.count, 0
    for index in range(count):
        rows += (groups + index).size
    bounds, seen = claim_u16s(s, s.width), claim_i32s(s, LIKENESSES)
    bound_probes(s, groups, count, rows, bounds)
    clear(seen, LIKENESSES)
    for index in range(count):
        for member in range((groups + index).size):
            bounds[(groups + index).members[member]] = TRIED
    first, further = _miss_cost(best.spare), _miss_cost(_after_miss(best.spare)) / CERTAIN
    band, is_last = 1, False
    while not is_last:
        for start in range(0, s.width, LANES):
            below = where_below(load(bounds + start), band)
            while below:
                guess, below = start + lowest_bit(below), below & (below - 1)
                bound, bounds[guess] = bounds[guess], TRIED
                if first + bound * further < best.cutoff or not s.uses_bounds:
                    if cut_short(s):
                        return
                    if is_new(s, groups, count, guess, seen):
                        _consider(s, best, guess)
        s.work += s.width // LANES * 2
        is_last = band > CERTAIN or (s.uses_bounds != 0 and first + band * further >= best.cutoff)
        band = min(max(band * 3 // 2, CERTAIN // 64), CERTAIN + 1)


@inlined
def _after_miss(spare: int) -> int:
    return max(spare - 1, UNCAPPED)


@kernel
def try_guess(s: Search, groups: Group, count: int, spare: int, guess: int, cutoff: float) -> float:
    """The cost of a guess with the best play after it. Its outcomes are first bounded, and then solved."""
    top, trial, rows, boards = s.top, claim_trials(s, 1), 0, 0
    for index in range(count):
        rows, boards = rows + (groups + index).size, boards + (groups + index).boards
    trial.groups, trial.count, trial.guess, trial.spare, trial.cutoff = groups, count, guess, spare, cutoff
    trial.parts, trial.outcome = claim_groups(s, rows), claim_groups(s, boards)
    trial.starts, trial.later, room = claim_i32s(s, count + 1), claim_i32s(s, rows), claim_i32s(s, rows)
    trial.starts[0], trial.cost, trial.loss, trial.worst = 0, 0.0, 0.0, 0
    for index in range(count):
        group, start = groups + index, trial.starts[index]
        end = trial.starts[index + 1] = start + split(s, group, guess, room, trial.parts + start)
        room, later = room + group.size, group.size
        for part in range(start, end):
            later -= (trial.parts + part).size
            trial.later[part] = later
    s.work += 40
    is_below = _deal(s, trial, False, -1, 0, 0, 0, 1.0, False) and _deal(
        s, trial, True, -1, 0, 0, 0, 1.0, False
    )
    s.guess, s.loss, s.worst, s.top = guess, trial.loss, trial.worst, top
    return trial.cost if is_below else NO_LINE


@kernel
def _deal(
    s: Search,
    trial: Trial,
    solves: bool,
    index: int,
    first: int,
    boards: int,
    made: int,
    chance: float,
    won: bool,
) -> bool:
    """Go through the ways to deal the boards to the parts. It is False as soon as the cutoff is reached.

    So many `boards` of group `index` are still to be dealt, to its parts from `first` on. The outcome has
    `made` groups so far, and `won` says whether a board has been dealt to the guess itself.
    """
    if boards == 0:
        index += 1
        if index == trial.count:
            return _count_outcome(s, trial, solves, made, chance, won)
        group = trial.groups + index
        first, boards, chance = trial.starts[index], group.boards, chance / group.mass
    for place in range(first, trial.starts[index + 1]):
        part, dealt = trial.parts + place, trial.outcome + made
        wins = part.members[0] == trial.guess
        for share in range(max(boards - trial.later[place], 1), min(boards, part.size) + 1):
            if share == 1:
                copy_group(part, dealt)
            else:
                describe(s, dealt, part.members, part.size, share)
            more, odds = made + (not wins), chance * dealt.mass
            if not _deal(s, trial, solves, index, place + 1, boards - share, more, odds, won or wins):
                return False
    return True


@inlined
def _count_outcome(s: Search, trial: Trial, solves: bool, count: int, chance: float, won: bool) -> bool:
    """Add an outcome's bound to the trial's cost or, if it `solves`, replace that bound by its cost."""
    spare, is_lost = trial.spare if won else _after_miss(trial.spare), trial.spare == 0 and not won
    easiest = 0.0 if count and s.uses_bounds else 1.0
    for index in range(count):
        easiest = max(easiest, (trial.outcome + index).easiest)
    bound = (1 - easiest) * _miss_cost(spare)
    s.work += 20 + 3 * count
    if not solves:
        trial.cost += chance * (bound if won else bound + _miss_cost(trial.spare))
        return trial.cost < trial.cutoff and not (is_lost and s.must_keep_cap) and not cut_short(s)
    cost = solve(s, trial.outcome, count, spare, min(bound + (trial.cutoff - trial.cost) / chance, NO_LINE))
    if cost == NO_LINE or cut_short(s):
        return False
    trial.cost += chance * (cost - bound)
    trial.loss += chance * (1.0 if is_lost else s.loss)
    trial.worst = max(trial.worst, s.worst + (not won))
    return trial.cost < trial.cutoff
