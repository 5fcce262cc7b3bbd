"""A tree in the making: guess ids and costs, in a form whose branches can be replaced."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from guesstree.compiler.tables.reply_table import Table

EXHAUSTIVE = 1 << 20  # an effort beyond every beam

Step = tuple[int, int, int]  # the index of the step above, the `mark` of the part, and the guess


@dataclass(eq=False, slots=True)
class Plan:
    """A guess for some candidates, and plans for its parts of three or more.

    A smaller part needs none: guess the member with the lower id. A pair has a plan too if that member is not
    `Table.nameable`, and always under `wins`. The root of a fixed opening plays the words of `then` as well,
    and its children are the parts that the whole opening leaves.
    """

    guess: int
    members: np.ndarray
    cost: int  # the total, or under `wins` the weight that is found after the cap
    total: int  # counted from this guess on, as is `worst`
    own_worst: int  # among the members of the small parts
    worst: int
    effort: int = 0  # the widest step of the beam that has been tried here
    lower: int = 0  # no plan for this position costs less
    parent: "Plan | None" = None
    children: list["Plan"] = field(default_factory=list)
    then: tuple[int, ...] = ()
    reply: int | None = None  # only in a key, where every part that is not over has a plan

    @property
    def mark(self) -> int:
        """What tells this part from its parent's others: one of its members, or in a key its reply."""
        return int(self.members[0]) if self.reply is None else self.reply

    @property
    def exact(self) -> bool:
        return self.lower >= self.cost

    def ancestors(self) -> Iterator["Plan"]:
        plan = self.parent
        while plan:
            yield plan
            plan = plan.parent

    def walk(self) -> list["Plan"]:
        """This plan and all below it, each after its parent."""
        plans = [self]
        for plan in plans:
            plans += plan.children
        return plans

    def is_in(self, root: "Plan") -> bool:
        return self is root or any(plan is root for plan in self.ancestors())

    def path(self) -> tuple[int, ...]:
        """The guesses that lead here."""
        return tuple(guess for plan in list(self.ancestors())[::-1] for guess in (plan.guess, *plan.then))

    def recount_worst(self) -> None:
        self.worst = max([self.own_worst, *(child.worst + 1 + len(self.then) for child in self.children)])

    def add(self, child: "Plan") -> None:
        """Count in the finished plan for one more of the large parts."""
        child.parent = self
        self.children.append(child)
        self.cost, self.total = self.cost + child.cost, self.total + child.total
        self.worst = max(self.worst, child.worst + 1)

    def adopt(self, other: "Plan") -> None:
        """Take over another plan for the same position."""
        for child in self.children:
            child.parent = None
        for child in other.children:
            child.parent = self
        saving, shorter = self.cost - other.cost, self.total - other.total
        self.guess, self.children, self.own_worst = other.guess, other.children, other.own_worst
        for plan in (self, *self.ancestors()):
            plan.cost, plan.total = plan.cost - saving, plan.total - shorter
            plan.recount_worst()


def price(table: Table, members: np.ndarray, taken: np.ndarray, is_done: np.ndarray, depth: int) -> int:
    """What members add to a plan's cost, if they take so many guesses after the first `depth`.

    Those that are not done go on in plans of their own.
    """
    if table.game.objective.counts_wins:
        taken = is_done & (depth + taken > (table.game.max_guesses or 0))
    return int(table.weights[members] @ taken)


def read_plan(steps: np.ndarray, members: np.ndarray, taken: np.ndarray, weights: np.ndarray) -> Plan:
    """Build a plan from the `Step` records that `extract.py` wrote. It claims no branch as optimal."""
    starts, ends = steps["start"], steps["start"] + steps["size"]
    weight_before = np.concatenate([[0], np.cumsum(weights[members])])
    cost_before = np.concatenate([[0], np.cumsum(weights[members] * taken)])
    above = steps["depth"] * (weight_before[ends] - weight_before[starts])
    costs = cost_before[ends] - cost_before[starts] - above
    columns = steps["guess"], starts, ends, costs, steps["own_worst"]
    plans = [
        Plan(guess, members[start:end], cost, cost, own_worst, own_worst)
        for guess, start, end, cost, own_worst in zip(*(column.tolist() for column in columns), strict=True)
    ]
    for plan, parent in zip(plans[:0:-1], steps["parent"][:0:-1].tolist(), strict=True):
        plan.parent = plans[parent]
        plan.parent.children.append(plan)
        plan.parent.worst = max(plan.parent.worst, plan.worst + 1)
    return plans[0]
