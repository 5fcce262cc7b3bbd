"""Threads that work through an agenda of units."""

import threading
from collections.abc import Callable
from typing import Generic

from guesstree.compiler.runtime.agenda import Agenda, OutcomeT, UnitT
from guesstree.compiler.runtime.engine import Engine, Worker

_TICK_SECONDS = 0.01
# The kernel recurses once for each guess of the deepest game, and each level takes under half of this.
_LEVEL_BYTES = 4 << 10
_LEAST_STACK_BYTES = 2 << 20
_stack_size_lock = threading.Lock()  # the setting belongs to the whole process


def _start_with_deep_stacks(threads: list[threading.Thread], levels: int) -> None:
    with _stack_size_lock:
        # Some systems take only whole pages.
        usual = threading.stack_size(_LEAST_STACK_BYTES + (levels * _LEVEL_BYTES >> 16 << 16))
        try:
            for thread in threads:
                thread.start()
        finally:
            threading.stack_size(usual)


class Pool(Generic[UnitT, OutcomeT]):
    """Runs the kernel off the calling thread, which stays free for signals and progress reports.

    A thread that finds no unit to start joins one that is running, if the engine allows. The kernel then
    shares out the guesses at every level below it, and the first thread to finish stops the others.
    """

    def __init__(self, engine: Engine[UnitT, OutcomeT], jobs: int) -> None:
        self.engine = engine
        self.workers = [engine.worker(alone=jobs == 1) for _ in range(jobs)]
        self._changed = threading.Condition()
        self._running: dict[UnitT, list[Worker[UnitT, OutcomeT]]] = {}
        self._closing, self._stores = False, 0
        self._failures: list[BaseException] = []

    @property
    def nodes(self) -> int:
        return sum(worker.state.nodes for worker in self.workers)

    def run(self, agenda: Agenda[UnitT, OutcomeT], keep_going: Callable[[], bool]) -> None:
        """Work until the agenda is finished, or `keep_going`, called often between its methods, says no."""
        self._closing, ended = False, threading.Event()
        threads = [threading.Thread(target=self._work, args=(w, agenda, ended)) for w in self.workers]
        try:
            _start_with_deep_stacks(threads, self.engine.answers)
            while not ended.wait(_TICK_SECONDS):
                before, self._stores = self._stores, sum(worker.state.stores for worker in self.workers)
                self.engine.memo.make_room(self._stores - before)  # Other pools may share that table.
                with self._changed:
                    if not keep_going():
                        break
                    for unit in filter(agenda.is_outdated, self._running):
                        for worker in self._running[unit]:
                            worker.stop()
        finally:
            with self._changed:
                self._closing = True
                for worker in self.workers:
                    worker.stop()
                self._changed.notify_all()
            for thread in threads:
                if thread.ident:
                    thread.join()
            for worker in self.workers:
                worker.stop(False)
        if self._failures:
            raise self._failures.pop()

    def _work(
        self, worker: Worker[UnitT, OutcomeT], agenda: Agenda[UnitT, OutcomeT], ended: threading.Event
    ) -> None:
        try:
            while unit := self._next_unit(worker, agenda):
                self._report(worker, agenda, unit, worker.run(unit))
        except BaseException as failure:
            self._failures.append(failure)
        finally:
            ended.set()

    def _next_unit(self, worker: Worker[UnitT, OutcomeT], agenda: Agenda[UnitT, OutcomeT]) -> UnitT | None:
        with self._changed:
            while not self._closing and not agenda.finished:
                joinable = (unit for unit in self._running if self.engine.is_shareable(unit))
                if unit := agenda.take() or min(joinable, key=lambda u: len(self._running[u]), default=None):
                    self._running.setdefault(unit, []).append(worker)
                    worker.stop(False)
                    return unit
                if not agenda.finished:
                    self._changed.wait()
        return None

    def _report(
        self, worker: Worker[UnitT, OutcomeT], agenda: Agenda[UnitT, OutcomeT], unit: UnitT, outcome: OutcomeT
    ) -> None:
        with self._changed:
            team = self._running.get(unit, [])
            if worker not in team:
                return
            team.remove(worker)
            if not outcome.interrupted or not team:
                for other in self._running.pop(unit):
                    other.stop()
                agenda.settle(unit, outcome)
                self._changed.notify_all()
