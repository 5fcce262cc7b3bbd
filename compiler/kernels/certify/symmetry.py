"""Find renamings that keep a position, and drop each guess that they turn into an earlier one."""

from guesstree.compiler.kernels.certify.state import Node, Prover
from guesstree.compiler.kernels.common.symmetry import (
    count_letters,
    first_twin,
    image_of,
    may_become,
    propose,
)
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I32s, claim_i32s, clear

MOST_RENAMINGS = 128  # for one claim


@inlined
def _write(s: Prover, order: I32s, renamed: I32s) -> None:
    known, task = s.symmetries, s.task
    row = task.renamings + task.renaming_words
    row[0] = task.indexes[task.done]
    for i in range(known.length + known.alphabet):
        row[1 + i] = order[i] if i < known.length else renamed[i - known.length]
    task.renaming_words += 1 + known.length + known.alphabet


@kernel
def _join(s: Prover, node: Node, order: I32s, renamed: I32s, twins: I32s, explains: bool) -> int:
    """If this is a symmetry that joins the orbits of two moves, join all that it does, and return 1.

    The moves are those with a low floor, so a symmetry turns each into another.
    """
    known, position, joins = s.symmetries, node.position, False
    for i in range(position.size):
        row = s.row_of[image_of(known, s.word_of[position.members[i]], order, renamed)]
        if row < 0 or not s.is_member[row] or s.weight[row] != s.weight[position.members[i]]:
            return 0
    for i in range(node.move_count):
        guess = position.legal[node.moves[i]]
        a, b = first_twin(twins, guess), first_twin(twins, image_of(known, guess, order, renamed))
        twins[max(a, b)] = min(a, b)
        joins |= a != b
    if joins and explains:
        _write(s, order, renamed)
    return int(joins)


@inlined
def _join_all(s: Prover, node: Node, twins: I32s, explains: bool) -> None:
    known, position, used = s.symmetries, node.position, 0
    counts, renamed = claim_i32s(s, known.alphabet * known.length), claim_i32s(s, known.alphabet)
    clear(counts, known.alphabet * known.length)
    for i in range(position.size):
        count_letters(known, s.word_of[position.members[i]], counts)
    for a in range(known.alphabet):
        renamed[a] = a
    for a in range(known.alphabet):
        for b in range(a):
            if may_become(known, counts, a, b, known.orders):
                renamed[a], renamed[b] = b, a
                joined = _join(s, node, known.orders, renamed, twins, explains)
                renamed[a], renamed[b], used = a, b, used + joined
                if joined:
                    break
    for i in range(1, known.order_count):
        order = known.orders + i * known.length
        if used < MOST_RENAMINGS and propose(known, counts, order, renamed):
            used += _join(s, node, order, renamed, twins, explains)


@kernel
def drop_twins(s: Prover, node: Node, explains: bool) -> None:
    """Keep the first of each orbit among the node's moves, which are still plain columns."""
    position, top, kept = node.position, s.top, 0
    if not s.symmetries.order_count or position.forced or position.size < s.least_for_symmetry:
        return
    twins = claim_i32s(s, s.width)
    for guess in range(s.width):
        twins[guess] = guess
    for i in range(position.size):
        s.is_member[position.members[i]] = 1
    _join_all(s, node, twins, explains)
    for i in range(position.size):
        s.is_member[position.members[i]] = 0
    for i in range(node.move_count):
        node.moves[kept] = column = node.moves[i]
        kept += twins[position.legal[column]] == position.legal[column]
    node.move_count, s.top = kept, top
