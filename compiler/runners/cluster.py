"""Run an agenda's units on a Dask cluster, in batches. `cluster_worker.py` is the other end."""

import logging
import queue
import time
import uuid
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from distributed import Client, KilledWorker
from distributed.comm.addressing import get_address_host_port, resolve_address

from guesstree.compiler.runners import cluster_worker
from guesstree.compiler.runners.dask_versions import check_versions
from guesstree.compiler.runners.local_cluster import start_local_cluster
from guesstree.compiler.search.agenda import Exhaustive
from guesstree.compiler.search.clock import BreakdownError
from guesstree.compiler.search.outline import from_outline
from guesstree.compiler.search.unit import Finding, Outcome, Unit
from guesstree.compiler.settings import Settings
from guesstree.compiler.tables.reply_table import Table
from guesstree.player.shortage import shortage_in

_BATCH_SECONDS = 0.5  # a round trip takes about 10 ms, as long as a usual unit
_BATCHES_A_THREAD = 2  # so that one is waiting when the other ends
_LONGEST_BATCH_SECONDS = 2 * _BATCH_SECONDS  # after this a worker starts no more of a batch's units
_UNITS_AVERAGED = 16  # about this many recent units make the estimate of a unit's time
_LEAST_UNIT_SECONDS = 1e-4  # keeps that estimate above zero, and so limits the size of a batch
_RECOUNT_SECONDS = 1  # between asking the scheduler for its workers, while it has any
_CONNECT_SECONDS = 10
_CLOSE_SECONDS = 5
_TICK_SECONDS = 0.05
_CALL_SECONDS = 2  # the longest that one call to the scheduler may hold up Ctrl-C
_MOST_LOSSES = 5  # Dask itself tries a batch on four workers before it reports it lost


def _first_line(error: BaseException) -> str:
    return (str(error).splitlines() or [type(error).__name__])[0]


class Cluster:
    """Batches stay in flight between the turns of an agenda, so the end of a turn loses nothing."""

    def __init__(self, client: Any, table: Table, settings: Settings, openers: Sequence[str] = ()) -> None:
        self._client, self._table, self._settings = client, table, settings
        self._openers = list(openers)
        self._token = uuid.uuid4().hex
        # A task's result, unlike scattered data, is made again if the workers that hold it die.
        with warnings.catch_warnings(action="ignore"):  # that the replies of a user's rule are large
            self._game = client.submit(dict, **cluster_worker.pack(table), key=f"game-{self._token}")
        self._agenda: Exhaustive | None = None
        self._flying: dict[Any, list[Unit]] = {}
        self._landed: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._threads: dict[str, int] = {}  # of each worker
        self._counted, self._last_seen = float("-inf"), time.perf_counter()
        self._unit_seconds, self._losses = _BATCH_SECONDS, 0
        self._undisturbed = 0  # openers settled since the last recall
        self.nodes = 0

    def prepare(self) -> None:
        """Wait for a worker, and have those present build their tables and show that they can work."""
        while not self._count_workers():
            time.sleep(_TICK_SECONDS)
        for address in self._threads:
            self._submit([], workers=[address], allow_other_workers=True)
        while self._flying:
            self._count_workers()
            self._receive()

    def run(self, agenda: Exhaustive, keep_going: Callable[[], bool]) -> None:
        """As `Pool.run`."""
        if agenda is not self._agenda:
            self._recall(list(self._flying))
            self._agenda = agenda
        while not agenda.finished and keep_going():
            self._recall(
                [future for future, units in self._flying.items() if any(map(agenda.is_outdated, units))]
            )
            batches = _BATCHES_A_THREAD * self._count_workers()
            # A better total outdates the batches in flight, and such totals come early and close together.
            # So batches start small, and are small again after a recall.
            size = min(self._undisturbed, agenda.units_left) // max(batches, 1)
            size = min(size, int(_BATCH_SECONDS / self._unit_seconds))
            while len(self._flying) < batches:
                units = [unit for _ in range(max(size, 1)) if (unit := agenda.take())]
                if not units:
                    break
                self._submit(units)
            self._receive()

    def _count_workers(self) -> int:
        """How many threads they have. Raises BreakdownError once there has long been none."""
        now, patience = time.perf_counter(), self._settings.tuning.cluster_patience
        if now - self._counted > (_RECOUNT_SECONDS if self._threads else _TICK_SECONDS):
            if now - self._counted > patience:  # the cluster was not in use, so the wait starts now
                self._last_seen = now
            self._counted, cause = now, "the scheduler has had no workers"
            try:
                self._threads = self._client.sync(
                    self._client.scheduler.ncores, callback_timeout=_CALL_SECONDS
                )
            except Exception:  # Dask has many ways to say that the scheduler is gone.
                self._threads, cause = {}, "the scheduler has not answered"
            if self._threads:
                self._last_seen = now
            elif now - self._last_seen > patience:
                raise BreakdownError(f"{cause} for {patience:g} s")
        return sum(self._threads.values())

    def _submit(self, units: list[Unit], **placement: Any) -> None:
        everyone = self._table.answer_count
        rows = [{k: v for k, v in vars(u).items() if k != "members" or len(v) < everyone} for u in units]
        arguments = cluster_worker.build(), self._token, self._game, self._settings.memory, rows
        try:
            future = self._client.submit(
                cluster_worker.run_batch,
                *arguments,
                _LONGEST_BATCH_SECONDS,
                self._openers,
                pure=False,
                **placement,
            )
        except Exception as error:
            raise BreakdownError(f"the scheduler takes no more work: {_first_line(error)}") from None
        self._flying[future] = units
        future.add_done_callback(self._landed.put)

    def _recall(self, futures: list[Any]) -> None:
        """Give up on batches. Releasing a future makes the scheduler cancel its task."""
        for future in futures:
            self._settle(future, cluster_worker.Report([], 0))
            self._undisturbed = 0

    def _receive(self) -> None:
        try:
            future = self._landed.get(timeout=_TICK_SECONDS)
        except queue.Empty:
            return
        if future not in self._flying:
            return
        try:
            report, self._losses = future.result(timeout=_CALL_SECONDS), 0
        except (KilledWorker, CancelledError, TimeoutError, OSError) as error:
            report, self._losses = cluster_worker.Report([], 0), self._losses + 1
            if self._losses > _MOST_LOSSES * max(len(self._flying), 1):
                raise BreakdownError(f"the cluster keeps losing its work: {_first_line(error)}") from None
        except Exception as error:
            cure = "every worker, and the scheduler, needs this version of guesstree"
            raise BreakdownError(f"a worker cannot search: {_first_line(error)}; {cure}") from None
        self._settle(future, report)

    def _settle(self, future: Any, report: cluster_worker.Report) -> None:
        units = self._flying.pop(future)
        future.release()
        self.nodes += report.nodes
        outcomes = []
        for unit, (cost, steps, seconds, bounds) in zip(units, report.outcomes, strict=False):
            plan = from_outline(self._table, unit.members, steps) if steps else None
            outcomes.append(Outcome.of(unit, cost, plan, seconds, bounds))
            self._unit_seconds += (max(seconds, _LEAST_UNIT_SECONDS) - self._unit_seconds) / _UNITS_AVERAGED
            self._undisturbed += not unit.path
        if self._agenda:
            for unit, outcome in zip(units, outcomes, strict=False):
                self._agenda.settle(unit, outcome)
            for unit in reversed(units[len(outcomes) :]):
                self._agenda.settle(unit, Outcome(Finding.INTERRUPTED))


@contextmanager
def open_cluster(
    address: str, table: Table, settings: Settings, openers: Sequence[str] = ()
) -> Iterator[Cluster]:
    """Connect to a scheduler, or for "local" start a private one, with a worker for each job."""
    with ExitStack() as held:
        logger = logging.getLogger("distributed")
        held.callback(logger.setLevel, logger.level)
        logger.setLevel(logging.CRITICAL + 1)  # It logs tracebacks for what is reported here in a line.
        try:
            with warnings.catch_warnings(action="ignore"):
                client = _connect(held, address, settings)
        except BreakdownError:
            raise
        except Exception as error:
            cause = shortage_in(error) or _first_line(error)
            raise BreakdownError(f"cannot reach the scheduler {address!r}: {cause}") from None
        cluster = Cluster(client, table, settings, openers)
        cluster.prepare()
        yield cluster


def _connect(held: ExitStack, address: str, settings: Settings) -> Any:
    def close(resource: Any) -> None:
        with suppress(Exception):  # What is already broken must not cost the result.
            resource.close(timeout=_CLOSE_SECONDS)

    scheduler: Any = address
    if address == "local":
        scheduler = start_local_cluster(held, settings.threads)
        held.callback(close, scheduler)
    elif not 0 < get_address_host_port(resolve_address(address))[1] < 1 << 16:
        raise ValueError("it needs a port from 1 to 65535")  # A client given a bad address hangs as it ends.
    timeout = min(settings.tuning.cluster_patience, _CONNECT_SECONDS)
    if address != "local":
        check_versions(address, timeout)
    client = Client(scheduler, timeout=timeout, set_as_default=False)  # type: ignore[no-untyped-call]
    held.callback(close, client)
    return client
