"""The chances within a group of boards, and how a guess splits its candidates."""

from guesstree.compiler.kernels.boards.state import WEIGHT_UNIT, Group, Search, reply
from guesstree.compiler.kernels.common.keys import mix
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I32s


@kernel
def products(s: Search, members: I32s, size: int, boards: int, without: int) -> float:
    """The products of the weights of every so many members, added up. The row `without` is left out."""
    for taken in range(boards + 1):
        (s.sums + taken).value = 0.0 if taken else 1.0
    for member in range(size):
        if members[member] != without:
            weight = s.weight[members[member]] * WEIGHT_UNIT
            for taken in range(boards, 0, -1):
                (s.sums + taken).value += weight * (s.sums + (taken - 1)).value
    s.work += 2 * size * boards
    return (s.sums + boards).value


@inlined
def win_chance(s: Search, group: Group, row: int) -> float:
    """The chance that a candidate is the secret of one of the group's boards."""
    others = 1.0 if group.boards == 1 else products(s, group.members, group.size, group.boards - 1, row)
    return s.weight[row] * WEIGHT_UNIT * others / group.mass


@inlined
def is_sure(group: Group) -> bool:
    """Whether every candidate is a secret."""
    return group.size == group.boards


@kernel
def describe(s: Search, group: Group, members: I32s, size: int, boards: int) -> None:
    """Fill in a group. Its keys are mixed, so that their sum over a position depends on the grouping."""
    group.members, group.size, group.boards = members, size, boards
    key0 = key1 = boards
    total = 0
    for member in range(size):
        row = members[member]
        key0, key1, total = key0 ^ s.keys[2 * row], key1 ^ s.keys[2 * row + 1], total + s.weight[row]
    group.key0, group.key1 = mix(key0), mix(key1)
    group.mass = total * WEIGHT_UNIT if boards == 1 else products(s, members, size, boards, -1)
    group.easiest = 1.0 if size == boards else win_chance(s, group, members[0])


@inlined
def copy_group(source: Group, target: Group) -> None:
    target.members, target.size, target.boards = source.members, source.size, source.boards
    target.mass, target.easiest = source.mass, source.easiest
    target.key0, target.key1 = source.key0, source.key1


@kernel
def split(s: Search, group: Group, guess: int, room: I32s, parts: Group) -> int:
    """Write a guess's parts of a group, each as a group of one board, and return how many there are."""
    members, tally, count = group.members, s.tally, 0
    for member in range(group.size):  # The tally holds each reply's part, counted from 1.
        heard = reply(s, members[member], guess)
        if not tally[heard]:
            (parts + count).size = 0
            count += 1
            tally[heard] = count
        (parts + (tally[heard] - 1)).size += 1
    for index in range(count):
        part = parts + index
        part.members, room, part.size = room, room + part.size, 0
    for member in range(group.size):
        part = parts + (tally[reply(s, members[member], guess)] - 1)
        part.members[part.size] = members[member]
        part.size += 1
    for index in range(count):
        part = parts + index
        tally[reply(s, part.members[0], guess)] = 0
        describe(s, part, part.members, part.size, 1)
    s.work += 12 * group.size + 15 * count
    return count
