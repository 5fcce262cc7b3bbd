"""The guesses that a node has to try: those that may be played and whose floor is below the target."""

from guesstree.checker.certificate import NO_TREE
from guesstree.checker.table import NORMAL
from guesstree.compiler.kernels.certify.positions import find
from guesstree.compiler.kernels.certify.scan import floor_of
from guesstree.compiler.kernels.certify.state import Node, Prover
from guesstree.compiler.kernels.certify.symmetry import drop_twins
from guesstree.compiler.kernels.certify.together import set_alive, start_alive
from guesstree.compiler.kernels.common.heap import sift
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import claim_i64s

# A move is one word, and the least is tried first: whether it was put off, its floor, its pairs, its column.
COLUMN_BITS, _PAIR_BITS, _FLOOR_BITS = 20, 22, 20
COLUMN_MASK, PUT_OFF = (1 << COLUMN_BITS) - 1, 1 << COLUMN_BITS + _PAIR_BITS + _FLOOR_BITS


@inlined
def _is_candidate(s: Prover, node: Node, guess: int) -> bool:
    members, size, row = node.position.members, node.position.size, s.row_of[guess]
    return row >= 0 and members[min(find(members, size, row), size - 1)] == row


@inlined
def _may_play(s: Prover, node: Node, column: int, is_last_resort: bool) -> bool:
    position = node.position
    guess = position.legal[column]
    if position.forced:
        return guess == s.opening[s.opening_length - position.forced]
    if position.size == 1:
        return _is_candidate(s, node, guess)
    if node.last[column] == position.size - 1:
        return False
    return _is_candidate(s, node, guess) if is_last_resort else not s.withheld[guess]


@inlined
def is_own(s: Prover, column: int, explains: bool) -> bool:
    """Whether a guess is in this task's share. The other tasks for the same claim take the rest."""
    return not explains or column % s.task.shares == s.task.share


@inlined
def _keep_share(s: Prover, node: Node, explains: bool) -> None:
    """With covers the guesses of other shares stay in the queue, for the sake of their parts."""
    kept = 0
    if node.by_covers:
        start_alive(s, node)
    for i in range(node.move_count):
        node.moves[kept] = column = node.moves[i]
        kept += node.by_covers or is_own(s, column, explains)
        if node.by_covers:
            set_alive(node, column, is_own(s, column, explains))
    node.move_count = kept


@kernel
def queue_moves(s: Prover, node: Node, target: int, explains: bool) -> None:
    position, lowest, column = node.position, NO_TREE, 0
    while column < position.width and not _may_play(s, node, column, False):
        column += 1
    is_last_resort = column == position.width
    moves, count, passed = claim_i64s(s, position.width + 1), 0, NO_TREE
    for column in range(position.width):
        floor = floor_of(s, node, column)
        if floor < max(target, passed) and _may_play(s, node, column, is_last_resort):
            if floor < target:
                moves[count], count, lowest = column, count + 1, min(lowest, node.floors[column])
            else:
                passed = floor
    node.moves, node.move_count, node.passed = moves, count, passed
    drop_twins(s, node, explains)
    suits = s.counts_losses and s.mode == NORMAL and not s.withholds and not position.forced
    node.by_covers = suits != 0 and position.left > 1 + s.must_play and node.move_count >= s.least_for_knots
    _keep_share(s, node, explains)
    step = max(node.weight // position.size // 4, 1)
    for i in range(node.move_count):
        column = moves[i]
        excess = min((node.floors[column] - lowest) // step, (1 << _FLOOR_BITS) - 1)
        moves[i] |= (excess << _PAIR_BITS | min(node.pairs[column], (1 << _PAIR_BITS) - 1)) << COLUMN_BITS
    for slot in range(node.move_count // 2 - 1, -1, -1):
        sift(moves, node.move_count, slot, moves[slot])
