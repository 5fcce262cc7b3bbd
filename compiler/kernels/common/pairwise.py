"""Count the parts that 64 guesses make of a few candidates, by comparing each pair."""

from guesstree.compiler.lang.lanes import LANES, Lanes, filled, load, minimum, store, where_below, widen16
from guesstree.compiler.lang.linking import inlined
from guesstree.compiler.lang.memory import Cells, I64s, prefetch


@inlined
def collide_pairwise(cells: Cells, offsets: I64s, size: int, seen: Cells, enough: int) -> Lanes:
    """A candidate opens a part where it differs from every earlier one. Stops once all have `enough`."""
    parts = filled(cells, 0)
    collisions = parts
    for i in range(0, size, 4):
        a, b = load(cells + offsets[i]), load(cells + offsets[i + 1])
        c, d = load(cells + offsets[i + 2]), load(cells + offsets[i + 3])
        for j in range(4):
            prefetch(cells + (offsets[i + j] + 2 * LANES))
        new_a = filled(cells, 1)
        new_b = minimum(b ^ a, 1)
        new_c = minimum(minimum(c ^ a, c ^ b), 1)
        new_d = minimum(minimum(d ^ a, d ^ b), minimum(d ^ c, 1))
        for j in range(i):
            earlier = load(seen + j * LANES)
            new_a, new_b = minimum(new_a, a ^ earlier), minimum(new_b, b ^ earlier)
            new_c, new_d = minimum(new_c, c ^ earlier), minimum(new_d, d ^ earlier)
        parts = parts + new_a + new_b + new_c + new_d
        collisions = filled(cells, min(i + 4, size)) - parts
        if not where_below(collisions, enough):
            break
        store(seen + i * LANES, a)
        store(seen + (i + 1) * LANES, b)
        store(seen + (i + 2) * LANES, c)
        store(seen + (i + 3) * LANES, d)
    return widen16(collisions)
