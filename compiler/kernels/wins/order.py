"""The order in which guesses are tried: the most even split first. It depends on the position alone."""

from guesstree.compiler.kernels.common.heap import sift
from guesstree.compiler.kernels.common.views import is_last_resort
from guesstree.compiler.kernels.wins.legal import may_play
from guesstree.compiler.kernels.wins.parts import weight_of
from guesstree.compiler.kernels.wins.state import Census, Part, Search, View
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I32s, I64s, Record, claim_i32s, claim_i64s, claimer

_COLUMN_BITS = 20
_BONUS = 384  # a candidate of average weight counts as this much less spread, as it may save a guess


class Queue(Record):
    heap: I64s
    count: int
    columns: I32s  # all that were queued, rising
    queued: int


_claim_queue = claimer(Queue)


@inlined
def queue_bytes(view: View) -> int:
    return 12 * view.width


@kernel
def queue_guesses(s: Search, view: View, part: Part, census: Census, cutoff: int) -> Queue:
    """Queue the guesses that a tree may play. Outside a beam, only those with a bound below the cutoff."""
    queue, heap, columns = _claim_queue(s, 1), claim_i64s(s, view.width + 1), claim_i32s(s, view.width)
    last_resort, weight, count = is_last_resort(s, view, part), weight_of(s, view, part, 0), 0
    for i in range(part.size if s.final else 0):
        share = (s.weight[view.answer[part.members[i]]] << 20) // weight
        census.spread[part.members[i]] -= 1 + (_BONUS * part.size * share >> 20)
    for column in range(view.width):
        is_hopeful = census.parts[column] > 1 and (s.beam != 0 or census.bound[column] < cutoff)
        if is_hopeful and may_play(s, view, part, column, last_resort):
            heap[count], columns[count] = census.spread[column] << _COLUMN_BITS | column, column
            count += 1
    for slot in range(count // 2 - 1, -1, -1):
        sift(heap, count, slot, heap[slot])
    s.work += 30 * view.width
    queue.heap, queue.count, queue.columns, queue.queued = heap, count, columns, count
    return queue


@inlined
def next_column(queue: Queue) -> int:
    column = queue.heap[0] & (1 << _COLUMN_BITS) - 1
    queue.count -= 1
    sift(queue.heap, queue.count, 0, queue.heap[queue.count])
    return column
