"""Run an agenda's units on a Dask cluster, in batches. `cluster_worker.py` is the other end.

| event | what happens |
|---|---|
| a worker joins | It gets units within a second. |
| a worker leaves or dies | Dask runs its batches elsewhere. One that Dask gives up on is sent again. |
| a worker hangs | Its batches wait for Dask's `worker-ttl`, which is 5 minutes by default. |
| a better total is found | The batches with the old cutoff are cancelled and sent again. |
| a thread is idle while a unit runs long | That unit is cancelled and split. See `splitting.py`. |
| this process dies | The workers drop its batches. A checkpoint lets the search resume. |
| no worker or no scheduler for 30 s | BreakdownError. A search that has begun keeps its best tree. |
| a worker has another guesstree, or too little memory | BreakdownError at once. |

Only proofs go to the cluster. The first tree and the beams that improve it are found on this machine, while
the proof goes on.

Three things limit the gain from more workers. Only the search for the least total splits its units, and not
while it breaks ties. Every result passes through one Python thread here. And each worker builds its own
tables and shares no results, so one process with a thread for each core does better than many processes.
"""

import logging
import pickle
import queue
import time
import uuid
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, NamedTuple

from distributed import Client, KilledWorker
from distributed.comm.addressing import get_address_host_port, resolve_address

from guesstree.compiler.runtime import cluster_worker
from guesstree.compiler.runtime.agenda import Exhaustive
from guesstree.compiler.runtime.clock import BreakdownError
from guesstree.compiler.runtime.dask_versions import check_versions
from guesstree.compiler.runtime.engine import Engine
from guesstree.compiler.runtime.local_cluster import start_local_cluster
from guesstree.compiler.runtime.settings import Settings
from guesstree.compiler.runtime.splitting import Splitter
from guesstree.player.shortage import shortage_in

_BATCH_SECONDS = 0.5  # a round trip takes about 10 ms, as long as a usual unit
_LEAST_BATCH_SECONDS = 0.05  # A batch as short as this is not worth dividing between threads.
_LONGEST_BATCH_SECONDS = 2 * _BATCH_SECONDS  # after this a worker starts no more of a batch's units
_GROWTH = 4  # the units that may be in flight, for each that has been settled since the last recall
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


class _Flight(NamedTuple):
    """A batch that has been sent."""

    units: list[Any]
    worker: str
    sent: float


class Cluster:
    """Each thread has one batch at a time, so no unit waits behind a long one while its cutoff goes stale."""

    def __init__(self, client: Any, settings: Settings) -> None:
        self._client, self._settings = client, settings
        self._work: Splitter[Any, Any] | None = None
        self._flying: dict[Any, _Flight] = {}
        self._landed: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._threads: dict[str, int] = {}  # of each worker
        self._counted, self._last_seen = float("-inf"), time.perf_counter()
        self._unit_seconds, self._timed, self._losses = _BATCH_SECONDS, 0, 0
        self._undisturbed = 0  # routine units settled since the last recall
        self._last_split = float("-inf")
        self.nodes = 0

    def start(self, engine: Engine[Any, Any]) -> None:
        """Wait for a worker. Each one present then builds this engine, so that any fault shows at once."""
        self._engine, self._token = engine, uuid.uuid4().hex
        # A task's result, unlike scattered data, is made again if the workers that hold it die.
        with warnings.catch_warnings(action="ignore"):  # Dask warns that the recipe is large.
            self._recipe = self._client.submit(
                bytes, pickle.dumps(engine.recipe()), key=f"game-{self._token}"
            )
        while not self._count_workers():
            time.sleep(_TICK_SECONDS)
        for address in self._threads:
            self._submit([], address)
        while self._flying:
            self._count_workers()
            self._receive(_TICK_SECONDS)

    def stop(self) -> None:
        """Give up what is in flight, and let go of the engine."""
        self._change_to(None)
        del self._engine

    def run(self, agenda: Exhaustive[Any, Any], keep_going: Callable[[], bool]) -> None:
        """As `Pool.run`, but the batches stay in flight afterwards, and `tend` goes on with the agenda."""
        if not self._work or agenda is not self._work.agenda:
            self._change_to(Splitter(agenda, self._engine.lost))
        while not agenda.finished and keep_going():
            self.tend(_TICK_SECONDS)

    def tend(self, seconds: float = 0) -> None:
        """Give every idle thread a batch, and take in what has come back or comes within some seconds."""
        if not (work := self._work) or work.agenda.finished:
            return
        self._recall([key for key, each in self._flying.items() if any(map(work.is_outdated, each.units))])
        self._count_workers()
        idle = Counter(self._threads)
        idle.subtract(each.worker for each in self._flying.values())
        for worker in idle.elements():
            if units := self._batch(work):
                self._submit(units, worker)
            elif work.agenda.finished or self._split_oldest(work):
                return
            else:
                break
        self._receive(seconds)

    @property
    def threads(self) -> int:
        return sum(self._threads.values())

    def _change_to(self, work: Splitter[Any, Any] | None) -> None:
        self._recall(list(self._flying))
        if self._work:
            self._work.close()
        self._work = work

    def _batch(self, work: Splitter[Any, Any]) -> list[Any]:
        """Take some routine units, or one that is not, as that may take long.

        A better total outdates the batches in flight, and such totals come early and close together. So
        batches start small, and are small again after a recall. The last are small so that all end together.
        """
        share = max(work.units_left / 2 / self.threads, _LEAST_BATCH_SECONDS / self._unit_seconds)
        size = min(share, _GROWTH * self._undisturbed / self.threads, _BATCH_SECONDS / self._unit_seconds)
        units: list[Any] = []
        while len(units) < max(int(size), 1) and (unit := work.take()):
            if self._engine.is_routine(unit):
                units.append(unit)
            elif units:
                work.settle(unit, self._engine.lost)
                break
            else:
                return [unit]
        return units

    def _split_oldest(self, work: Splitter[Any, Any]) -> bool:
        """Make work for an idle thread, if some unit is long. Splits are spaced out, as one may be enough.

        In a batch that is overdue, nobody knows which unit is the long one. So they are sent again singly.
        """
        now, patience = time.perf_counter(), self._settings.split_seconds
        for future, (units, _, sent) in self._flying.items():
            due = max(sent + _LONGEST_BATCH_SECONDS * (len(units) > 1), self._last_split) + patience
            if now >= due and (pieces := self._engine.pieces(units[0], self.threads)):
                if len(units) == 1:
                    work.split(units.pop(), pieces)
                self._recall([future])
                self._last_split = now
                return True
        return False

    def _count_workers(self) -> int:
        """Count the workers' threads. Raises BreakdownError if there has been no worker for too long."""
        now, patience = time.perf_counter(), self._settings.cluster_patience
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
        return self.threads

    def _submit(self, units: list[Any], worker: str) -> None:
        arguments = cluster_worker.build(), self._token, self._recipe, self._settings.memory
        try:
            batch = pickle.dumps(units), _LONGEST_BATCH_SECONDS
            future = self._client.submit(
                cluster_worker.run_batch,
                *arguments,
                *batch,
                pure=False,
                workers=[worker],
                allow_other_workers=True,
            )
        except Exception as error:
            raise BreakdownError(f"the scheduler takes no more work: {_first_line(error)}") from None
        self._flying[future] = _Flight(units, worker, time.perf_counter())
        future.add_done_callback(self._landed.put)

    def _recall(self, futures: list[Any]) -> None:
        """Give up on batches. Releasing a future makes the scheduler cancel its task."""
        for future in futures:
            self._settle(future, cluster_worker.Report([], 0))
            self._undisturbed = 0

    def _receive(self, seconds: float) -> None:
        with suppress(queue.Empty):
            while True:
                future, seconds = self._landed.get(timeout=seconds), 0
                if future in self._flying:
                    self._settle(future, self._report_of(future))

    def _report_of(self, future: Any) -> cluster_worker.Report:
        report: cluster_worker.Report
        try:
            report, self._losses = future.result(timeout=_CALL_SECONDS), 0
        except (KilledWorker, CancelledError, TimeoutError, OSError) as error:
            report, self._losses = cluster_worker.Report([], 0), self._losses + 1
            if self._losses > _MOST_LOSSES * max(len(self._flying), 1):
                raise BreakdownError(f"the cluster keeps losing its work: {_first_line(error)}") from None
        except Exception as error:
            cure = "every worker, and the scheduler, needs this version of guesstree"
            raise BreakdownError(f"a worker cannot search: {_first_line(error)}; {cure}") from None
        return report

    def _settle(self, future: Any, report: cluster_worker.Report) -> None:
        units = self._flying.pop(future).units
        future.release()
        self.nodes += report.nodes
        outcomes = list(map(self._engine.unpack, units, report.outcomes))
        for unit, outcome in zip(units, outcomes, strict=False):
            if self._engine.is_routine(unit):
                seconds, self._timed = max(outcome.seconds, _LEAST_UNIT_SECONDS), self._timed + 1
                self._unit_seconds += (seconds - self._unit_seconds) / min(self._timed, _UNITS_AVERAGED)
                self._undisturbed += 1
        if self._work:
            for unit, outcome in zip(units, outcomes, strict=False):
                self._work.settle(unit, outcome)
            for unit in reversed(units[len(outcomes) :]):
                self._work.settle(unit, self._engine.lost)


@contextmanager
def open_cluster(address: str, settings: Settings) -> Iterator[Cluster]:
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
        yield Cluster(client, settings)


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
    timeout = min(settings.cluster_patience, _CONNECT_SECONDS)
    if address != "local":
        check_versions(address, timeout)
    client = Client(scheduler, timeout=timeout, set_as_default=False)  # type: ignore[no-untyped-call]
    held.callback(close, client)
    return client
