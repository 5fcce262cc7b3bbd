"""Drop the guesses that split the candidates just as an earlier guess does.

This is the dominance that is left when nothing is known of the rule, as it reads only the table. Two guesses
that make the same parts of the candidates do so of every subset too, so in normal mode either serves wherever
the other does. A candidate is never dropped, as it can also win, and a withheld word neither matches another
nor is dropped.
"""

from guesstree.compiler.kernels.common.thread import stopped
from guesstree.compiler.kernels.common.views import is_withheld
from guesstree.compiler.kernels.total.state import Position, Search
from guesstree.compiler.lang.lanes import LANES
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I32s, I64s, claim_i32s, claim_i64s, clear

_CELL_WORK = 4  # `Search.work` for each cell that is read
_COLUMN_BITS = 24


@kernel
def _label_parts(s: Search, position: Position, column: int, labels: I32s) -> int:
    """Number the guess's parts in the order of their first members. Returns a hash of those labels."""
    cells, stride, members = position.table.cells + column, position.table.stride, position.members
    label_of, parts, code = s.part_size, 0, 0
    for member in range(position.size):
        reply = cells[members[member] * stride]
        if not label_of[reply]:
            parts += 1
            label_of[reply] = parts
        labels[member] = label_of[reply]
        code += labels[member] * s.answer_keys[member]
    for member in range(position.size):
        label_of[cells[members[member] * stride]] = 0
    return code >> _COLUMN_BITS


@inlined
def _splits_alike(s: Search, position: Position, column: int, labels: I32s, spare: I32s) -> bool:
    _label_parts(s, position, column, spare)
    member = 0
    while member < position.size and labels[member] == spare[member]:
        member += 1
    return member == position.size


@inlined
def drop_repeats(s: Search, position: Position, kept: I64s) -> None:
    """Keep the first column with each split, found through a hash table. The caller restores the candidates.

    A slot holds the hash of a split, above its column plus one. 0 is empty.
    """
    view, mask = position.table, 63
    while mask < 2 * view.width:
        mask = 2 * mask + 1
    slots, labels, spare = claim_i64s(s, mask + 1), claim_i32s(s, position.size), claim_i32s(s, position.size)
    clear(slots, mask + 1)
    for column in range(view.width):
        if is_withheld(s, view, column) or stopped(s):
            continue
        code = _label_parts(s, position, column, labels)
        slot = code & mask
        while slots[slot] and not (
            slots[slot] >> _COLUMN_BITS == code
            and _splits_alike(s, position, (slots[slot] & (1 << _COLUMN_BITS) - 1) - 1, labels, spare)
        ):
            slot = slot + 1 & mask
        if slots[slot]:
            kept[column // LANES] &= ~(1 << (column & 63))
        else:
            slots[slot] = code << _COLUMN_BITS | column + 1
    s.work += _CELL_WORK * position.size * view.width
