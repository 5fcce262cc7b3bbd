"""One-step measures of every guess, for hints."""

from guesstree.compiler.kernels.total.sorting import NETWORK_WORDS, sort_rows, write_network
from guesstree.compiler.kernels.total.state import Measure, Position, Search
from guesstree.compiler.kernels.total.views import row_offsets
from guesstree.compiler.lang.lanes import LANES, add_where_equal, filled, load, maximum, store, widen32
from guesstree.compiler.lang.linking import inlined
from guesstree.compiler.lang.memory import claim_cells, claim_i32s


@inlined
def measure_parts(s: Search, position: Position, measures: Measure) -> None:
    """Write each column's sum of squared part sizes, and its largest part. A member may be repeated."""
    view, size = position.table, position.size
    offsets, rows = row_offsets(s, position), claim_cells(s, size * LANES)
    network, sums, longest = claim_i32s(s, NETWORK_WORDS * size), claim_i32s(s, LANES), claim_i32s(s, LANES)
    length = write_network(size, network)
    for column in range(0, view.width, LANES):
        sort_rows(view.cells + column, offsets, size, rows, network, length)
        one = run = total = most = widen32(filled(rows, 1))
        for i in range(1, size):
            run = add_where_equal(one, run, load(rows + i * LANES), load(rows + (i - 1) * LANES))
            total, most = total + run, maximum(most, run)
        store(sums, total)  # a run of n adds n * (n + 1) / 2
        store(longest, most)
        for lane in range(min(LANES, view.width - column)):
            measure = measures + (column + lane)
            measure.squares, measure.largest = 2 * sums[lane] - size, longest[lane]
