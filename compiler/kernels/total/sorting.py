"""Sort the candidates' replies to 64 guesses at once, so that each part is a run of equal replies."""

from guesstree.compiler.lang.lanes import LANES, load, maximum, minimum, store
from guesstree.compiler.lang.linking import inlined
from guesstree.compiler.lang.memory import Cells, I32s, I64s, prefetch

NETWORK_WORDS = 128  # a network's length for each candidate, which is enough for up to 65,536 of them


@inlined
def write_network(size: int, network: I32s) -> int:
    """Batcher's merge exchange, as pairs of offsets to compare. Returns how many numbers it wrote."""
    top = 1
    while 2 * top < size:
        top *= 2
    count = 0
    p = top
    while p:
        q, r, distance = top, 0, p
        while distance:
            for i in range(size - distance):
                network[count], network[count + 1] = i * LANES, (i + distance) * LANES
                count += 2 if i & p == r else 0
            q, r, distance = q >> 1, p, q - p
        p >>= 1
    return count


@inlined
def sort_rows(cells: Cells, offsets: I64s, size: int, rows: Cells, network: I32s, length: int) -> None:
    """Fill `rows` with 64 columns of the table, each sorted."""
    for i in range(size):
        store(rows + i * LANES, load(cells + offsets[i]))
        prefetch(cells + (offsets[i] + 2 * LANES))
    for i in range(0, length, 2):
        low, high = rows + network[i], rows + network[i + 1]
        a, b = load(low), load(high)
        store(low, minimum(a, b))
        store(high, maximum(a, b))
