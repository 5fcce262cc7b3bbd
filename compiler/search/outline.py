"""A plan as a flat list of numbers, to store or to send."""

from collections.abc import Sequence

import numpy as np

from guesstree.compiler.search.plan import Plan
from guesstree.compiler.tables.reply_table import Table

Step = tuple[int, int, int]  # the parent's index, any one of the candidates, and the guess


def outline(root: Plan) -> list[Step]:
    """The plan's steps, each after its parent."""
    plans, steps = [root], [(-1, int(root.members[0]), root.guess)]
    for index, plan in enumerate(plans):
        plans += plan.children
        steps += [(index, int(child.members[0]), child.guess) for child in plan.children]
    return steps


def _is_large(table: Table, members: np.ndarray) -> bool:
    """Whether a part needs a plan of its own. A pair does unless its heavier member may be named."""
    return bool(len(members) - table.nameable[members[0]] >= 2)


def _small_parts(table: Table, members: np.ndarray, guess: int) -> tuple[int, int, int]:
    """What a guess costs without its large parts, the worst in its small ones, and how many are large."""
    _, first, part, sizes = np.unique(
        table.cells[members, guess], return_index=True, return_inverse=True, return_counts=True
    )
    is_large = sizes - table.nameable[members[first]] >= 2
    is_small = ~is_large[part]
    if table.game.finish == "guess":
        later = (members != guess).astype(int) + (first[part] != np.arange(len(members)))
    else:
        later = sizes[part] - 1
    taken = 1 + later * is_small
    return int(table.weights[members] @ taken), int(taken.max()), int(is_large.sum())


def from_outline(table: Table, members: np.ndarray, steps: Sequence[Step]) -> Plan:
    """Count a plan afresh from its steps, or raise ValueError. It claims no branch as optimal."""
    plans: list[Plan] = []
    large_parts = []
    for index, member, guess in steps:
        parent = plans[index] if plans else None
        if parent:
            replies = table.cells[:, parent.guess]
            members = parent.members[replies[parent.members] == replies[member]]
        cost, worst, large = _small_parts(table, members := np.sort(members), guess)
        plans.append(Plan(guess, members, cost, worst, worst, parent=parent))
        large_parts.append(large)
    for plan, large in zip(plans[::-1], large_parts[::-1], strict=True):
        firsts = {int(child.members[0]) for child in plan.children if _is_large(table, child.members)}
        if not len(firsts) == len(plan.children) == large:
            raise ValueError("the steps do not cover the parts")
        if plan.parent:
            plan.parent.children.append(plan)
            plan.parent.cost += plan.cost
            plan.parent.worst = max(plan.parent.worst, plan.worst + 1)
    return plans[0]
