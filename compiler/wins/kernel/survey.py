"""With two splits left, bound many guesses at once by scanning their parts in bulk.

A part that no guess divides into more than k sets yields at most k wins. `compiler/kernel/bulk.py` finds that
k for 512 sets at once. A survey goes in rounds: each takes the largest part that is still unscanned from every
guess whose bound is below the cutoff. The scan counts all the guesses of the view, so its bound also holds
where some are withheld, or become illegal.
"""

from guesstree.compiler.kernel.bulk import (
    AT_ONCE,
    MOST_REPLIES,
    PLANES,
    SET_WORDS,
    SETS,
    WORDS_A_GUESS,
    keep_greater,
    merge,
)
from guesstree.compiler.kernel.bulk import count as count_sets
from guesstree.compiler.kernel.lang.lanes import LANES, greatest, load, load_bits, store
from guesstree.compiler.kernel.lang.linking import inlined, kernel
from guesstree.compiler.kernel.lang.memory import (
    I32s,
    I64s,
    claim_cells,
    claim_i32s,
    claim_i64s,
    clear,
    prefetch,
)
from guesstree.compiler.wins.kernel.memo import recall, remember, set_key
from guesstree.compiler.wins.kernel.parts import claim_parts, least_loss
from guesstree.compiler.wins.kernel.state import (
    NORMAL,
    SURVEYS,
    Census,
    Part,
    Search,
    View,
    counts_suffice,
    may_claim,
    stopped,
)

_FIXED_BYTES = SETS * (Part.size_in_bytes + 16) + 8 * AT_ONCE * WORDS_A_GUESS


@inlined
def suits_survey(s: Search, view: View, splits: int) -> bool:
    """With withheld words, a result for more legal guesses need not be a bound for fewer."""
    if splits != 2 or not s.pruning & SURVEYS or s.beam or (s.withholds and s.mode != NORMAL):
        return False
    most = 0
    for start in range(0, view.width, LANES):
        most = max(most, greatest(load(view.replies + start)))
    return most <= MOST_REPLIES


@kernel
def _count_most_parts(s: Search, view: View, whole: Part, holding: I64s, most: I32s) -> None:
    """Write for each set the most parts that a guess makes of it. `holding` has each member's bits."""
    top, rows, size = s.top, claim_i32s(s, whole.size), 0
    for i in range(whole.size):
        rows[size], held = whole.members[i], 0
        for word in range(SET_WORDS):
            held |= holding[i * SET_WORDS + word]
            holding[size * SET_WORDS + word] = holding[i * SET_WORDS + word]
        size += held != 0
    block, words = claim_cells(s, size * LANES), claim_i64s(s, AT_ONCE * WORDS_A_GUESS)
    planes, best = claim_i64s(s, PLANES * SET_WORDS), claim_i64s(s, PLANES * SET_WORDS)
    clear(words, AT_ONCE * WORDS_A_GUESS)
    clear(best, PLANES * SET_WORDS)
    nobody = load_bits(best)
    for start in range(0, view.width, LANES):
        if stopped(s):
            break
        for row in range(size):
            cells = view.cells + (rows[row] * view.stride + start)
            store(block + row * LANES, load(cells))
            prefetch(cells + LANES)
        for first in range(start, min(start + LANES, view.width), AT_ONCE):
            merge(block + (first - start), holding, size, words)
            for i in range(AT_ONCE):
                count_sets(words + i * WORDS_A_GUESS, view.replies[first + i], nobody, planes)
                keep_greater(best, planes, nobody ^ 255)
    for lane in range(SETS):
        most[lane] = 0
        for plane in range(PLANES):
            most[lane] |= (best[plane * SET_WORDS + lane // 64] >> (lane & 63) & 1) << plane
    s.top = top


@inlined
def _next_part(s: Search, view: View, whole: Part, column: int, last: int, part: Part) -> int:
    """Write a guess's part that comes after `last` by falling size and reply, and return its own such mark."""
    cells, members, stride, tally, mark, size = view.cells + column, whole.members, view.stride, s.tally, 0, 0
    for i in range(whole.size):
        tally[cells[members[i] * stride]] += 1
    for reply in range(view.replies[column]):
        each, tally[reply] = tally[reply] << 16 | reply, 0
        mark = max(mark, each if each < last else 0)
    found = part.members
    for i in range(whole.size):
        found[size] = members[i]
        size += cells[members[i] * stride] == mark & 0xFFFF
    part.size, part.loss, part.exact = min(size, mark >> 16), 0, 0
    return mark


@inlined
def _credit(census: Census, column: int, part: Part) -> None:
    """Count a part's loss, and no longer its excess. Those are kept for the largest parts, which come first."""
    census.known[column] += part.loss
    census.excess[column] = max(census.excess[column] - max(part.size - census.capacity, 0), 0)
    census.bound[column] = max(
        census.bound[column], census.known[column] + census.lightest[census.excess[column]]
    )


@inlined
def _scan(s: Search, view: View, whole: Part, census: Census, parts: Part, owners: I32s, count: int) -> None:
    """Scan some parts, file their bounds and credit them to their guesses."""
    top, holding, most = s.top, claim_i64s(s, whole.size * SET_WORDS), claim_i32s(s, SETS)
    clear(holding, whole.size * SET_WORDS)
    for i in range(whole.size):
        s.is_member[whole.members[i]] = i
    for lane in range(count):
        part = parts + lane
        for i in range(part.size):
            holding[s.is_member[part.members[i]] * SET_WORDS + lane // 64] |= 1 << (lane & 63)
    for i in range(whole.size):
        s.is_member[whole.members[i]] = 0
    _count_most_parts(s, view, whole, holding, most)
    for lane in range(0 if stopped(s) else count):
        part = parts + lane
        part.loss, part.exact = least_loss(s, view, part, most[lane]), counts_suffice(s)
        remember(s, part, 1)
        _credit(census, owners[lane], part)
    s.nodes += count
    s.top = top


@kernel
def survey(
    s: Search, view: View, whole: Part, census: Census, columns: I32s, count: int, cutoff: int
) -> None:
    """Raise the bounds of these guesses, for as long as enough of them are below the cutoff."""
    top, size = s.top, whole.size
    if not may_claim(s, _FIXED_BYTES + 12 * count + (4 * SETS + 2 * LANES + 72) * size):
        return
    live, marks = claim_i32s(s, count), claim_i64s(s, count)
    parts, owners, room = claim_parts(s, SETS), claim_i32s(s, SETS), claim_i32s(s, SETS * (size + 1))
    for i in range(count):
        live[i], marks[i] = columns[i], 1 << 40
    while count >= s.least_survey and not stopped(s):
        kept = waiting = used = 0
        for i in range(count):
            column, mark, part = live[i], marks[i], parts + waiting
            part.members = room + used
            while census.bound[column] < cutoff and not stopped(s):
                mark = _next_part(s, view, whole, column, mark, part)
                if part.size < s.survey_size:
                    break
                set_key(s, view, part, 1)
                part.loss = least_loss(s, view, part, census.capacity)
                is_known = recall(s, part) and (part.exact != 0 or not counts_suffice(s))
                if not is_known and census.known[column] + part.loss < cutoff:
                    live[kept], marks[kept], owners[waiting] = column, mark, column
                    kept, waiting, used = kept + 1, waiting + 1, used + part.size
                    break
                _credit(census, column, part)
            if waiting == SETS or (i == count - 1 and waiting >= s.least_survey):
                _scan(s, view, whole, census, parts, owners, waiting)
                waiting = used = 0
        count = 0 if waiting == kept else kept
    s.top = top
