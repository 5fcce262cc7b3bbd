"""One command's clock, threads, cluster and checkpoint, whichever kernels it runs."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from guesstree.compiler.runtime.agenda import Agenda, Exhaustive
from guesstree.compiler.runtime.clock import BreakdownError, Clock, Stopped
from guesstree.compiler.runtime.engine import Engine
from guesstree.compiler.runtime.pace import Pace
from guesstree.compiler.runtime.settings import REPORT_SECONDS, Progress, Settings
from guesstree.compiler.runtime.threads import Pool
from guesstree.player import InputError

if TYPE_CHECKING:
    from guesstree.compiler.runtime.cluster import Cluster
    from guesstree.compiler.runtime.journal import Journal

EngineT = TypeVar("EngineT", bound=Engine[Any, Any])


class Session:
    """What one command runs its searches with, one engine at a time. `open_session` makes one."""

    def __init__(self, settings: Settings, held: ExitStack) -> None:
        self.settings, self.clock, self._held = settings, Clock(settings.time_limit), held
        self.journal: Journal | None = None
        self.cluster: Cluster | None = None
        self.pool: Pool[Any, Any] | None = None
        self._earlier_nodes, self._reported = 0, 0.0
        self._counted: Exhaustive[Any, Any] | None = None
        self._unit_pace, self._opener_pace = Pace(), Pace()

    @property
    def nodes(self) -> int:
        return self._earlier_nodes + sum(runner.nodes for runner in (self.pool, self.cluster) if runner)

    @property
    def threads(self) -> int:
        """How many units of a proof run at once."""
        return max(self.cluster.threads, 1) if self.cluster else self.settings.threads

    def open_checkpoint(self, describe: Callable[[], Mapping[str, Any]]) -> None:
        """Open the `journal`, if there is to be one. `describe` says what it must be a checkpoint of."""
        if self.settings.checkpoint is not None:
            from guesstree.compiler.runtime.journal import open_journal

            with self.clock.paused():
                opened = open_journal(self.settings.checkpoint, describe(), self.settings.on_note)
                self.journal = self._held.enter_context(opened)

    def start(self, make: Callable[[Settings], EngineT]) -> EngineT:
        """Make an engine, for the `work` from now on. The clock stands still meanwhile."""
        with self.clock.paused():
            self._earlier_nodes += self.pool.nodes if self.pool else 0
            self.pool, self._counted = None, None  # The next engine needs the last one's memory.
            if self.cluster:
                self.cluster.stop()
            engine = make(self.settings)
            self.pool = Pool(engine, self.settings.threads)
            if self.settings.scheduler is not None:
                self.cluster = self.cluster or self._open_cluster(self.settings.scheduler)
                self.cluster.start(engine)
        return engine

    def _open_cluster(self, address: str) -> "Cluster":
        try:
            from guesstree.compiler.runtime.cluster import open_cluster
        except ImportError as error:
            cure = "install guesstree with its cluster extra, as in pip install '.[cluster]'"
            raise InputError(f"a scheduler needs Dask ({error}); {cure}") from None
        return self._held.enter_context(open_cluster(address, self.settings))

    @contextmanager
    def stopping_at_breakdown(self) -> Iterator[None]:
        """Turn the failure of a cluster, a checkpoint or the memory into a stop, which loses nothing."""
        try:
            yield
        except BreakdownError as error:
            if self.clock.stopped != "failure":
                self.settings.on_note(f"Stopping: {error}")
            self.clock.stopped = "failure"
            raise Stopped(self.clock.stopped) from None

    def work(
        self,
        agenda: Agenda[Any, Any],
        progress: Callable[[], Progress],
        seconds: float = float("inf"),
        goes_on: Callable[[], bool] = lambda: False,
    ) -> bool:
        """Give an agenda a turn, and return whether it is finished. Raises Stopped when the clock does.

        The turn lasts so many `seconds`, and then for as long as `goes_on` says.
        """
        clock = self.clock
        end = clock.seconds + seconds

        def keep_going() -> bool:
            clock.check()
            if self.cluster and not isinstance(agenda, Exhaustive):
                self.cluster.tend()  # The proof goes on there while this machine looks for a better tree.
            if clock.seconds - self._reported >= REPORT_SECONDS:
                self._reported = clock.seconds
                self.settings.on_progress(progress())
            return clock.seconds < end or goes_on()

        assert self.pool
        with self.stopping_at_breakdown():
            if not agenda.finished and keep_going():
                if self.cluster and isinstance(agenda, Exhaustive):
                    self.cluster.run(agenda, keep_going)
                else:
                    self.pool.run(agenda, keep_going)
        return agenda.finished

    def progress(self, stage: str, counted: Exhaustive[Any, Any] | None, **standing: Any) -> Progress:
        """A report with the times, the units of an agenda, and any fields that say how the search stands."""
        clock, now = self.clock, self.clock.seconds
        report = Progress(stage, None, None, 0, 0, 0, now, clock.seconds_left, time_limit=clock.time_limit)
        if counted is None:
            return replace(report, **standing)
        if counted is not self._counted:
            self._counted, self._unit_pace, self._opener_pace = counted, Pace(), Pace()
        self._unit_pace.observe(now, counted.units_left)
        self._opener_pace.observe(now, counted.openers_left)
        ends = clock.seconds_left, self._unit_pace.extrapolate()
        return replace(
            report,
            units_done=max(counted.units - counted.units_left, 0),
            units=counted.units,
            seconds_left=min((seconds for seconds in ends if seconds is not None), default=None),
            openers_settled=max(counted.openers - counted.openers_left, 0),
            openers=counted.openers,
            seconds_needed=self._opener_pace.estimate(counted.openers),
            **standing,
        )


@contextmanager
def open_session(settings: Settings, goal: str = "the search began") -> Iterator[Session]:
    """Open a session, within which Ctrl-C stops the clock.

    A stop that nobody handles becomes a SearchStoppedError, such as "interrupted before " and then the
    `goal`.
    """
    held = ExitStack()
    session = Session(settings, held)
    with session.clock.catching_interrupts(), held:
        try:
            yield session
        except Stopped as stop:
            raise stop.before(goal) from None
