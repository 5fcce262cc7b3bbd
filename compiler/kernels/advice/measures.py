"""How each guess splits the candidates, for hints and for the last guess. This looks one step ahead."""

from guesstree.compiler.kernels.advice.state import Desk
from guesstree.compiler.kernels.total.sorting import NETWORK_WORDS, sort_rows, write_network
from guesstree.compiler.lang.lanes import LANES, add_where_equal, filled, load, maximum, store, widen32
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I32s, claim_cells, claim_i32s, claim_i64s

_UNSIGNED = (1 << 32) - 1


@kernel
def measure_parts(a: Desk, width: int, squares: I32s, largest: I32s) -> None:
    """For the words of the first columns, write the sum of squared part sizes and the largest part."""
    view, size, top = a.total.root, a.rows, a.top
    offsets, rows = claim_i64s(a, size + 3), claim_cells(a, (size + 3) * LANES)
    for i in range(size + 3):
        offsets[i] = i * view.stride if i < size else 0
    network, sums, longest = claim_i32s(a, NETWORK_WORDS * size), claim_i32s(a, LANES), claim_i32s(a, LANES)
    length = write_network(size, network)
    for column in range(0, width, LANES):
        sort_rows(view.cells + column, offsets, size, rows, network, length)
        one = run = total = most = widen32(filled(rows, 1))
        for i in range(1, size):
            run = add_where_equal(one, run, load(rows + i * LANES), load(rows + (i - 1) * LANES))
            total, most = total + run, maximum(most, run)
        store(sums, total)  # a run of n adds n * (n + 1) / 2
        store(longest, most)
        for lane in range(min(LANES, width - column)):
            word = a.word_of[column + lane]
            squares[word], largest[word] = 2 * sums[lane] - size, longest[lane]
    a.top = top


@inlined
def last_chance(a: Desk) -> int:
    """The candidate for the last guess: the likeliest that is not withheld, and then the most telling."""
    q, withheld = a.question, a.total.withheld
    squares, largest, best, least = claim_i32s(a, q.words), claim_i32s(a, q.words), 0, 1 << 62
    measure_parts(a, a.rows, squares, largest)
    for row in range(a.rows - 1, -1, -1):
        best = row if withheld[row] <= withheld[best] else best
    likeliest = best
    for row in range(a.rows):
        word = a.word_of[row]
        rank = (squares[word] & _UNSIGNED) << 16 | largest[word]
        is_as_likely = a.weight[row] == a.weight[likeliest] and withheld[row] == withheld[likeliest]
        if is_as_likely and (rank < least or (rank == least and word < a.word_of[best])):
            best, least = row, rank
    return best
