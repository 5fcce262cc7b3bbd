"""What is known of a position that has to be solved: the start, or one that a fixed opening leaves."""

from guesstree.compiler.wins.engine import Position
from guesstree.compiler.wins.kernel.state import NO_GUESS, NO_TREE
from guesstree.compiler.wins.plan import Place, Plan


class Branch:
    """Its work is divided by `openers`. With NO_GUESS as the only one, it is solved in one piece.

    Of the plans with the least loss it keeps the one that the exact search grows for the earliest opener, so
    the outcome does not depend on the order in which results come in.
    """

    def __init__(self, position: Position) -> None:
        self.position, self.plan = position, Plan(loss=NO_TREE)
        self.openers, self.bounds, self.capacity = [NO_GUESS], [0], len(position.members)
        self.draft: dict[Place, int] = {}  # the first plan's guesses, which a stop does not lose
        self._ties_below = 1  # openers before this one would replace the plan by matching its loss

    def divide(self, openers: list[int], bounds: list[int], capacity: int) -> None:
        self.openers, self.bounds, self.capacity = openers, bounds, capacity
        self._ties_below = len(openers)

    @property
    def floor(self) -> int:
        """No plan loses less."""
        return min(self.bounds, default=NO_TREE)

    def cutoff(self, index: int) -> int:
        return min(self.plan.loss + (index < self._ties_below), NO_TREE)

    def is_open(self, index: int) -> bool:
        return self.bounds[index] < self.cutoff(index)

    def raise_bound(self, index: int, bound: int) -> None:
        self.bounds[index] = max(self.bounds[index], bound)

    def offer(self, plan: Plan, exact_for: int | None = None) -> None:
        """Take a plan if it is better. `exact_for` is the index of its opener, if it is that one's best."""
        if exact_for is None and plan.loss < self.plan.loss:
            self.plan, self._ties_below = plan, len(self.openers)
        elif exact_for is not None and plan.loss < self.cutoff(exact_for):
            self.plan, self._ties_below = plan, exact_for
