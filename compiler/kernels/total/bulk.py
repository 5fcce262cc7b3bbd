"""The most parts that any guess makes of each of many sets. `common/bulk.py` has the method."""

from guesstree.compiler.kernels.common.bulk import (
    AT_ONCE,
    PLANES,
    SET_WORDS,
    WORDS_A_GUESS,
    copy_block,
    count,
    keep_greater,
    merge,
    read_planes,
)
from guesstree.compiler.kernels.common.thread import stopped
from guesstree.compiler.kernels.total.state import Search, View
from guesstree.compiler.lang.lanes import LANES, load_bits
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I32s, I64s, claim_cells, claim_i64s, clear


@inlined
def bulk_bytes(rows: int) -> int:
    """What `count_most_parts` claims."""
    return 2 * LANES * rows + 8 * (AT_ONCE * WORDS_A_GUESS + (2 * PLANES + 1) * SET_WORDS)


@kernel
def count_most_parts(
    s: Search, view: View, rows: I32s, size: int, holding: I64s, legal: I64s, most: I32s
) -> None:
    """Write for each set the most parts that a legal guess makes of it, plus one if that guess is in the set.

    `rows` are the rows of the view that any set holds, rising, and `holding` has the bits of each.
    `legal` has the bits of each column, up to a multiple of 64.
    """
    top, replies = s.top, (s.replies + 7) // 8 * 8
    block, words = claim_cells(s, size * LANES), claim_i64s(s, AT_ONCE * WORDS_A_GUESS)
    planes, best = claim_i64s(s, PLANES * SET_WORDS), claim_i64s(s, (PLANES + 1) * SET_WORDS)
    clear(words, AT_ONCE * WORDS_A_GUESS)
    clear(best, (PLANES + 1) * SET_WORDS)
    nobody, member = best + PLANES * SET_WORDS, 0
    for start in range(0, view.width, LANES):
        if stopped(s):
            break
        copy_block(view.cells + start, view.stride, rows, size, block)
        for pair in range(start, min(start + LANES, view.width), AT_ONCE):
            merge(block + (pair - start), holding, size, words)
            for column in range(pair, pair + AT_ONCE):
                is_member = member < size and rows[member] == column
                bonus = load_bits(holding + member * SET_WORDS if is_member else nobody)
                member += is_member
                count(words + (column - pair) * WORDS_A_GUESS, replies, bonus, planes)
                keep_greater(best, planes, load_bits(legal + column * SET_WORDS))
    read_planes(best, most)
    s.work += view.width * 2 * (size + replies)
    s.top = top
