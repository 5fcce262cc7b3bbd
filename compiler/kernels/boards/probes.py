"""Spare the exact search most of the guesses that are no candidates, by a bound and by their likeness.

The bound is on the chance of a further miss after a probe. Take one board, and suppose that the player is
told the secrets of all the others. Until the next miss, every guess is one of those secrets or this board's
own. So among the candidates that neither the probe nor those secrets tell apart, play goes the same way
until some other word is tried, and that word wins for at most one of them. At best it is the heaviest. A
further miss is therefore at least as likely as that the secret has such a *rival* earlier in the list, and
that is at least the chance for its likeliest rival alone. Each board gives a bound, and the greatest holds.

Two probes that split every group alike lead to the same outcomes, so only the first is tried.
"""

from guesstree.compiler.kernels.boards.groups import products
from guesstree.compiler.kernels.boards.state import WEIGHT_UNIT, Group, Search, reply
from guesstree.compiler.lang.lanes import (
    LANES,
    add_where_equal,
    filled,
    load,
    maximum,
    store,
)
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I32s, U16s, claim_i32s, claim_u16s

CERTAIN = 60_000  # a chance of one, in the bounds
TRIED = 0xFFFF  # in place of a bound
LIKENESSES = 1024


@inlined
def _stay_together(s: Search, groups: Group, count: int, own: int, a: int, b: int, room: I32s) -> float:
    """The chance that no secret of the other groups tells two candidates apart."""
    chance = 1.0
    for index in range(count):
        if index != own:
            group, size = groups + index, 0
            for member in range(group.size):
                room[size] = group.members[member]
                size += reply(s, a, room[size]) == reply(s, b, room[size])
            chance *= products(s, room, size, group.boards, -1) / group.mass
            s.work += 10 + 3 * group.size
    return chance


@kernel
def bound_probes(s: Search, groups: Group, count: int, rows: int, bounds: U16s) -> None:
    """Write each column's bound, rounded down. One that may not be played is marked as tried."""
    top, room = s.top, claim_i32s(s, rows)
    for start in range(0, s.width, LANES):
        store(bounds + start, add_where_equal(filled(bounds, TRIED), 1, load(s.barred + start), 0))
    for index in range(count):
        group = groups + index
        if group.boards > 1 or not s.uses_bounds:
            continue
        members, rivalries, pair = group.members, claim_u16s(s, group.size * group.size // 2), 0
        for member in range(1, group.size):
            for rival in range(member):
                together = _stay_together(s, groups, count, index, members[member], members[rival], room)
                weight = s.weight[members[member]] * WEIGHT_UNIT
                rivalries[pair] = int(together * weight / group.mass * CERTAIN)
                pair += 1
        for start in range(0, s.width, LANES):
            cells, zero, pair = s.cells + start, filled(bounds, 0), 0
            bound = zero
            for member in range(1, group.size):
                own, likeliest = load(cells + members[member] * s.width), zero
                for rival in range(member):
                    other = load(cells + members[rival] * s.width)
                    likeliest = maximum(likeliest, add_where_equal(zero, rivalries[pair], own, other))
                    pair += 1
                bound = bound + likeliest
            store(bounds + start, maximum(load(bounds + start), bound))
        s.work += s.width // LANES * (3 * pair // 2 + 4 * group.size)
    s.work += s.width // LANES * 8
    s.top = top


@kernel
def is_new(s: Search, groups: Group, count: int, guess: int, seen: I32s) -> bool:
    """Whether a probe splits some group, and in another way than those in `seen`, which it then joins.

    `seen` holds a column plus one for each hash of a split. Losing one costs only time.
    """
    tally, digest, splits = s.tally, 0, False
    for index in range(count):
        members, size = (groups + index).members, (groups + index).size
        for member in range(size):  # The tally names each part by its first member, counted from 1.
            heard = reply(s, members[member], guess)
            tally[heard] = tally[heard] or member + 1
            digest, splits = (digest * 31 + tally[heard]) & 0xFFFFFFFF, splits or tally[heard] > 1
        for member in range(size):
            tally[reply(s, members[member], guess)] = 0
        s.work += 10 + 8 * size
    slot = (digest * 0x61C88647 >> 20) % LIKENESSES
    earlier, seen[slot] = seen[slot] - 1, guess + 1
    return splits and (earlier < 0 or not _split_alike(s, groups, count, earlier, guess))


@inlined
def _split_alike(s: Search, groups: Group, count: int, earlier: int, guess: int) -> bool:
    """Whether two guesses make the same parts of every group."""
    for index in range(count):
        members = (groups + index).members
        for member in range(1, (groups + index).size):
            a = members[member]
            for other in range(member):
                b = members[other]
                same = reply(s, a, guess) == reply(s, b, guess)
                if same != (reply(s, a, earlier) == reply(s, b, earlier)):
                    return False
                if same:
                    break
            s.work += 2 * member
    return True
