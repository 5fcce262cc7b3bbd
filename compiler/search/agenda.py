"""What threads and clusters take their work from."""

from abc import ABC, abstractmethod

from guesstree.compiler.search.plan import Plan
from guesstree.compiler.search.unit import Openers, Outcome, Unit


class Agenda(ABC):
    """A source of units. Its methods are never called at the same time."""

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    @abstractmethod
    def take(self) -> Unit | None:
        """A unit to start now, or None. With no unit running, None means that the agenda is now finished."""

    @abstractmethod
    def settle(self, unit: Unit, outcome: Outcome) -> None:
        """Receive what came of a unit, once for each time it was taken. It may have been interrupted."""

    def is_outdated(self, unit: Unit) -> bool:
        """Whether a running unit had better be interrupted, as it is no longer needed with its cutoff."""
        return False


class Exhaustive(Agenda):
    """An agenda of many exact units: the kind that a progress bar counts and a cluster takes on."""

    @property
    @abstractmethod
    def units(self) -> int: ...

    @property
    @abstractmethod
    def units_left(self) -> int: ...

    @property
    def openers(self) -> int:
        """How many openers it has to settle, if that completes a proof or a ranking."""
        return 0

    @property
    def openers_left(self) -> int:
        return 0

    @property
    def finished(self) -> bool:
        return not self.units_left


class Single(Agenda):
    """One unit."""

    def __init__(self, unit: Unit) -> None:
        self._waiting, self._finished = [unit], False
        self.plan: Plan | None = None
        self.listed: Openers | None = None

    @property
    def finished(self) -> bool:
        return self._finished

    def take(self) -> Unit | None:
        return self._waiting.pop() if self._waiting else None

    def settle(self, unit: Unit, outcome: Outcome) -> None:
        if outcome.interrupted:
            self._waiting.append(unit)
        else:
            self._finished, self.plan, self.listed = True, outcome.plan, outcome.openers
