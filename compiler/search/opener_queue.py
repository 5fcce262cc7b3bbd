"""The openers that are still to be ruled out or solved, and the units that they are handed out in."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace

from guesstree.compiler.kernels.total.state import BOUNDS, INFINITE
from guesstree.compiler.search.unit import Outcome, Unit

_LARGEST_SURVEY = 8192  # openers; each survey first sorts the answers for every guess, so few and large pay
_SURVEY_GROWTH = 8


class OpenerQueue:
    """Openers are surveyed many at a time, which rules out most. The others go singly, lowest bound first.

    `position` is the unit that each opener is tried in: the whole game, or one that is being split.
    `cutoff` gives the total that an opener must stay below, and `bounds` is raised as surveys end.
    The first survey has `survey_size` openers, and later ones more. With 0 there are none. The last are
    small again, so that all the `threads` end together.
    """

    def __init__(
        self,
        position: Unit,
        bounds: dict[int, int],
        cutoff: Callable[[int], int],
        survey_size: int,
        threads: int,
    ) -> None:
        self._position, self._bounds, self._cutoff = position, bounds, cutoff
        self._least = self._size = survey_size
        self._shares = 2 * threads - 1  # A survey takes at most one in so many of the openers that are left.
        self._single, self._unsurveyed = deque[int](), deque[int]()
        self._surveyed: set[int] = set()
        self._running: set[int] = set()

    def __len__(self) -> int:
        """The openers that wait or are being worked on."""
        return len(self._single) + len(self._unsurveyed) + len(self._running)

    def fill(self, openers: Iterable[int]) -> None:
        """Let these be the waiting openers, most promising first, less any that are being worked on."""
        waiting = [opener for opener in openers if self.is_open(opener) and opener not in self._running]
        self._single = deque(sorted(self._surveyed.intersection(waiting), key=self._promise))
        self._unsurveyed = deque(opener for opener in waiting if opener not in self._surveyed)

    def is_open(self, opener: int) -> bool:
        return self._bounds[opener] < self._cutoff(opener)

    def take(self) -> Unit | None:
        """A survey, or a unit for one opener."""
        while queue := self._single or self._unsurveyed:
            if (
                queue is self._unsurveyed
                and 0 < self._least <= len(queue)
                and self._cutoff(queue[0]) < INFINITE
            ):
                size = min(self._size, max(len(queue) // self._shares, 4 * self._least), len(queue))
                if openers := [*filter(self.is_open, (queue.popleft() for _ in range(size)))]:
                    self._running.update(openers)
                    cutoff = max(map(self._cutoff, openers))
                    # In the order of the table's columns, they are quicker to read.
                    return replace(self._position, cutoff=cutoff, kind=BOUNDS, openers=tuple(sorted(openers)))
            elif self.is_open(opener := queue.popleft()):
                self._running.add(opener)
                return replace(self._position, cutoff=self._cutoff(opener), opener=opener)
        return None

    def is_outdated(self, unit: Unit) -> bool:
        """A survey is never outdated, as its bounds hold under any cutoff."""
        return not unit.openers and (not self.is_open(unit.opener) or unit.cutoff > self._cutoff(unit.opener))

    def settle(self, unit: Unit, outcome: Outcome) -> dict[int, int]:
        """Take back a unit's openers, and return the bounds that it has proven for them."""
        openers = unit.openers or (unit.opener,)
        self._running.difference_update(openers)
        if outcome.interrupted:
            (self._unsurveyed if unit.openers else self._single).extendleft(openers)
            return {}
        proven = dict(zip(openers, outcome.bounds or (outcome.lower_bound,), strict=True))
        for opener, bound in proven.items():
            self._bounds[opener] = max(self._bounds[opener], bound)
        if unit.openers:
            self._surveyed.update(openers)
            self._single = deque(sorted([*self._single, *filter(self.is_open, openers)], key=self._promise))
            self._size = min(self._size * _SURVEY_GROWTH, _LARGEST_SURVEY)
        return proven

    def _promise(self, opener: int) -> tuple[int, int]:
        return self._bounds[opener], opener
