"""The guesses that a node has yet to try, most promising first.

The order is a matter of speed only. It depends on the position alone, never on the search's history, which is
what makes a proven tree the same in every run. Guesses are queued in two batches, the best few and later the
rest, because the first guess tried usually brings a cutoff that few of the others can meet.

A proven tree takes the first optimal guess at each node, in this order:

1. The least score. Where replies are few, or there are more than twice as many candidates as replies, that is
   the sum of size * log2(size) over the parts. Elsewhere it is the scan's bound. A candidate gets a bonus.
2. Answers before other guesses, by falling weight. Then by how evenly a word's features divide the answers,
   and then alphabetically. That is the order of the columns.
"""

from guesstree.compiler.kernels.common.heap import sift
from guesstree.compiler.kernels.common.thread import BUSY_SLOTS
from guesstree.compiler.kernels.common.views import is_last_resort, is_withheld
from guesstree.compiler.kernels.total.bounds import guess_bound
from guesstree.compiler.kernels.total.census import SCORE_UNIT
from guesstree.compiler.kernels.total.layers import weight_of
from guesstree.compiler.kernels.total.state import (
    HOPELESS,
    INFINITE,
    NO_GUESS,
    SCAN_BOUND,
    Node,
    Search,
    Surveyed,
    correct_work,
)
from guesstree.compiler.lang.lanes import LANES, least, load, minimum, store, where_below, widen32
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import (
    claim_i32s,
    claim_i64s,
    claim_zeros,
    clear,
    read_shared,
    write_shared,
)
from guesstree.compiler.lang.native import lowest_bit

ALL_SCORES = (1 << 31) - 1  # above every real score

# A move is one word, and the least is tried first: whether it was put off, its score, its column.
_COLUMN_BITS = 22
_COLUMN_MASK = (1 << _COLUMN_BITS) - 1
_PUT_OFF = 1 << 62


@inlined
def move_bound(s: Search, node: Node, column: int) -> int:
    own = node.own[column] if column < node.rows else 0
    return guess_bound(node, column, own) if s.pruning & SCAN_BOUND else 0


@inlined
def _bar_withheld(s: Search, node: Node) -> None:
    """Give the withheld words a score that is never queued, except for the candidates in a last resort."""
    position, view = node.position, node.position.table
    spared, is_spared = position.size if is_last_resort(s, view, position) else 0, s.column_of
    for member in range(spared):
        is_spared[view.answer[position.members[member]]] = 1
    for column in range(view.width):
        if is_withheld(s, view, column):
            owner = s.owners[view.guess[column]]
            if owner < 0 or not is_spared[owner]:
                node.score[column] = ALL_SCORES
    for member in range(spared):
        is_spared[view.answer[position.members[member]]] = 0


@inlined
def score_moves(s: Search, node: Node, in_order: bool) -> None:
    """Finish the scores of a scanned node, with a bonus for each guess that can win. None is queued yet."""
    position, score = node.position, node.score
    size, width = position.size, position.table.width
    # Losses give the better order, but ties between optimal guesses are broken without them.
    by_loss = node.loss_unit != 0 and not in_order
    scale = node.loss_unit * size * SCORE_UNIT // (node.weight // 64 + 1) if by_loss else 0  # in 64ths
    node.has_spread &= not by_loss
    for column in range(0, width, LANES):
        plain = load(score + column) if node.has_spread else widen32(load(node.slack + column)) * SCORE_UNIT
        if by_loss:
            plain = (widen32(load(node.loss + column)) * scale) >> 6
        store(score + column, plain + 2 * SCORE_UNIT * size)  # so that no bonus makes a score negative
    for column in range(width, (width + LANES - 1) // LANES * LANES):
        score[column] = ALL_SCORES
    node.width, node.rows = width, (position.members[size - 1] + 1) * s.own_columns
    node.own = claim_i64s(s, node.rows)
    clear(node.own, node.rows)
    for member in range(size * s.final):
        row, own = position.members[member], weight_of(s, position, member)
        node.own[row] = own
        score[row] -= (1 + node.has_spread) * SCORE_UNIT * (1 if s.any_tree else own * size // node.weight)
        if by_loss:
            score[row] -= SCORE_UNIT * (own * size % node.weight) // node.weight
    if s.withholds:
        _bar_withheld(s, node)
    node.moves, node.move_count, node.queued = claim_i64s(s, width + 1), 0, 0
    node.passed, node.forced = INFINITE, 0
    correct_work(s, width * (4 if s.withholds else 1))


@kernel
def best_scores(s: Search, node: Node, count: int) -> int:
    """A score that at least `count` guesses are below, and not many more."""
    lowest, top = load(node.score), s.top
    for column in range(LANES, node.width, LANES):
        lowest = minimum(lowest, load(node.score + column))
    lanes, score = claim_i32s(s, LANES), ALL_SCORES
    store(lanes, lowest)
    for _ in range(count if count <= LANES else 0):
        score = least(load(lanes))
        lanes[lowest_bit(where_below(load(lanes), score + 1))] = ALL_SCORES
    s.top = top
    return min(score + 1, ALL_SCORES)


@kernel
def queue_moves(s: Search, node: Node, cutoff: int, below: int) -> None:
    """Queue the guesses that score below `below`, were not yet queued, and might beat the cutoff."""
    limit = HOPELESS  # guesses that cannot win need less slack than this
    if not s.any_tree:
        limit = max(min((cutoff - node.base + node.lightest - 1) // node.lightest, HOPELESS), 0)
    most_loss = HOPELESS  # and less loss than this
    if node.loss_unit:
        most_loss = max(min((cutoff - node.loss_base + node.loss_unit - 1) // node.loss_unit, HOPELESS), 0)
    moves, count, passed = node.moves, node.move_count, node.passed
    for start in range(0, node.width, LANES):
        score = load(node.score + start)
        look = where_below(score, below) & ~where_below(score, node.queued)
        if start >= node.rows and s.pruning & SCAN_BOUND:
            slack = load(node.slack + start)
            if look & ~where_below(slack, limit) and limit < HOPELESS:
                passed = min(passed, node.base + node.lightest * max(least(slack), limit))
            look &= where_below(slack, limit)
            if node.loss_unit and look:
                loss = load(node.loss + start)
                if look & ~where_below(loss, most_loss):
                    passed = min(passed, node.loss_base + node.loss_unit * max(least(loss), most_loss))
                look &= where_below(loss, most_loss)
        while look:
            column = start + lowest_bit(look)
            look &= look - 1
            bound = move_bound(s, node, column)
            if bound < cutoff:
                moves[count] = node.score[column] << _COLUMN_BITS | column
                count += 1
            else:
                passed = min(passed, bound)
    for slot in range(count // 2 - 1, -1, -1):
        sift(moves, count, slot, moves[slot])
    node.move_count, node.passed, node.queued = count, passed, below


@inlined
def _busy_mark(node: Node, column: int) -> int:
    return node.position.key1 + node.position.table.guess[column]


@inlined
def finish_move(s: Search, node: Node, column: int, shared: bool) -> None:
    if shared:
        write_shared(s.busy, _busy_mark(node, column) & (BUSY_SLOTS - 1), 0)


@kernel
def next_move(s: Search, node: Node, best: int, shared: bool) -> int:
    """The column of the next guess that might cost less than `best`, or NO_GUESS.

    If `shared`, a guess after the first that another thread is busy with is put off to the end. By then its
    parts are in the table, or this thread joins in below it. That changes the order and nothing else.
    """
    while node.move_count or node.queued < ALL_SCORES:
        if not node.move_count:
            queue_moves(s, node, best, ALL_SCORES)
            continue
        move = node.moves[0]
        column = move & _COLUMN_MASK
        place = node.renumbered[column] if node.narrowed else column
        bound = move_bound(s, node, column)
        wanted = place != NO_GUESS and bound < best
        if wanted and shared:
            mark = _busy_mark(node, place)
            if node.tried and move < _PUT_OFF and read_shared(s.busy, mark & (BUSY_SLOTS - 1)) == mark:
                sift(node.moves, node.move_count, 0, move | _PUT_OFF)
                continue
            write_shared(s.busy, mark & (BUSY_SLOTS - 1), mark)
        node.move_count -= 1
        sift(node.moves, node.move_count, 0, node.moves[node.move_count])
        if wanted:
            node.last_score = node.score[column]
            return place
        if bound >= best:
            node.passed = min(node.passed, bound)
    return NO_GUESS


@inlined
def queued_columns(s: Search, node: Node, best: int, guesses: Surveyed) -> int:
    """Empty a narrowed node's queue into `guesses`, and return their number.

    They are in the order of their columns, in which they are several times quicker to read.
    """
    top, count, width = s.top, 0, node.position.table.width
    scanned_as = claim_zeros(s, width)  # for each queued column of the new view, its scanned one plus one
    for i in range(node.move_count):
        column = node.moves[i] & _COLUMN_MASK
        if node.renumbered[column] != NO_GUESS:
            scanned_as[node.renumbered[column]] = column + 1
    for place in range(width):
        if scanned_as[place]:
            column, guess = scanned_as[place] - 1, guesses + count
            bound = move_bound(s, node, column)
            guess.column, guess.move = place, node.score[column] << _COLUMN_BITS | column
            node.passed = min(node.passed, bound if bound >= best else INFINITE)
            count += bound < best
    s.top = top
    return count


@inlined
def keep_moves(s: Search, node: Node, best: int, guesses: Surveyed, count: int) -> None:
    """Queue again those of the guesses that might still cost less than `best`."""
    node.move_count = 0
    for i in range(count):
        guess = guesses + i
        node.moves[node.move_count] = guess.move
        node.move_count += guess.bound < best
        node.passed = min(node.passed, guess.bound if guess.bound >= best else INFINITE)
    for slot in range(node.move_count // 2 - 1, -1, -1):
        sift(node.moves, node.move_count, slot, node.moves[slot])
