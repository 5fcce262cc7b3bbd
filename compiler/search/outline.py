"""A plan as a flat list of numbers, to store or to send."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from guesstree.compiler.search.key_trees import key_plan
from guesstree.compiler.search.plan import Plan, Step, price
from guesstree.compiler.tables.key_table import KeyTable
from guesstree.compiler.tables.reply_table import Table


def outline(root: Plan) -> list[Step]:
    """The plan's steps, each after its parent."""
    plans, steps = [root], [(-1, root.mark, root.guess)]
    for index, plan in enumerate(plans):
        plans += plan.children
        steps += [(index, child.mark, child.guess) for child in plan.children]
    return steps


def _is_large(table: Table, firsts: Any, sizes: Any) -> Any:
    """Whether parts with these first members and sizes need plans of their own. See `Plan`."""
    return sizes - (table.nameable[firsts] & (not table.game.objective.counts_wins)) >= 2


def first_step(table: Table, members: np.ndarray, guess: int, depth: int) -> tuple[Plan, list[np.ndarray]]:
    """The plan for a guess and its small parts, and the members of each large part."""
    _, first, part, sizes = np.unique(
        table.cells[members, guess], return_index=True, return_inverse=True, return_counts=True
    )
    is_large = _is_large(table, members[first], sizes)
    is_small = ~is_large[part]
    if table.game.finish.plays_secret:
        later = (members != guess).astype(int) + (first[part] != np.arange(len(members)))
    else:
        later = sizes[part] - 1
    taken = 1 + later * is_small
    cost, total = price(table, members, taken, is_small, depth), int(table.weights[members] @ taken)
    large = [members[part == index] for index in np.flatnonzero(is_large)]
    return Plan(guess, members, cost, total, int(taken.max()), int(taken.max())), large


def from_outline(table: Table, members: np.ndarray, steps: Sequence[Step], path: Sequence[int]) -> Plan:
    """Count a plan afresh from its steps, or raise ValueError. It claims no branch as optimal.

    `path` has the guesses that lead to it.
    """
    if isinstance(table, KeyTable):
        return key_plan(table, members, steps, path)
    plans: list[Plan] = []
    large_parts, depths = [], list[int]()
    for index, member, guess in steps:
        parent = plans[index] if plans else None
        if parent:
            replies = table.cells[:, parent.guess]
            members = parent.members[replies[parent.members] == replies[member]]
        depths.append(depths[index] + 1 if parent else len(path))
        plan, large = first_step(table, np.sort(members), guess, depths[-1])
        plan.parent = parent
        plans.append(plan)
        large_parts.append(large)
    for plan, large in zip(plans[::-1], large_parts[::-1], strict=True):
        firsts = {int(c.members[0]) for c in plan.children if _is_large(table, c.members[0], len(c.members))}
        if not len(firsts) == len(plan.children) == len(large):
            raise ValueError("the steps do not cover the parts")
        if plan.parent:
            plan.parent.add(plan)
    return plans[0]
