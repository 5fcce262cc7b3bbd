"""Cut unequal weights into layers, each of which is a game of equal weights.

Candidates are ordered by falling weight. A layer is the heaviest n of them, each with the same slice of its
weight, and the slices of a candidate add up to no more than its weight. A tree's cost is linear in the
weights, so it is at least the sum over the layers of what the same tree costs for each. Any lower bound for
equal weights therefore holds layer by layer, and the bounds add up. What the layers leave of the weights is
the *rest*, which is bounded on its own.
"""

from guesstree.compiler.kernels.total.state import Layer, Position, Search
from guesstree.compiler.lang.linking import inlined

MOST_LAYERS = 4


@inlined
def weight_of(s: Search, position: Position, member: int) -> int:
    return s.weight[position.table.answer[position.members[member]]]


@inlined
def cut_layers(s: Search, position: Position, layers: Layer) -> int:
    """Fill in the layers, smallest first, and return how many there are. The last holds every candidate.

    A layer ends where the weight falls by more than a quarter of the heaviest, or below half of its own top.
    """
    count, size = 0, position.size
    top = heaviest = weight_of(s, position, 0)
    for member in range(1, 1 if s.even else size):
        weight = weight_of(s, position, member)
        if count < MOST_LAYERS - 1 and (2 * weight < top or 4 * (top - weight) > heaviest):
            layer = layers + count
            layer.size, layer.weight = member, weight_of(s, position, member - 1)
            count, top = count + 1, weight
    layer = layers + count
    layer.size, layer.weight = size, weight_of(s, position, size - 1)
    for i in range(count):
        layer = layers + i
        layer.weight -= (layer + 1).weight
    return count + 1


@inlined
def least_for_rest(s: Search, position: Position, layers: Layer, count: int) -> int:
    """A bound for the weight that the layers leave: one candidate is found at once, and the others later."""
    total = most = covered = 0
    for i in range(count - 1, -1, -1):
        covered += (layers + i).weight
        for member in range((layers + (i - 1)).size if i else 0, 0 if s.even else (layers + i).size):
            rest = weight_of(s, position, member) - covered
            total, most = total + rest, max(most, rest)
    return 2 * total - most
