"""Try only one of the guesses that a symmetry of the position maps to each other.

A symmetry renames letters and reorders places so that the guess list and the candidates, with their weights,
stay as they are. No rule tells letters or places apart, so it maps any tree that opens with one guess to a
tree of the same cost that opens with its image. The guess list is checked once, in
`compiler/tables/symmetries.py`. Here symmetries are proposed from how often each letter stands in each place,
and each is checked on every candidate, so a poor proposal costs only time.
"""

from guesstree.compiler.kernel.lang.lanes import LANES
from guesstree.compiler.kernel.lang.linking import inlined, kernel
from guesstree.compiler.kernel.lang.memory import I32s, I64s, claim_i32s, clear
from guesstree.compiler.kernel.state import STRICT, SYMMETRY, Position, Search, Symmetries

_CANDIDATE = 1 << 30  # a flag in `Search.column_of`, whose other bits hold a kept guess's column plus one


@inlined
def image_of(known: Symmetries, word: int, order: I32s, renamed: I32s) -> int:
    letters, code = known.letters + word * known.length, 0
    for place in range(known.length - 1, -1, -1):
        code = code * known.alphabet + renamed[letters[order[place]]]
    return known.word_of_code[code] - 1


@inlined
def first_twin(twins: I32s, column: int) -> int:
    """The first column of an orbit."""
    while twins[column] != column:
        twins[column] = twins[twins[column]]
        column = twins[column]
    return column


@kernel
def _join_if_symmetry(s: Search, position: Position, order: I32s, renamed: I32s, twins: I32s) -> None:
    """Only the first column of each orbit so far is mapped, as its images reach the other orbits too."""
    known, view, column_of = s.symmetries, position.table, s.column_of
    for member in range(position.size):
        answer = view.guess[position.members[member]]
        image = image_of(known, answer, order, renamed)
        if not column_of[image] & _CANDIDATE or s.weight[image] != s.weight[answer]:
            return
    for column in range(view.width):
        if twins[column] == column and column_of[view.guess[column]]:
            other = (column_of[image_of(known, view.guess[column], order, renamed)] & ~_CANDIDATE) - 1
            if other >= 0:
                a, b = first_twin(twins, column), first_twin(twins, other)
                twins[max(a, b)] = min(a, b)


@inlined
def count_letters(known: Symmetries, word: int, counts: I32s) -> None:
    """Add a word to the counts of each letter in each place."""
    letters = known.letters + word * known.length
    for place in range(known.length):
        counts[letters[place] * known.length + place] += 1


@inlined
def may_become(known: Symmetries, counts: I32s, letter: int, other: int, order: I32s) -> bool:
    alike = known.letter_class[letter] == known.letter_class[other]
    for place in range(known.length):
        alike &= counts[letter * known.length + order[place]] == counts[other * known.length + place]
    return alike


@inlined
def propose(known: Symmetries, counts: I32s, order: I32s, renamed: I32s) -> bool:
    """Fill `renamed` with a renaming that might go with an order of places. It is one to one."""
    taken = 0
    for letter in range(known.alphabet):
        renamed[letter] = letter if may_become(known, counts, letter, letter, order) else -1
        taken |= (renamed[letter] == letter) << letter
    for letter in range(known.alphabet):
        for other in range(known.alphabet):
            if (
                renamed[letter] < 0
                and not taken >> other & 1
                and may_become(known, counts, letter, other, order)
            ):
                renamed[letter] = other
                taken |= 1 << other
        if renamed[letter] < 0:
            return False
    return True


@inlined
def _join_all(s: Search, position: Position, twins: I32s) -> None:
    known, top = s.symmetries, s.top
    counts, renamed = claim_i32s(s, known.alphabet * known.length), claim_i32s(s, known.alphabet)
    clear(counts, known.alphabet * known.length)
    for member in range(position.size):
        count_letters(known, position.table.guess[position.members[member]], counts)
    for letter in range(known.alphabet):
        renamed[letter] = letter
    for a in range(known.alphabet):
        for b in range(a):
            if may_become(known, counts, a, b, known.orders):
                renamed[a], renamed[b] = b, a
                _join_if_symmetry(s, position, known.orders, renamed, twins)
                renamed[a], renamed[b] = a, b
    for i in range(1, known.order_count):
        if propose(known, counts, known.orders + i * known.length, renamed):
            _join_if_symmetry(s, position, known.orders + i * known.length, renamed, twins)
    s.top = top


@kernel
def find_twins(s: Search, position: Position, kept: I64s) -> I32s:
    """The orbits among the columns in `kept`, which holds the candidates, for `first_twin` to read."""
    view = position.table
    twins = claim_i32s(s, view.width)
    for column in range(view.width):
        twins[column] = column
    # In strict mode a symmetry of a partial position's candidates need not be one of its legal guesses.
    applies = s.mode != STRICT or not position.partial
    if applies and s.symmetries.order_count and s.pruning & SYMMETRY:
        for column in range(view.width):
            s.column_of[view.guess[column]] = (column + 1) * (kept[column // LANES] >> (column & 63) & 1)
        for member in range(position.size):
            s.column_of[view.guess[position.members[member]]] |= _CANDIDATE
        _join_all(s, position, twins)
        for column in range(view.width):
            s.column_of[view.guess[column]] = 0
    return twins
