"""Knots: small sets that no guess tells all apart, each of which rules out the guesses that keep it together.

They serve where every guess is legal, and the guess in hand is the last but one that can split anything.
"""

from guesstree.checker.certificate import NO_TREE, NONE
from guesstree.checker.table import NORMAL
from guesstree.compiler.kernels.certify.moves import COLUMN_MASK
from guesstree.compiler.kernels.certify.positions import start
from guesstree.compiler.kernels.certify.state import Node, Position, Prover, claim_positions
from guesstree.compiler.kernels.certify.together import rule_out, set_alive, start_alive
from guesstree.compiler.kernels.certify.uses import write_use
from guesstree.compiler.lang.lanes import LANES, load, where_equal
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I32s, claim_i32s, claim_i64s
from guesstree.compiler.lang.native import bit_count

KNOT_WORDS = 16  # a knot is its size and then its members
MOST_KNOTS = 1 << 15  # after these, the oldest are replaced
_BLOCKS_SAMPLED = 8


@kernel
def _is_knot(s: Prover, members: I32s, size: int) -> bool:
    for column in range(0, s.width, LANES):
        collided, i = 0, 1
        while collided != -1 and i < size:
            replies = load(s.cells + (members[i] * s.stride + column))
            for other in range(i):
                collided |= where_equal(replies, load(s.cells + (members[other] * s.stride + column)))
            i += 1
        if collided != -1:
            return False
    return True


@inlined
def _least_alike_last(s: Prover, members: I32s, size: int) -> None:
    """Sort members by how often a sample of guesses leaves each together with another."""
    scores, step = claim_i64s(s, size), (s.width // LANES // _BLOCKS_SAMPLED + 1) * LANES
    for i in range(size):
        score, member, place = 0, members[i], i
        for column in range(0, s.width, step):
            replies = load(s.cells + (member * s.stride + column))
            for other in range(size):
                score += bit_count(where_equal(replies, load(s.cells + (members[other] * s.stride + column))))
        while place and scores[place - 1] < score:
            scores[place], members[place], place = scores[place - 1], members[place - 1], place - 1
        scores[place], members[place] = score, member


@inlined
def _cut_down(s: Prover, members: I32s, size: int) -> int:
    _least_alike_last(s, members, size)
    while size > KNOT_WORDS and _is_knot(s, members, size * 2 // 3):
        size = size * 2 // 3
        _least_alike_last(s, members, size)
    for i in range(size - 1, -1, -1):
        members[i], members[size - 1] = members[size - 1], members[i]
        size -= _is_knot(s, members, size - 1)
    return size


@kernel
def _rule_out(s: Prover, node: Node, knot: I32s, least: int, explains: bool) -> int:
    """As `rule_out`, and write the knot down if it is used."""
    top, size, members = s.top, knot[0], knot + 1
    count = rule_out(s, node, members, size, least)
    if count >= least and explains:
        position, task = claim_positions(s, 1), s.task
        position.members, position.size, position.demands = members, size, 0
        start(s, position, 1 + s.must_play, 0)
        position.bound = position.scanned = NO_TREE
        write_use(s, NONE, task.knot_words, position)
        for i in range(size):
            task.knots[task.knot_words + i] = members[i]
        task.knot_words += size
    s.top = top
    return count


@kernel
def apply_knots(s: Prover, node: Node, explains: bool) -> None:
    """Rule out guesses by the knots found so far. A certificate is shorter if the strongest go first."""
    position, count = node.position, 0
    suits = s.any_tree and s.mode == NORMAL and not s.withholds and not position.forced
    node.by_knots = suits != 0 and position.left == 2 + s.must_play and node.move_count >= s.least_for_knots
    if not node.by_knots:
        return
    start_alive(s, node)
    for i in range(node.move_count):
        set_alive(node, node.moves[i] & COLUMN_MASK, True)
    for i in range(position.size):
        s.is_member[position.members[i]] = 1
    within, strengths = claim_i32s(s, MOST_KNOTS), claim_i32s(s, MOST_KNOTS)
    for index in range(min(s.knot_count, MOST_KNOTS)):
        knot, held = s.knots + index * KNOT_WORDS, 0
        while held < knot[0] and s.is_member[knot[held + 1]]:
            held += 1
        within[count], strengths[count] = index, s.width
        count += held == knot[0]
    for i in range(position.size):
        s.is_member[position.members[i]] = 0
    least = node.move_count if explains else 1
    while least:
        for i in range(count):
            if min(strengths[i], node.alive_count) >= least:
                strength = _rule_out(s, node, s.knots + within[i] * KNOT_WORDS, least, explains)
                strengths[i] = 0 if strength >= least else strength
        least //= 2


@kernel
def learn_knot(s: Prover, node: Node, part: Position, explains: bool) -> bool:
    """Cut a part that has no tree down to a knot, and if that is small enough, keep it and apply it."""
    members = claim_i32s(s, part.size)
    for i in range(part.size):
        members[i] = part.members[i]
    size, knot = _cut_down(s, members, part.size), s.knots + s.knot_count % MOST_KNOTS * KNOT_WORDS
    if size >= KNOT_WORDS:
        return False
    knot[0], s.knot_count = size, s.knot_count + 1
    for i in range(size):
        knot[i + 1] = members[i]
    _rule_out(s, node, knot, 1, explains)
    return True
