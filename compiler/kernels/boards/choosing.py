"""The guess for several boards: from the exact search where that ends in time, and else by rollouts.

Rollouts rank the guesses, and the exact search takes them in that order for as long as it can. Effort is a
count of work, never the clock, so the advice is the same on every machine.
"""

from guesstree.compiler.kernels.boards.endgame import entry_count, new_endgame, solve_from
from guesstree.compiler.kernels.boards.lookahead import look_ahead, look_bytes
from guesstree.compiler.kernels.boards.probes import LIKENESSES
from guesstree.compiler.kernels.boards.shortlist import shortlist
from guesstree.compiler.kernels.boards.state import (
    LOST_GAME,
    MOST_EXACT_ROWS,
    RESULT_UNIT,
    SHORTLIST,
    UNCAPPED,
    Entry,
    Group,
    Line,
    Position,
    Search,
    Verdict,
    claim_lines,
)
from guesstree.compiler.kernels.common.thread import cut_short
from guesstree.compiler.lang.linking import inlined, kernel

# The work that there must be for each set of secrets, to try an exact search before rollouts, or after them.
_EXACT_AT_ONCE, _EXACT_AFTER = 40_000, 600
_FIRST_TRIED = 4
_LEAST_RISK = 1e-9  # so that no risk is rounded away
_FIRST_FRAMES = 16  # A deeper search asks for a larger arena.
_GROUP_BYTES, _ENTRY_BYTES = Group.size_in_bytes, Entry.size_in_bytes


@inlined
def _may_be_exact(p: Position, work: int) -> bool:
    return p.secret_sets * _EXACT_AFTER <= work and p.rows <= MOST_EXACT_ROWS


@inlined
def reckon_room(s: Search, p: Position, width: int, cell_bytes: int, work: int) -> int:
    """Set `s.frame`, and return the bytes that `choose` needs to start with. No groups are needed yet."""
    s.frame = 4 * (width + LIKENESSES) + (2 * _GROUP_BYTES + 112) * (p.rows + 64)
    if not _may_be_exact(p, work):
        return 2 * s.frame + look_bytes(p, width, cell_bytes)
    s.frame += p.rows * p.rows
    return _FIRST_FRAMES * s.frame + look_bytes(p, width, cell_bytes) + _ENTRY_BYTES * entry_count(p, work)


@kernel
def _report(p: Position, line: Line, verdict: Verdict) -> None:
    is_exact = line.worst >= 0
    verdict.guess, verdict.within_cap = line.guess, is_exact and line.worst <= p.spare
    verdict.guaranteed = p.boards + line.worst if is_exact else 0
    misses = line.cost - LOST_GAME * line.loss if is_exact else line.cost
    loss = max(line.loss, _LEAST_RISK) if is_exact and not verdict.within_cap else line.loss
    verdict.expected = int((p.boards + misses) * RESULT_UNIT + 0.5)
    verdict.chance = 0 if p.spare == UNCAPPED else int((1 - loss) * RESULT_UNIT + 0.5)


@kernel
def choose(s: Search, p: Position, sure: int, work: int, verdict: Verdict) -> None:
    """`sure` is a row that is certain to be a secret, or -1. The verdict's guess is a column."""
    lines = claim_lines(s, SHORTLIST)
    count = shortlist(s, p, sure, lines)
    work = max(work - s.work, work // 4)
    verdict.proven, verdict.cap_ruled_out = 0, p.spare == UNCAPPED or (p.spare == 0 and sure < 0)
    if not _may_be_exact(p, work):
        look_ahead(s, p, lines, count, work if sure < 0 else work // 16)
        _report(p, lines, verdict)
        return
    e, end, is_found = new_endgame(s, p, work), s.work + work, False
    if sure >= 0 or p.secret_sets * _EXACT_AT_ONCE <= work:
        is_found = solve_from(s, e, lines, min(count, _FIRST_TRIED), work // 3 if sure < 0 else work)
    if not is_found or cut_short(s):
        count = look_ahead(s, p, lines, count, work // 3 if sure < 0 else work // 16)
        is_found = solve_from(s, e, lines, count, end - s.work)
    _report(p, e.answer if is_found else lines, verdict)
    verdict.proven, verdict.cap_ruled_out = e.proven, verdict.cap_ruled_out | e.cap_ruled_out
