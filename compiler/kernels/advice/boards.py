"""The kernel for several boards. It fills the reply table as advice on one board does, for `kernels/boards/`.

If it asks for a larger arena, the caller calls it again. The size of the arena has no bearing on the result.
"""

from guesstree.compiler.kernels.advice.arena import RECORDS, cell_bytes, new_desk, number_letters, table_bytes
from guesstree.compiler.kernels.advice.state import Desk, Question, reply_codes
from guesstree.compiler.kernels.advice.table import fill_table
from guesstree.compiler.kernels.advice.words import number_words
from guesstree.compiler.kernels.boards.choosing import choose, reckon_room
from guesstree.compiler.kernels.boards.endgame import NO_CUTOFF, new_endgame
from guesstree.compiler.kernels.boards.exact import try_guess
from guesstree.compiler.kernels.boards.groups import describe
from guesstree.compiler.kernels.boards.probes import CERTAIN, bound_probes
from guesstree.compiler.kernels.boards.state import (
    BARRED,
    RESULT_UNIT,
    UNCAPPED,
    Position,
    Search,
    Verdict,
    claim_groups,
    claim_reals,
)
from guesstree.compiler.kernels.common.keys import claim_keys
from guesstree.compiler.kernels.common.thread import Thread, has_room
from guesstree.compiler.lang.lanes import LANES
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I32s, I64s, Record, claim_i32s, claim_u16s, claimer, clear


class BoardsQuestion(Record):
    """A position on several boards, and the advice for it."""

    words: Question  # Its answers are the candidates of all the groups, in normal mode and with no cap.
    group_of: I32s  # for each answer
    boards: I32s  # of each group. None has more boards than candidates.
    groups: int
    left: int  # the guesses left under the cap
    work: int  # the budget
    ignores_bounds: int  # 1 for the exact search to try every guess, as tests have it do
    lists_probes: int  # 1 for `probes` in place of the verdict, which tests hold against each other

    verdict: Verdict  # Its guess is a word.
    probes: I64s  # for each word that is a probe, in result units: its bound on further misses, and those
    spent: int  # work


_claim_searches, _claim_positions = claimer(Search), claimer(Position)


@inlined
def _size_up(q: BoardsQuestion, p: Position) -> None:
    p.count, p.rows, p.boards, p.secret_sets = q.groups, q.words.answers, 0, 1.0
    for index in range(q.groups):
        size = 0
        for answer in range(p.rows):
            size += q.group_of[answer] == index
        for board in range(q.boards[index]):
            p.secret_sets = p.secret_sets * (size - board) / (board + 1)
        p.boards += q.boards[index]
    p.spare = max(q.left - p.boards, UNCAPPED)


@inlined
def _take_table(s: Search, a: Desk, p: Position) -> None:
    s.signal, s.top, s.end, s.limit = a.signal, a.top, a.end, a.end
    s.cells, s.width, s.replies, s.weight = a.total.root.cells, a.total.root.stride, a.total.replies, a.weight
    s.barred, s.tally = claim_i32s(s, s.width), claim_u16s(s, s.replies * LANES)
    for column in range(s.width):
        s.barred[column] = 0 if column < a.width and not a.total.withheld[column] else BARRED
    clear(s.tally, s.replies * LANES)
    s.keys, s.sums = claim_keys(s, p.rows, 0), claim_reals(s, p.boards + 1)


@inlined
def _make_groups(s: Search, a: Desk, q: BoardsQuestion, p: Position) -> int:
    """Returns the row of the first answer of the first group whose candidates are all secrets, or -1."""
    p.groups, members, sure = claim_groups(s, p.count), claim_i32s(s, p.rows + 1), -1
    for index in range(p.count):
        size, first = 0, -1
        for row in range(p.rows):
            if q.group_of[a.answer_of[row]] == index:
                members[size], size = row, size + 1
                first = row if first < 0 or a.answer_of[row] < a.answer_of[first] else first
        describe(s, p.groups + index, members, size, q.boards[index])
        members, sure = members + size, first if sure < 0 and size == q.boards[index] else sure
    return sure


@inlined
def _list_probes(s: Search, a: Desk, q: BoardsQuestion, p: Position) -> None:
    new_endgame(s, p, q.work)
    bounds = claim_u16s(s, s.width)
    bound_probes(s, p.groups, p.count, p.rows, bounds)
    s.uses_bounds = 0
    for column in range(p.rows, a.width):
        further = try_guess(s, p.groups, p.count, p.spare, column, NO_CUTOFF) - 1
        pair = q.probes + 2 * a.word_of[column]
        pair[0], pair[1] = bounds[column] * RESULT_UNIT // CERTAIN, int(further * RESULT_UNIT)


@kernel
def run(thread: Thread, q: BoardsQuestion) -> None:
    """Answer a question. Of the thread this needs only `signal`, and the arena as `top` and `end`."""
    top, thread.limit, words = thread.top, thread.end, q.words
    if not has_room(thread, RECORDS):
        return
    s, p = _claim_searches(thread, 1), _claim_positions(thread, 1)
    clear(s, 1)
    a, thread.top = new_desk(thread, words), top
    if not number_letters(a):
        return
    _size_up(q, p)
    width, cell = words.words + 2 * LANES, cell_bytes(a)
    table = table_bytes(words, 2 * words.length * a.alphabet) + cell * p.rows * width
    tally = 2 * LANES * min(reply_codes(words) + 1, 1 << 16)
    if not has_room(a, table + tally + reckon_room(s, p, width, cell, q.work)):
        return
    number_words(a)
    fill_table(a)
    _take_table(s, a, p)
    sure, s.uses_bounds = _make_groups(s, a, q, p), 1 - q.ignores_bounds
    if q.lists_probes:
        _list_probes(s, a, q, p)
    else:
        choose(s, p, sure, q.work, q.verdict)
        q.verdict.guess = a.word_of[max(q.verdict.guess, 0)]
    q.spent, thread.overran = s.work, a.overran | s.overran
