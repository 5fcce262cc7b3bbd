"""From the steps that the kernel for keys writes, to a plan and to a tree's nodes."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from guesstree.compiler.search.plan import Plan, Step
from guesstree.compiler.tables.key_table import KeyTable
from guesstree.player import Counts
from guesstree.player.errors import InternalError
from guesstree.player.rules.rule import Move
from guesstree.player.tree.model import Node, leaf_words
from guesstree.player.tree.verifier import count_guesses

_PRECISION = 10**6  # A proof with rounded weights must hold to one part in so many.


def is_precise(table: KeyTable, cost: int, steps: Sequence[Step] = ()) -> bool:
    """Whether the weights were rounded so little that a proof for the rounded ones holds for the true ones.

    Advice calls each branch of a proven tree the best, however rare it is. So rounding must also add next to
    nothing to each of those.
    """
    if not (cost and table.is_rounded):
        return True
    added = Counter[Plan | None]()
    for plan in key_plan(table, np.arange(len(table.weights)), steps, ()).walk()[::-1] if steps else ():
        added[plan] += int(table.costs[plan.guess]) * len(plan.members)
        added[plan.parent] += added[plan]
        if added[plan] * _PRECISION > plan.cost:
            return False
    return table.rounding * _PRECISION <= cost


def _divide(table: KeyTable, weights: dict[int, int], question: int) -> dict[int, dict[int, int]]:
    """For each reply, the rows that can give it and the weight that each has left."""
    parts = defaultdict[int, dict[int, int]](dict)
    for (row, weight), cell in zip(
        weights.items(), table.cells[list(weights), question].tolist(), strict=True
    ):
        for reply in (replies := table.replies_in(cell)):
            parts[reply][row] = -(-weight // len(replies))
    return parts


def key_plan(table: KeyTable, members: np.ndarray, steps: Sequence[Step], path: Sequence[int]) -> Plan:
    """Count a plan afresh from its steps. Every part that is not over has a plan of its own."""
    weights = {row: int(table.weights[row]) for row in sorted(members.tolist())}
    for question in path:
        weights = {row: w for part in _divide(table, weights, question).values() for row, w in part.items()}
    plans, parts = list[Plan](), list[dict[int, dict[int, int]]]()
    for above, reply, question in steps:
        if plans and not (weights := parts[above].pop(reply, {})):
            raise ValueError("a step follows a reply that no row gives")
        cost = int(table.costs[question]) * sum(weights.values())
        rows = np.array(sorted(weights), np.int32)
        plans.append(
            Plan(question, rows, cost, cost, 1, 1, parent=plans[above] if plans else None, reply=reply)
        )
        parts.append(_divide(table, weights, question))
    for plan in reversed(plans):
        if parent := plan.parent:
            parent.children.append(plan)
            parent.cost = parent.total = parent.cost + plan.cost
            parent.worst = max(parent.worst, plan.worst + 1)
    return plans[0]


def publish_key(table: KeyTable, steps: Sequence[Step], cost: int) -> tuple[list[Node], Counts]:
    """Nodes in preorder by sorted reply, and their exact counts, which must agree with the search's cost."""
    game, nodes, taken = table.game, list[Node](), dict[str, int]()
    step_after = {
        (above, table.texts[steps[above][2]][reply] if step else ""): step
        for step, (above, reply, _) in enumerate(steps)
    }
    stack: list[tuple[Sequence[str], tuple[Move, ...], int, dict[str, int]]] = [(game.answers, (), -1, {})]
    while stack:
        candidates, history, above, links = stack.pop()
        reply = history[-1][1] if history else ""
        links[reply] = len(nodes)
        if (step := step_after.get((above, reply))) is None:
            nodes.append({"words": leaf_words(game, candidates, history)})
            taken |= {name: max(taken.get(name, 0), len(history)) for name in candidates}
            continue
        question = table.words[steps[step][2]]
        nodes.append({"guess": question, "next": {}})
        for reply, part in sorted(game.parts(question, candidates, history).items(), reverse=True):
            stack.append((part, (*history, (question, reply)), step, nodes[-1]["next"]))
    counts = count_guesses(game, nodes, taken)
    if not float(table.least_total(cost)) <= float(counts.total) <= float(table.total_of(cost)):
        raise InternalError(f"the tree totals {counts.total}, which contradicts the search")
    return nodes, counts
