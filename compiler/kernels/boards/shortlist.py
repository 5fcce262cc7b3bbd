"""The guesses that are worth a closer look, by their quick scores."""

from guesstree.compiler.kernels.boards.scores import score_guesses
from guesstree.compiler.kernels.boards.state import (
    BARRED,
    SCORE_UNIT,
    SHORTLIST,
    Line,
    Position,
    Search,
    reply,
)
from guesstree.compiler.kernels.common.heap import sift
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I32s, claim_i32s, claim_i64s

# Among many candidates rollouts are few, and the number of a guess's parts says as much as its entropy does.
_MANY_CANDIDATES, _PARTS_GAIN = 500, 0.6 * SCORE_UNIT
_COLUMN = (1 << 32) - 1


@inlined
def _splits(s: Search, p: Position, guess: int) -> bool:
    """Whether a guess tells some candidates of one group apart."""
    for index in range(p.count):
        members = (p.groups + index).members
        for member in range(1, (p.groups + index).size):
            if reply(s, members[member], guess) != reply(s, members[0], guess):
                return True
    return False


@kernel
def best_scored(s: Search, p: Position, scores: I32s, width: int, best: I32s, most: int) -> int:
    """List the best of the first columns that are not barred and that tell something, and count them."""
    top, heap, count = s.top, claim_i64s(s, width + 1), 0
    for column in range(width):
        heap[column] = scores[column] << 32 | column
    for slot in range(width // 2 - 1, -1, -1):
        sift(heap, width, slot, heap[slot])
    while width and count < most and heap[0] >> 32 < BARRED:
        best[count], width = heap[0] & _COLUMN, width - 1
        count += _splits(s, p, best[count])
        sift(heap, width, 0, heap[width])
    s.top = top
    return count


@kernel
def sort_lines(lines: Line, count: int) -> None:
    """Sort estimates by their rank. Equals keep their order."""
    for end in range(1, count):
        for place in range(end, 0, -1):
            a, b = lines + (place - 1), lines + place
            if a.rank <= b.rank:
                break
            a.guess, a.score, b.guess, b.score = b.guess, b.score, a.guess, a.score
            a.cost, a.loss, a.rank, b.cost, b.loss, b.rank = b.cost, b.loss, b.rank, a.cost, a.loss, a.rank


@inlined
def _count_parts(s: Search, rows: int, guess: int) -> int:
    count = 0
    for row in range(rows):
        count += s.tally[reply(s, row, guess)] == 0
        s.tally[reply(s, row, guess)] = 1
    for row in range(rows):
        s.tally[reply(s, row, guess)] = 0
    return count


@inlined
def _log2(number: int) -> float:
    """Squaring a number doubles its logarithm, which brings up the next binary digit."""
    whole, digit = 0, 1.0
    while number >> whole > 1:
        whole += 1
    log, rest = whole * 1.0, number / (1 << whole)
    for _ in range(20):
        rest, digit = rest * rest, digit / 2
        if rest >= 2:
            rest, log = rest / 2, log + digit
    return log


@inlined
def _list_guesses(s: Search, p: Position, scores: I32s, guesses: I32s) -> int:
    if p.spare == 0:  # Only a candidate can keep the cap, so one is named even if it is withheld.
        unbarred = claim_i32s(s, p.rows)
        for row in range(p.rows):
            unbarred[row] = scores[row] - s.barred[row]
        return best_scored(s, p, unbarred, p.rows, guesses, SHORTLIST)
    count = best_scored(s, p, scores, s.width, guesses, SHORTLIST)
    if count:
        return count
    for row in range(min(p.rows, SHORTLIST)):  # Only withheld words are left to tell anything.
        guesses[row] = row
    return min(p.rows, SHORTLIST)


@kernel
def shortlist(s: Search, p: Position, sure: int, lines: Line) -> int:
    """Write the lines, the best first, and count them. A word that is `sure` to be a secret stands alone."""
    top, scores, guesses = s.top, claim_i32s(s, s.width), claim_i32s(s, SHORTLIST)
    count, guesses[0], scores[max(sure, 0)], fewest = 1, sure, 0, p.rows
    if sure < 0:
        score_guesses(s, p.groups, p.count, scores)
        count = _list_guesses(s, p, scores, guesses)
    for index in range(p.count):
        fewest = min(fewest, (p.groups + index).size)
    for index in range(count):
        line, score = lines + index, scores[guesses[index]]
        if fewest > _MANY_CANDIDATES:
            score -= int(_log2(_count_parts(s, p.rows, guesses[index])) * _PARTS_GAIN)
        line.guess, line.score, line.rank = guesses[index], score, score * 1.0
        line.cost, line.loss, line.worst = 0.0, 0.0, -1
    sort_lines(lines, count)
    s.top = top
    return count
