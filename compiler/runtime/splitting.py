"""Replace a long unit by its pieces, so that several of a cluster's threads can work on it.

The agenda that gave the unit never sees the pieces. It gets one outcome, as if the unit had run whole. A
piece is a unit like any other, and may be split in turn.
"""

from abc import abstractmethod
from typing import Generic

from guesstree.compiler.runtime.agenda import Exhaustive, OutcomeT, UnitT


class Pieces(Exhaustive[UnitT, OutcomeT]):
    """Smaller units that together do the work of one."""

    @abstractmethod
    def outcome(self) -> OutcomeT:
        """What came of the whole unit, once the agenda is finished."""


class Splitter(Generic[UnitT, OutcomeT]):
    """Stands between an agenda and a cluster. `lost` is the outcome of a unit that is given up."""

    def __init__(self, agenda: Exhaustive[UnitT, OutcomeT], lost: OutcomeT) -> None:
        self.agenda, self._lost = agenda, lost
        self._sources: dict[UnitT, Exhaustive[UnitT, OutcomeT]] = {}  # of each unit that is running or split
        self._wholes: dict[Exhaustive[UnitT, OutcomeT], UnitT] = {}  # what each set of pieces stands for

    @property
    def units_left(self) -> int:
        return sum(source.units_left for source in (self.agenda, *self._wholes))

    def split(self, unit: UnitT, pieces: Pieces[UnitT, OutcomeT]) -> None:
        """Let pieces take over from a unit that was taken, and is no longer running."""
        self._wholes[pieces] = unit

    def take(self) -> UnitT | None:
        """The newest pieces go first, so a whole that they finish is settled before its source is asked."""
        for source in (*reversed(self._wholes), self.agenda):
            is_wanted = self._is_wanted(source)
            if is_wanted and (unit := source.take()):
                self._sources[unit] = source
                return unit
            if source in self._wholes and (source.finished or not is_wanted):
                assert isinstance(source, Pieces)
                self.settle(self._wholes.pop(source), source.outcome() if is_wanted else self._lost)
        return None

    def settle(self, unit: UnitT, outcome: OutcomeT) -> None:
        self._sources.pop(unit).settle(unit, outcome)

    def is_outdated(self, unit: UnitT) -> bool:
        return not self._is_wanted(self._sources[unit]) or self._sources[unit].is_outdated(unit)

    def close(self) -> None:
        """Give the split units back to the agenda, unsolved."""
        while self._wholes:
            self.settle(self._wholes.popitem()[1], self._lost)

    def _is_wanted(self, source: Exhaustive[UnitT, OutcomeT]) -> bool:
        return source is self.agenda or (
            source in self._wholes and not self.is_outdated(self._wholes[source])
        )
