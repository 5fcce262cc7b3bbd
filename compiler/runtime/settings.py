"""What a caller tells a search besides the game, and what the search tells the caller."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from guesstree.compiler.system.machine import usable_cores
from guesstree.player import InputError
from guesstree.player.files import StrPath
from guesstree.player.lists.declarations import values_of
from guesstree.player.work import check_time_limit

MAX_JOBS = 1024
REPORT_SECONDS = 0.2  # between calls of `on_progress`
CERTIFYING_STAGES = RULING_OUT, GATHERING = "ruling out openers", "gathering claims"
TABLE_STAGE = "building the table"  # Its units are guesses, and the time limit starts only after it.

T = TypeVar("T")


@dataclass(frozen=True)
class Progress:
    """How a search stands. `on_progress` is called with one of these a few times a second.

    stage: What the search is doing, in a few words, such as "improving" or "proving".
    total, worst: Those of the best tree so far, or None until there is one. A ranking gives its best total.
    lower_bound: No tree has a lower total. It stays low until the last opener is ruled out.
    units_done, units: How many pieces of work are finished, and of how many. In a ranking they are openers.
        While a rule of your own is asked for all its replies, they are guesses.
    seconds: The time of the search so far.
    seconds_left: The time to the limit, or to the last unit at the recent pace if that is sooner. It is None
        if neither is known.
    openers_settled, openers: How many openers are solved or ruled out, and of how many. Those that need no
        search, as by symmetry, are not counted. The count may rise by thousands at a step.
    seconds_needed: About how long the proof still needs, whatever the limit. It is None until the pace is
        steady, and tends to be too long at first, as the hardest openers come first.
    time_limit: The limit in seconds, or None.
    wins, wins_bound: Under the objective "wins", the weight that the best tree finds within the cap, and the
        most that any tree could. Otherwise they are None.
    """

    stage: str
    total: float | None
    worst: int | None
    lower_bound: float
    units_done: int
    units: int
    seconds: float
    seconds_left: float | None
    openers_settled: int = 0
    openers: int = 0
    seconds_needed: float | None = None
    time_limit: float | None = None
    wins: int | None = None
    wins_bound: int | None = None


def ignore(_: object) -> None:
    """The listener to use where the caller has given none."""


@dataclass(frozen=True)
class SearchOptions:
    """The options that every search takes, which `compile_game` describes. None changes a proven result."""

    time_limit: float | None = None
    jobs: int | None = None
    memory: int | None = None
    on_progress: Callable[[Progress], None] | None = None
    on_note: Callable[[str], None] | None = None
    checkpoint: StrPath | None = None
    scheduler: str | None = None

    def settings(self) -> "Settings":
        given = values_of(SearchOptions, self)
        return Settings(**{name: value for name, value in given.items() if value is not None})


@dataclass(frozen=True)
class Settings(SearchOptions):
    """The options once checked. The listeners are never None, and only tests set the last three fields."""

    on_progress: Callable[[Progress], None] = ignore
    on_note: Callable[[str], None] = ignore
    tuning: object = None  # an engine's `Tuning`, which the other engines ignore
    cluster_patience: float = 30  # seconds to wait for a worker
    # A unit that has run this long is split, if a cluster has a thread idle. That repeats some of its work.
    split_seconds: float = 3

    def __post_init__(self) -> None:
        if self.time_limit is not None:
            check_time_limit(self.time_limit)
        if self.jobs is not None and not (isinstance(self.jobs, int) and 1 <= self.jobs <= MAX_JOBS):
            raise InputError(f"the number of jobs must be from 1 to {MAX_JOBS}, not {self.jobs!r}")
        if self.memory is not None and not (isinstance(self.memory, int) and self.memory > 0):
            raise InputError(f"the memory budget must be a positive number of bytes, not {self.memory!r}")
        if self.checkpoint is not None and not (
            isinstance(self.checkpoint, str | os.PathLike) and self.checkpoint
        ):
            raise InputError(f"the checkpoint must be the path of a folder, not {self.checkpoint!r}")
        if self.scheduler is not None and not (isinstance(self.scheduler, str) and self.scheduler):
            raise InputError(f"the scheduler must be an address or 'local', not {self.scheduler!r}")

    def tuned(self, kind: type[T]) -> T:
        """An engine's tuning, which is the usual one unless a test has given another."""
        return self.tuning if isinstance(self.tuning, kind) else kind()

    @property
    def threads(self) -> int:
        """By default, the cores that this process may use."""
        return self.jobs or usable_cores()
