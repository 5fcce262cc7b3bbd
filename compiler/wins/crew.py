"""Threads that take jobs in turn, while the calling thread stays free for signals and progress reports."""

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress

from guesstree.compiler.runners.threads import start_with_deep_stacks
from guesstree.compiler.wins.engine import Engine, Interrupted, Worker

Job = Callable[[Worker], None]

_TICK_SECONDS = 0.005


class Crew:
    def __init__(self, engine: Engine, jobs: int) -> None:
        self.workers = [Worker(engine) for _ in range(jobs)]
        self.lock = threading.Lock()  # held while the next job is chosen, and for jobs to note their results
        self._levels = engine.table.answer_count

    def run(self, jobs: Iterable[Job], keep_going: Callable[[], bool]) -> None:
        """Do the jobs until `keep_going` says no, or raises.

        A no lets a worker that is growing a tree finish it. A job that is cut short is dropped.
        """
        waiting, closing, failures = iter(jobs), threading.Event(), list[BaseException]()

        def work(worker: Worker) -> None:
            try:
                with suppress(Interrupted):
                    while not closing.is_set():
                        with self.lock:
                            job = next(waiting, None)
                        if job is None:
                            return
                        job(worker)
            except BaseException as error:
                failures.append(error)

        threads = [threading.Thread(target=work, args=(worker,)) for worker in self.workers]
        try:
            start_with_deep_stacks(threads, self._levels)
            while not failures and (running := next(filter(threading.Thread.is_alive, threads), None)):
                if not keep_going():
                    closing.set()
                    for worker in self.workers:
                        if not worker.is_growing:
                            worker.stop()
                running.join(_TICK_SECONDS)
        finally:
            closing.set()
            for worker in self.workers:
                worker.stop()
            for thread in filter(threading.Thread.is_alive, threads):
                thread.join()
            for worker in self.workers:
                worker.stop(False)
        if failures:
            raise failures[0]
