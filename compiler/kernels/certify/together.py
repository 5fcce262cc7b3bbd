"""Rule out at once all the guesses that keep a set together, as a tree for a part serves each subset of it.

A node that does this has a bit for each guess that is *alive*, which is one that it still has to rule out.
"""

from guesstree.compiler.kernels.certify.state import Node, Prover
from guesstree.compiler.lang.lanes import LANES, load, where_equal
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I32s, claim_i64s, clear
from guesstree.compiler.lang.native import bit_count


@inlined
def start_alive(s: Prover, node: Node) -> None:
    """Give a node its bits, with no guess alive yet."""
    node.alive, node.alive_count = claim_i64s(s, s.width // LANES + 1), 0
    clear(node.alive, s.width // LANES + 1)


@inlined
def is_alive(node: Node, column: int) -> bool:
    return node.alive[column // LANES] >> (column & LANES - 1) & 1 != 0


@inlined
def set_alive(node: Node, column: int, alive: bool) -> None:
    change = int(alive) - int(is_alive(node, column))
    node.alive[column // LANES] ^= (change & 1) << (column & LANES - 1)
    node.alive_count += change


@kernel
def rule_out(s: Prover, node: Node, members: I32s, size: int, least: int) -> int:
    """How many living guesses keep a set together. If they are at least so many, they are ruled out."""
    top, words, count = s.top, (s.width + LANES - 1) // LANES, 0
    together = claim_i64s(s, words)
    for word in range(words):
        bits, cells, i = node.alive[word], s.cells + word * LANES, 1
        while bits and i < size:
            bits &= where_equal(load(cells + members[0] * s.stride), load(cells + members[i] * s.stride))
            i += 1
        together[word], count = bits, count + bit_count(bits)
    for word in range(words if count >= least else 0):
        node.alive[word] ^= together[word]
    node.alive_count -= count if count >= least else 0
    s.top = top
    return count
