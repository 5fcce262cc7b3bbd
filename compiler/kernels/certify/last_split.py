"""Under `wins`, settle a position with two guesses left and equal weights by its *collisions* alone.

One member of each part is found in time, so a guess loses the members less the parts. That is also its floor.
Unlike a scan, the count leaves a block of guesses as soon as all of them have lost enough.
"""

from guesstree.compiler.kernels.certify.scan import MOST_FOR_PAIRS
from guesstree.compiler.kernels.certify.state import Position, Prover
from guesstree.compiler.kernels.common.pairwise import collide_pairwise
from guesstree.compiler.lang.lanes import LANES, least
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import claim_cells, claim_i64s


@inlined
def is_last_split(s: Prover, position: Position) -> bool:
    size, members = position.size, position.members
    suits = s.counts_losses and s.must_play and position.left == 2 and size <= MOST_FOR_PAIRS
    is_free = position.width == s.width and not s.withholds and not position.forced
    return suits != 0 and is_free and s.weight[members[0]] == s.weight[members[size - 1]]


@kernel
def last_split(s: Prover, position: Position, target: int) -> int:
    """The cost if that is below the target, or else a bound no less."""
    size, weight, start = position.size, s.weight[position.members[0]], 0
    offsets, seen = claim_i64s(s, size + 3), claim_cells(s, (size + 3) * LANES)
    for i in range(size + 3):
        offsets[i] = position.members[min(i, size - 1)] * s.stride
    fewest = min((target + weight - 1) // weight, size)
    while start < s.width and fewest * weight > position.bound:
        fewest, start = least(collide_pairwise(s.cells + start, offsets, size, seen, fewest)), start + LANES
    position.scanned, position.exact = fewest * weight, fewest * weight < target
    return position.scanned
