"""Threads that work through an agenda of units."""

import threading
from collections.abc import Callable

from guesstree.compiler.runners.engine import Engine
from guesstree.compiler.runners.worker import Worker
from guesstree.compiler.search.agenda import Agenda
from guesstree.compiler.search.unit import Outcome, Unit

_TICK_SECONDS = 0.01
# The kernel recurses once for each guess of the deepest game, and each level takes under half of this.
_LEVEL_BYTES = 2 << 10
_LEAST_STACK_BYTES = 2 << 20
_stack_size_lock = threading.Lock()  # the setting belongs to the whole process


def start_with_deep_stacks(threads: list[threading.Thread], levels: int) -> None:
    with _stack_size_lock:
        # Some systems take only whole pages.
        usual = threading.stack_size(_LEAST_STACK_BYTES + (levels * _LEVEL_BYTES >> 16 << 16))
        try:
            for thread in threads:
                thread.start()
        finally:
            threading.stack_size(usual)


class Pool:
    """Runs the kernel off the calling thread, which stays free for signals and progress reports.

    A thread that finds no unit to start joins one that is running. The kernel then shares out the guesses
    at every level below it, and the first thread to finish stops the others.
    """

    def __init__(self, engine: Engine, jobs: int) -> None:
        self.engine = engine
        self.workers = [Worker(engine, alone=jobs == 1) for _ in range(jobs)]
        self._changed = threading.Condition()
        self._running: dict[Unit, list[Worker]] = {}
        self._closing = False
        self._failures: list[BaseException] = []

    @property
    def nodes(self) -> int:
        return sum(worker.search.nodes for worker in self.workers)

    def run(self, agenda: Agenda, keep_going: Callable[[], bool]) -> None:
        """Work until the agenda is finished, or `keep_going`, called often between its methods, says no."""
        self._closing, ended = False, threading.Event()
        threads = [threading.Thread(target=self._work, args=(w, agenda, ended)) for w in self.workers]
        try:
            start_with_deep_stacks(threads, self.engine.table.answer_count)
            while not ended.wait(_TICK_SECONDS):
                self.engine.memo.make_room(sum(worker.search.stores for worker in self.workers))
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

    def _work(self, worker: Worker, agenda: Agenda, ended: threading.Event) -> None:
        try:
            while unit := self._next_unit(worker, agenda):
                self._report(worker, agenda, unit, worker.run(unit))
        except BaseException as failure:
            self._failures.append(failure)
        finally:
            ended.set()

    def _next_unit(self, worker: Worker, agenda: Agenda) -> Unit | None:
        with self._changed:
            while not self._closing and not agenda.finished:
                joinable = (unit for unit in self._running if unit.is_shareable)
                if unit := agenda.take() or min(joinable, key=lambda u: len(self._running[u]), default=None):
                    self._running.setdefault(unit, []).append(worker)
                    worker.stop(False)
                    return unit
                if not agenda.finished:
                    self._changed.wait()
        return None

    def _report(self, worker: Worker, agenda: Agenda, unit: Unit, outcome: Outcome) -> None:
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
