"""Make positions: the parts of a guess, their keys and their legal guesses."""

from guesstree.checker.certificate import NO_CAP
from guesstree.checker.table import HARD, STRICT
from guesstree.compiler.kernels.certify.state import UNSCANNED, Node, Position, Prover, claim_positions
from guesstree.compiler.kernels.common.heap import sift
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I32s, claim_i32s, claim_i64s

_LEFT_KEYS = 0x1D8E4E27C47D124F, 0x589965CC75374CC3  # any large odd numbers


@inlined
def find(values: I32s, count: int, wanted: int) -> int:
    """The place of the first of some rising values that is no less than the one wanted."""
    low = 0
    while low < count:
        middle = (low + count) >> 1
        if values[middle] < wanted:
            low = middle + 1
        else:
            count = middle
    return low


@inlined
def _has(values: I32s, count: int, wanted: int) -> bool:
    found = False
    for i in range(count):
        found |= values[i] == wanted
    return found


@kernel
def _push_demands(s: Prover, height: int, guess: int, member: int) -> int:
    if s.mode == STRICT and not _has(s.demands, height, guess):
        s.demands[height] = guess
        height += 1
    for i in range(s.feature_count if s.mode == HARD else 0):
        feature = s.features[guess * s.feature_count + i]
        if s.fits[feature * s.width + s.word_of[member]] and not _has(s.demands, height, feature):
            s.demands[height] = feature
            height += 1
    return height


@kernel
def start(s: Prover, position: Position, left: int, forced: int) -> None:
    """Finish a position that has its members and its demands. Nothing is known of its cost."""
    # No guess worth making leaves all the members together, so a cap above their number cannot bind.
    is_free = left >= position.size + forced and not s.counts_losses
    position.left, position.forced = NO_CAP if is_free else left, forced
    stage = (position.left * 4 + forced) * 2 + s.any_tree
    key0, key1 = stage * _LEFT_KEYS[0], stage * _LEFT_KEYS[1]
    for i in range(position.size):
        key0 += s.row_keys[2 * position.members[i]]
        key1 += s.row_keys[2 * position.members[i] + 1]
    for i in range(position.demands):
        key0 += s.demand_keys[2 * s.demands[i]]
        key1 += s.demand_keys[2 * s.demands[i] + 1]
    position.key0, position.key1 = key0, key1
    position.floor, position.scanned, position.bound, position.exact = 0, UNSCANNED, 0, 0


@inlined
def start_part(s: Prover, parent: Position, guess: int, part: Position) -> None:
    part.demands = _push_demands(s, parent.demands, guess, part.members[0])
    start(s, part, NO_CAP if parent.left == NO_CAP else parent.left - 1, max(parent.forced - 1, 0))


@kernel
def enter(s: Prover, parent: Position, guess: int, part: Position) -> None:
    """Put a part's demands on the stack, and give it its legal guesses."""
    _push_demands(s, parent.demands, guess, part.members[0])
    part.legal, part.width = parent.legal, parent.width
    for height in range(parent.demands, part.demands):
        demand, legal, kept, earlier = s.demands[height], claim_i32s(s, part.width + 1), 0, part.legal
        fits = s.fits + demand * s.width
        wanted = 1 if s.mode == HARD else s.cells[part.members[0] * s.stride + demand]
        for column in range(part.width):
            legal[kept] = word = earlier[column]
            kept += fits[word] == wanted
        part.legal, part.width = legal, kept


@inlined
def _floor_is_cost(s: Prover, parent: Position, size: int) -> bool:
    """A last candidate is named, and so is each of a pair in turn, unless a word is forced or withheld."""
    if not s.must_play:
        return size == 1
    return parent.forced <= 1 and (size == 1 or (size == 2 and not s.withholds))


@kernel
def split(s: Prover, node: Node, guess: int) -> None:
    """Fill `node.parts`."""
    position, sizes, cells = node.position, s.part_size, s.cells + guess
    size, count = position.size, 0
    replies, members, heap = claim_i32s(s, size), claim_i32s(s, size), claim_i64s(s, size + 1)
    for i in range(size):
        replies[i] = reply = cells[position.members[i] * s.stride]
        heap[count] = reply
        count += sizes[reply] == 0
        sizes[reply] += 1
    win = cells[s.row_of[guess] * s.stride] if s.must_play and s.row_of[guess] >= 0 else -1
    kept = 0
    for i in range(count):
        reply = heap[i]
        if reply == win or _floor_is_cost(s, position, sizes[reply]):
            sizes[reply] = 0
        else:
            heap[kept] = size - sizes[reply] << 32 | reply
            kept += 1
    for slot in range(kept // 2 - 1, -1, -1):
        sift(heap, kept, slot, heap[slot])
    node.parts, node.part_count = claim_positions(s, kept), kept
    for i in range(kept):  # From here on, `sizes` holds the place of each reply's part, plus one.
        reply, part = heap[0] & 0xFFFFFFFF, node.parts + i
        part.members, part.size, members = members, 0, members + sizes[reply]
        sizes[reply] = i + 1
        sift(heap, kept - i - 1, 0, heap[kept - i - 1])
    for i in range(size):
        if sizes[replies[i]]:
            part = node.parts + (sizes[replies[i]] - 1)
            part.members[part.size] = position.members[i]
            part.size += 1
    for i in range(kept):
        part, floor = node.parts + i, 0
        sizes[cells[part.members[0] * s.stride]] = 0
        start_part(s, position, guess, part)
        for rank in range(0 if s.any_tree else part.size):
            floor += s.weight[part.members[rank]] * node.prices[rank]
        part.floor = part.bound = floor
