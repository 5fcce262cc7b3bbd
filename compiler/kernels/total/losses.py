"""Bounds for unequal weights, from a scan of each layer of `layers.py`.

After one guess, a second can win only one candidate of each part. So with a collision for each of the others,
n equal weights cost at least 2n plus the collisions, less one if the guess can win. A guess's *loss* is its
collisions in each layer, times the layer's weight. It costs at least twice the weight, plus its loss, less
the weight that it wins. That is far more than counting every collision at the lightest weight gives.
"""

from guesstree.compiler.kernels.total.layers import MOST_LAYERS, cut_layers, least_for_rest
from guesstree.compiler.kernels.total.positions import make_subset
from guesstree.compiler.kernels.total.scan import count_collisions
from guesstree.compiler.kernels.total.state import (
    LAYERS,
    Node,
    Search,
    claim_layers,
    claim_nodes,
    claim_positions,
)
from guesstree.compiler.lang.lanes import LANES, load, store
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import claim_u16s, clear

_MOST_LOSS = 60_000  # in units, so that a loss fits 16 bits


@inlined
def has_layers(s: Search, node: Node) -> bool:
    """Whether the node's guesses have losses. On the last split, any collision rules a guess out anyway."""
    is_weighted = s.even == 0 and s.final != 0 and s.few_replies == 0
    return is_weighted and node.position.left > 2 and s.pruning & LAYERS != 0


@inlined
def _heaviest(s: Search, node: Node, size: int) -> Node:
    """A node to scan the heaviest candidates in. It borrows the arrays that only order the guesses."""
    heavy = claim_nodes(s, 1)
    heavy.position = claim_positions(s, 1)
    make_subset(s, heavy.position, node.position, node.position.members, size, False)
    heavy.position.table = node.position.table  # the losses are for these very columns
    heavy.slack, heavy.largest, heavy.score = node.slack, node.largest, node.score
    return heavy


@kernel
def count_losses(s: Search, node: Node) -> None:
    """Fill `node.loss` for all layers but the last. Call it before the scan, whose arrays it uses."""
    width = node.position.table.width
    node.loss, node.loss_unit = claim_u16s(s, width + LANES), node.weight // _MOST_LOSS + 1
    node.loss_base = 2 * node.weight
    clear(node.loss, width + LANES)
    top = s.top
    layers = claim_layers(s, MOST_LAYERS)
    for i in range(cut_layers(s, node.position, layers) - 1):
        layer = layers + i
        if layer.size > 1:
            count_collisions(s, _heaviest(s, node, layer.size), True)
            add_loss(node, layer.weight)
    s.top = top


@inlined
def add_loss(node: Node, weight: int) -> None:
    """Add the collisions in `node.slack` at this weight, rounded down."""
    for column in range(0, node.position.table.width, LANES):
        store(
            node.loss + column,
            load(node.loss + column) + load(node.slack + column) * (weight // node.loss_unit),
        )


@inlined
def _least_for_layer(node: Node, size: int, best: int) -> int:
    fewest, can_win = node.slack[best], 0
    for member in range(size):
        can_win |= node.slack[node.position.members[member]] == fewest
    return 2 * size + fewest - can_win


@kernel
def least_by_layers(s: Search, node: Node, best: int) -> int:
    """A bound for a position whose scan has found the fewest collisions at `best`. This spoils its slack."""
    top, position = s.top, node.position
    layers = claim_layers(s, MOST_LAYERS)
    count = cut_layers(s, position, layers)
    bound = least_for_rest(s, position, layers, count)
    for i in range(count - 1, -1, -1):
        size = (layers + i).size
        if size < 3:
            bound += (layers + i).weight * (2 * size - 1)
        else:
            if size < position.size:
                best = count_collisions(s, _heaviest(s, node, size), False)
            bound += (layers + i).weight * _least_for_layer(node, size, best)
    s.top = top
    return bound
