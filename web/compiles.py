"""Compiles that run in the background, a few at a time."""

import logging
import secrets
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress

from guesstree.compiler import Progress, compile_game
from guesstree.compiler.settings import Settings
from guesstree.player import GuesstreeError, Result
from guesstree.player.shortage import shortage_in
from guesstree.web.library import Library
from guesstree.web.limits import BusyError, Limits, UnknownError
from guesstree.web.reports import Reports
from guesstree.web.uploads import Order


class _Cancelled(Exception):
    pass


class Compile:
    def __init__(self, notes: list[str]) -> None:
        self.id, self.notes = secrets.token_hex(12), notes
        self.ended = threading.Event()
        self._state = "running"
        self._progress: Progress | None = None
        self._error: str | None = None
        self._game: str | None = None
        self._result: Result | None = None
        self._lock = threading.Lock()

    def describe(self) -> dict[str, object]:
        with self._lock:
            return {
                "id": self.id,
                "state": self._state,
                "progress": self._progress,
                "notes": list(self.notes),
                "error": self._error,
                "game": self._game,
                "result": self._result,
            }

    def cancel(self) -> None:
        """The search stops at its next report. A compile that has ended stays as it is."""
        self.end("cancelled")

    def end(
        self, state: str, error: str | None = None, game: str | None = None, result: Result | None = None
    ) -> None:
        with self._lock:
            if self._state == "running":
                self._state, self._error, self._game, self._result = state, error, game, result

    def report(self, progress: Progress | None) -> None:
        if self._state != "running":
            raise _Cancelled
        self._progress = progress or self._progress


class Compiles:
    def __init__(self, library: Library, reports: Reports, limits: Limits) -> None:
        self._library, self._reports, self._limits = library, reports, limits
        self._places = threading.Semaphore(limits.compiles)
        self._known: dict[str, Compile] = {}
        self._lock = threading.Lock()

    def start(self, read: Callable[[], Order]) -> Compile:
        """Reading a large list is work too, so it takes the compile's place first."""
        if not self._places.acquire(blocking=False):
            raise BusyError("the server is running all the compiles that it may; cancel one, or wait")
        with ExitStack() as unless_started:
            unless_started.callback(self._places.release)
            order = read()
            job = Compile(order.notes)
            try:
                threading.Thread(target=self._run, args=(job, order), daemon=True).start()
            except (RuntimeError, MemoryError) as error:
                raise BusyError(f"the server cannot compile now: {shortage_in(error) or error}") from None
            unless_started.pop_all()
        with self._lock:
            ended = [known.id for known in self._known.values() if known.ended.is_set()]
            for old in ended[: -self._limits.kept_compiles]:
                del self._known[old]
            self._known[job.id] = job
        return job

    def find(self, compile_id: str) -> Compile:
        if job := self._known.get(compile_id):
            return job
        raise UnknownError(f"there is no compile {compile_id[:40]!r}; a restart forgets those without a tree")

    def describe(self, compile_id: str) -> dict[str, object]:
        """One that made a tree is known after a restart too."""
        stored = None if compile_id in self._known else self._reports.find(compile_id)
        return stored or self.find(compile_id).describe()

    def cancel(self, compile_id: str) -> None:
        if job := self._known.get(compile_id):
            job.cancel()

    def close(self) -> None:
        with self._lock:
            jobs = list(self._known.values())
        for job in jobs:
            job.end("failed", "the server stopped before the compile ended; compile the list again")
        for job in jobs:
            job.ended.wait(5)

    def _run(self, job: Compile, order: Order) -> None:
        """The place is free before the end shows, so a client that has waited can start the next."""
        state, error, game, result = "failed", None, None, None
        try:
            tree = compile_game(
                order.game,
                first=order.first,
                time_limit=order.time_limit,
                jobs=max(Settings().threads // self._limits.compiles - 1, 1),  # Leave cores for play.
                memory=self._limits.memory(order.game),
                on_progress=job.report,
                on_note=job.notes.append,
            ).tree
            job.report(None)
            state, game, result = "done", self._library.add(tree), tree.result
            with suppress(OSError):  # The tree is stored, and is worth more than its report.
                self._reports.add(job.id, job.describe() | {"state": state, "game": game, "result": result})
        except _Cancelled:
            state = "cancelled"
        except (GuesstreeError, OSError) as cause:
            error = str(cause)
        except Exception as cause:
            if not (error := shortage_in(cause)):
                logging.getLogger(__name__).exception("A compile failed")
                error = "the compiler failed; the server's log has the cause"
        self._places.release()
        job.end(state, error, game, result)
        job.ended.set()
