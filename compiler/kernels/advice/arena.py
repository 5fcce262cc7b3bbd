"""Lay out the caller's arena. How much of it is used follows from the question alone.

The size of a table of results and of the stack both change what a search does. So neither may depend on how
much memory the caller happens to have.
"""

from guesstree.compiler.kernels.advice.state import GIVEN, Desk, Question, claim_desks, reply_codes
from guesstree.compiler.kernels.advice.symmetries import CODES_A_WORD, MOST_ORDERS
from guesstree.compiler.kernels.common.thread import BUCKET_WORDS, BUSY_SLOTS, Thread, has_room
from guesstree.compiler.kernels.total.knots import KNOT_WORDS, MOST_KNOTS
from guesstree.compiler.kernels.total.sorting import NETWORK_WORDS
from guesstree.compiler.kernels.total.state import STRICT, Search
from guesstree.compiler.lang.lanes import LANES
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import claim_cells, claim_i32s, claim_zeros, claimer, clear

RECORDS = 1 << 16  # bytes for the records, and for rounding each claim up
_WORK_A_BUCKET = 8192
_FEWEST_BUCKETS, _MOST_BUCKETS = 1 << 8, 1 << 21
_MOST_FIRST_STACK = 1 << 28
_claim_searches = claimer(Search)


@inlined
def new_desk(thread: Thread, q: Question) -> Desk:
    """A desk that has the rest of the thread's arena. There must be room for `RECORDS`."""
    a, s = claim_desks(thread, 1), _claim_searches(thread, 1)
    clear(a, 1)
    clear(s, 1)
    a.signal, a.top, a.end, a.limit = thread.signal, thread.top, thread.end, thread.end
    a.question, a.total = q, s
    return a


@inlined
def cell_bytes(a: Desk) -> int:
    probe = claim_cells(a, 1)
    probe[0] = 256
    return 2 if probe[0] else 1


@inlined
def number_letters(a: Desk) -> bool:
    """Copy the letters, numbered from 0 in their own order."""
    q, count, highest = a.question, a.question.words * a.question.length, 0
    for i in range(count):
        highest = max(highest, q.letters[i])
    if not has_room(a, 4 * (count + highest) + RECORDS):
        return False
    a.letters = claim_i32s(a, count)
    top, numbers = a.top, claim_zeros(a, highest + 1)
    for i in range(count):
        numbers[q.letters[i]] = 1
    for letter in range(highest + 1):
        numbers[letter], a.alphabet = a.alphabet, a.alphabet + numbers[letter]
    for i in range(count):
        a.letters[i] = numbers[q.letters[i]]
    a.top = top
    return True


@inlined
def table_bytes(q: Question, features: int) -> int:
    """An upper limit on what is claimed outside the searches, less the cells and tables of results."""
    words = (q.words + 512) * (256 + 4 * CODES_A_WORD + 40 * q.length + features // 8)
    answers = q.answers * (1024 + 4 * NETWORK_WORDS + 64 * q.length)
    replies = 4 * reply_codes(q) + (2 * LANES + 8) * min(reply_codes(q) + 2, 1 << 16)
    fits = 2 * q.words * q.words if q.rule == GIVEN and q.mode == STRICT else 0
    fixed = 4 * MOST_KNOTS * KNOT_WORDS + 4 * MOST_ORDERS * q.length + 8 * BUSY_SLOTS + RECORDS
    return words + answers + replies + fits + (4 * LANES + 64) * features + fixed


@kernel
def lay_out(a: Desk) -> bool:
    """Move the end of the arena to where this question needs it. False if the arena is too small."""
    if not number_letters(a):
        return False
    q, a.total.cell_bytes = a.question, cell_bytes(a)
    cells = a.total.cell_bytes * q.answers * (q.words + 2 * LANES)
    wanted = min(q.work // _WORK_A_BUCKET, 16 * q.answers * q.answers, _MOST_BUCKETS)
    a.buckets = _FEWEST_BUCKETS
    while 2 * a.buckets <= wanted:
        a.buckets *= 2
    stack = min(4 * cells + 2048 * (q.words + q.answers) + (1 << 22), _MOST_FIRST_STACK) << q.doublings
    results = (2 if q.left else 1) * 8 * BUCKET_WORDS * a.buckets
    size = table_bytes(q, 2 * q.length * a.alphabet) + cells + results + stack
    if not has_room(a, size):
        return False
    a.end = a.limit = a.top + size
    return True
