"""Run the exact search of a position, and decide what it has proven.

The search can be cut short, and then go on with what it has learnt.
"""

from guesstree.compiler.kernels.boards.exact import search, try_guess
from guesstree.compiler.kernels.boards.state import (
    NO_LINE,
    ROUNDING,
    UNCAPPED,
    Entry,
    Line,
    Position,
    Search,
    claim_lines,
    reply,
)
from guesstree.compiler.kernels.common.keys import add_key, find_firsts
from guesstree.compiler.kernels.common.thread import cut_short
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import Record, claim_i64s, claimer, clear

NO_CUTOFF = 131_072.0
_ANY = -1  # in place of a guess
_MOST_ENTRIES = 1 << 21


class Endgame(Record):
    position: Position
    is_sound: int  # 0 if nothing may be called proven
    best: Line  # the cheapest so far
    answer: Line  # the line to advise, once there is one
    proven: int
    cap_ruled_out: int


_claim_endgames, _claim_entries = claimer(Endgame), claimer(Entry)


@inlined
def entry_count(p: Position, work: int) -> int:
    """The size of the table of results for so much work."""
    wanted, count = min(int(min(16 * p.secret_sets, _MOST_ENTRIES)), work >> 9), 512
    while count <= wanted:
        count *= 2
    return count


@inlined
def _find_kin(s: Search, rows: int) -> bool:
    """Fill in `kin`. Returns whether any two rows are kin, so that play may come to a last resort."""
    keys, has_kin = claim_i64s(s, 2 * rows), False
    clear(keys, 2 * rows)
    for row in range(rows):
        if not s.barred[row]:  # Its own word tells it from every other.
            add_key(keys + 2 * row, -1 - row)
            continue
        for column in range(s.width):
            if not s.barred[column]:
                add_key(keys + 2 * row, column << 16 | reply(s, row, column))
    s.kin = find_firsts(s, keys, rows)
    for row in range(rows):
        has_kin = has_kin or s.kin[row] != row
    return has_kin


@kernel
def new_endgame(s: Search, p: Position, work: int) -> Endgame:
    """Make room for an exact search of so much work."""
    e, entries = _claim_endgames(s, 1), entry_count(p, work)
    clear(e, 1)
    s.entries, s.entry_mask = _claim_entries(s, entries), entries - 1
    clear(s.entries, entries)
    # Knowing more can take away a withheld word that a line relies on as its last resort. Playing a sure
    # word at once is then not known to be best, so nothing is called proven where that may happen.
    e.position, e.is_sound, e.best = p, not _find_kin(s, p.rows), claim_lines(s, 2)
    e.best.guess, e.best.cost, e.best.worst = -1, NO_LINE, 0
    return e


@inlined
def _keep(s: Search, line: Line, cost: float) -> None:
    line.guess, line.cost, line.loss, line.worst = s.guess, cost, s.loss, s.worst


@inlined
def _consider(s: Search, e: Endgame, guess: int) -> None:
    """Keep the better line, and of equals the one with the lower worst, as the search does."""
    p, best = e.position, e.best
    is_open = best.cost < best.worst - 1 + ROUNDING or best.loss > 0
    cutoff = NO_CUTOFF if best.guess < 0 else best.cost + (ROUNDING if is_open else -ROUNDING)
    if guess == _ANY:
        cost = search(s, p.groups, p.count, p.spare, cutoff)
    else:
        cost = try_guess(s, p.groups, p.count, p.spare, guess, cutoff)
    if cost < NO_LINE and (cost < best.cost - ROUNDING or s.worst < best.worst):
        _keep(s, best, cost)


@inlined
def _seek_safe_line(s: Search, e: Endgame) -> None:
    """A small risk of a lost game may have been worth its price. A line without any still comes first."""
    p, s.must_keep_cap = e.position, 1
    cost, s.must_keep_cap = search(s, p.groups, p.count, p.spare, NO_CUTOFF), 0
    e.proven = e.is_sound != 0 and not cut_short(s)
    if cost < NO_LINE:
        e.answer = e.best + 1
        _keep(s, e.answer, cost)
        return
    e.cap_ruled_out = e.proven
    for row in range(p.rows):  # With no miss to spare any candidate may be named, which is a last resort too.
        e.proven &= s.barred[row] == 0


@kernel
def solve_from(s: Search, e: Endgame, lines: Line, count: int, work: int) -> bool:
    """Try these lines' guesses, and then all others. False means that not even the first was worked out."""
    p, s.budget, e.proven, e.cap_ruled_out = e.position, max(s.work + work, 1), 0, 0
    for index in range(count + 1):
        _consider(s, e, (lines + index).guess if index < count else _ANY)
        if cut_short(s):
            if index == 0 and e.best.guess != lines.guess:
                return False
            break
    e.answer = e.best
    if cut_short(s) or p.spare == UNCAPPED or e.best.worst <= p.spare:
        e.proven = e.is_sound != 0 and not cut_short(s)
    else:
        _seek_safe_line(s, e)
    return True
