"""Estimate what a guess costs by playing games out from it, against sampled secrets. It proves nothing.

After the guess, a rollout names any board's last candidate, and otherwise plays the guess of the best score.
Each guess adds its chance to miss rather than whether it did miss, which has the same mean and less noise.
That chance is only near the truth where boards of one group have candidates of unequal weights.
"""

from guesstree.compiler.kernels.boards.groups import split
from guesstree.compiler.kernels.boards.scores import best_column, score_guesses
from guesstree.compiler.kernels.boards.state import UNCAPPED, Group, Position, Search, claim_groups, reply
from guesstree.compiler.kernels.common.thread import cut_short
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I32s, claim_i32s


@inlined
def _miss_chance(s: Search, groups: Group, count: int, guess: int) -> float:
    chance = 1.0
    for index in range(count):
        group, total, own = groups + index, 0, 0
        for member in range(group.size):
            row = group.members[member]
            total += s.weight[row]
            own += s.weight[row] if row == guess else 0
        chance -= group.boards * own / total
    return max(chance, 0.0)


@inlined
def _choose(s: Search, boards: Group, count: int, scores: I32s) -> int:
    """The guess of the best score. If that would tell nothing, a withheld candidate is the last resort."""
    score_guesses(s, boards, count, scores)
    guess = best_column(s, scores)
    for index in range(count):
        members = (boards + index).members
        for member in range(1, (boards + index).size):
            if reply(s, members[member], guess) != reply(s, members[0], guess):
                return guess
    return boards.members[0]


@inlined
def _play(s: Search, boards: Group, secrets: I32s, count: int, guess: int) -> int:
    """Keep the candidates that fit, and the boards that stay open. Returns how many those are."""
    still_open = 0
    for index in range(count):
        secret, members, size = secrets[index], (boards + index).members, 0
        if secret != guess:
            heard = reply(s, secret, guess)
            for member in range((boards + index).size):
                members[size] = members[member]
                size += reply(s, members[member], guess) == heard
            s.work += 15 + 2 * (boards + index).size
            board = boards + still_open
            board.members, board.size, secrets[still_open] = members, size, secret
            still_open += 1
    return still_open


@inlined
def _finish(s: Search, boards: Group, secrets: I32s, count: int, scores: I32s) -> float:
    """Play a game to its end. Returns its cost, and leaves its misses in `s.worst`."""
    cost, s.worst = 0.0, 0
    while count:
        guess = -1
        for index in range(count):
            if (boards + index).size == 1:
                guess = secrets[index]
        if guess < 0:
            guess = _choose(s, boards, count, scores)
            cost += _miss_chance(s, boards, count, guess)
            s.work += 200
        before, count = count, _play(s, boards, secrets, count, guess)
        s.worst += before == count
    return cost


@kernel
def roll_out(s: Search, p: Position, guess: int, drawn: I32s, rollouts: int) -> float:
    """The mean misses of a guess over some sets of secrets. `s.loss` gets the share of them that are lost."""
    top, part_count = s.top, 0
    parts, part_of, room = claim_groups(s, p.rows), claim_i32s(s, p.rows), claim_i32s(s, p.rows)
    for index in range(p.count):
        part_count += split(s, p.groups + index, guess, room, parts + part_count)
        room = room + (p.groups + index).size
    for index in range(part_count):
        for member in range((parts + index).size):
            part_of[(parts + index).members[member]] = index

    boards, secrets = claim_groups(s, p.boards), claim_i32s(s, p.boards)
    copies, scores = claim_i32s(s, p.rows * p.boards), claim_i32s(s, s.width)
    cost, lost = 0.0, 0
    for rollout in range(rollouts):
        if cut_short(s):
            break
        count, room = 0, copies
        for index in range(p.boards):
            secret = drawn[rollout * p.boards + index]
            if secret != guess:
                part, board = parts + part_of[secret], boards + count
                for member in range(part.size):
                    room[member] = part.members[member]
                board.members, board.size, board.boards, secrets[count] = room, part.size, 1, secret
                count, room = count + 1, room + part.size
        cost += _finish(s, boards, secrets, count, scores)
        lost += p.spare != UNCAPPED and s.worst + (count == p.boards) > p.spare
        s.work += 30 * p.boards
    s.loss, s.top = lost / rollouts, top
    return _miss_chance(s, p.groups, p.count, guess) + cost / rollouts
