"""One game's table, threads, cluster, ledger and clock, from the start of a search to its end."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from guesstree.compiler.kernel.state import INFINITE, OPENERS, QUICK_TREE
from guesstree.compiler.runners.engine import Engine
from guesstree.compiler.runners.threads import Pool
from guesstree.compiler.search.agenda import Agenda, Exhaustive, Single
from guesstree.compiler.search.clock import BreakdownError, Clock, SearchInterruptedError, Stopped
from guesstree.compiler.search.ledger import Ledger
from guesstree.compiler.search.opening_parts import OpeningParts
from guesstree.compiler.search.pace import Pace
from guesstree.compiler.search.plan import Plan
from guesstree.compiler.search.unit import Openers, Unit
from guesstree.compiler.settings import TABLE_STAGE, Progress, Settings
from guesstree.compiler.tables.reply_table import Table
from guesstree.player import Game, InputError

if TYPE_CHECKING:
    from guesstree.compiler.runners.cluster import Cluster

_REPORT_SECONDS = 0.2


class Session:
    def __init__(
        self,
        engine: Engine,
        settings: Settings,
        ledger: Ledger,
        cluster: "Cluster | None",
        opening: OpeningParts | None = None,
    ) -> None:
        self.engine, self.ledger, self.cluster, self.opening = engine, ledger, cluster, opening
        self.pool = Pool(engine, settings.threads)
        # No guess worth making leaves all candidates together, but a forced one may.
        forced = len(opening.guesses) if opening else 1
        self.cap = min(engine.table.game.max_guesses or INFINITE, engine.table.answer_count + forced)
        self._settings, self._reported = settings, 0.0
        self._counted: Exhaustive | None = None
        self._unit_pace, self._opener_pace = Pace(), Pace()
        self._openers: dict[int, Openers] = {}
        self.clock = Clock(settings.time_limit)

    @property
    def nodes(self) -> int:
        return self.pool.nodes + (self.cluster.nodes if self.cluster else 0)

    def openers_within(self, cap: int) -> Openers:
        """Scan all the answers, once for each cap. Raises Stopped when the clock does."""
        if cap not in self._openers:
            listing = Single(Unit(self.engine.everyone, cap, kind=OPENERS))
            self.work(listing, lambda: self.progress("scanning", None, None, 0, None))
            assert listing.listed
            self._openers[cap] = listing.listed
        return self._openers[cap]

    def quick_plan(self, opener: int) -> Plan | None:
        """A plan that takes next to no time or memory, if it happens to fit the cap. It ignores the clock."""
        worker, no_cap = self.pool.workers[0], self.engine.table.answer_count + 1
        plan = worker.run(Unit(self.engine.everyone, no_cap, opener=opener, effort=0, kind=QUICK_TREE)).plan
        return plan if plan and plan.worst <= self.cap else None

    def arrange(self, openers: Iterable[int]) -> list[int]:
        """Openers, given most promising first, in the order to hand them out.

        Those with the same letters have parts in common. A cluster's workers share no results, so for them
        these follow one another, and mostly land in one batch.
        """
        if self.cluster is None:
            return list(openers)
        groups: dict[frozenset[int], list[int]] = {}
        for opener in openers:
            groups.setdefault(frozenset(self.engine.table.letters[opener].tolist()), []).append(opener)
        return [opener for group in groups.values() for opener in group]

    @contextmanager
    def stopping_at_breakdown(self) -> Iterator[None]:
        """Turn the failure of a cluster, a checkpoint or the memory into a stop, which loses nothing."""
        try:
            yield
        except BreakdownError as error:
            if self.clock.stopped != "failure":
                self._settings.on_note(f"Stopping: {error}")
            self.clock.stopped = "failure"
            raise Stopped(self.clock.stopped) from None

    def work(self, agenda: Agenda, progress: Callable[[], Progress], seconds: float = float("inf")) -> bool:
        """Give an agenda a turn, and return whether it is finished. Raises Stopped when the clock does."""
        clock = self.clock
        end = clock.seconds + seconds

        def keep_going() -> bool:
            clock.check()
            if clock.seconds - self._reported >= _REPORT_SECONDS:
                self._reported = clock.seconds
                self._settings.on_progress(progress())
            return clock.seconds < end

        with self.stopping_at_breakdown():
            if not agenda.finished and keep_going():
                if self.cluster and isinstance(agenda, Exhaustive):
                    self.cluster.run(agenda, keep_going)
                else:
                    self.pool.run(agenda, keep_going)
        return agenda.finished

    def progress(
        self, stage: str, total: int | None, worst: int | None, lower_bound: int, counted: Exhaustive | None
    ) -> Progress:
        clock, now = self.clock, self.clock.seconds
        report = Progress(
            stage, total, worst, lower_bound, 0, 0, now, clock.seconds_left, time_limit=clock.time_limit
        )
        if counted is None:
            return report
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
        )


def open_table(game: Game, settings: Settings, openers: Iterable[str] = ()) -> Table:
    """A game's table. Where its rule has to be asked pair by pair, that is reported as progress."""
    clock, reported = Clock(None), 0.0

    def on_count(done: int, count: int) -> None:
        nonlocal reported
        if done and (now := clock.seconds) - reported >= _REPORT_SECONDS:
            reported, left = now, now * (count - done) / done
            settings.on_progress(Progress(TABLE_STAGE, None, None, 0, done, count, now, left))

    return Table(game, settings.memory, openers, on_count)


def _open_ledger(
    held: ExitStack,
    table: Table,
    settings: Settings,
    purpose: Mapping[str, Any],
    opening: OpeningParts | None,
) -> Ledger:
    if settings.checkpoint is None:
        return Ledger()
    from guesstree.compiler.checkpoint.journal import open_journal
    from guesstree.compiler.checkpoint.ledger import Checkpoint, describe_search

    search = describe_search(table, purpose)
    journal = held.enter_context(open_journal(settings.checkpoint, search, settings.on_note))
    checkpoint = Checkpoint(table, journal, opening)
    if checkpoint.units_done or checkpoint.best:
        tree = f" and a tree of total {checkpoint.best.cost}" if checkpoint.best else ""
        settings.on_note(f"Resuming from {journal.name}, with {checkpoint.units_done:,} results{tree}.")
    return checkpoint


def _open_cluster(
    held: ExitStack, table: Table, settings: Settings, openers: Sequence[str]
) -> "Cluster | None":
    if settings.scheduler is None:
        return None
    try:
        from guesstree.compiler.runners.cluster import open_cluster
    except ImportError as error:
        cure = "install guesstree with its cluster extra, as in pip install '.[cluster]'"
        raise InputError(f"a scheduler needs Dask ({error}); {cure}") from None
    return held.enter_context(open_cluster(settings.scheduler, table, settings, openers))


@contextmanager
def open_session(
    game: Game,
    settings: Settings,
    purpose: Mapping[str, Any],
    opening: Sequence[str] = (),
    table: Table | None = None,
) -> Iterator[tuple[Table, Session | None]]:
    """A game's table, and a session unless it has only one answer. Ctrl-C within stops its clock.

    `purpose` is what the search is for, which a checkpoint must match. Its "openers", and the words of a
    fixed `opening`, get columns in the table even if they are withheld. A caller that has built that very
    `table` may give it.
    """
    openers = tuple(opening or purpose.get("openers") or ())
    with ExitStack() as held:
        try:
            table, session = table or open_table(game, settings, openers), None
            parts = OpeningParts(table, opening) if len(opening) > 1 else None
            ledger = _open_ledger(held, table, settings, purpose, parts)
            if table.answer_count > 1:
                engine = Engine(
                    table,
                    settings.memory,
                    settings.tuning,
                    settings.on_note,
                    settings.threads,
                    settings.time_limit,
                )
                session = Session(
                    engine, settings, ledger, _open_cluster(held, table, settings, openers), parts
                )
                held.enter_context(session.clock.catching_interrupts())
        except KeyboardInterrupt:
            raise SearchInterruptedError("interrupted before the search began") from None
        yield table, session
