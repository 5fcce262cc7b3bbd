"""Searches on behalf of requests: few at a time, each request with a deadline.

A search is never shortened, so its advice does not depend on the load. A request that is late is refused.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from guesstree.companion import Hints, Solver
from guesstree.compiler.search.boards.adviser import Verdict
from guesstree.compiler.search.boards.position import Groups
from guesstree.player import Game, SearchStoppedError, Tree
from guesstree.web.limits import BusyError, Limits, TooLargeError, cells


class Searches:
    """Requests that search, or wait to, are counted, so that they never take all of the server's threads."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.running = threading.Semaphore(limits.searches)
        self.large = threading.Lock()
        self.boards = Solver()  # It keeps the replies of a rule that has no features, for several boards.
        self.closing = threading.Event()
        self._admitted = threading.Semaphore(limits.searchers)

    @contextmanager
    def admit(self) -> Iterator["Searcher"]:
        if not self._admitted.acquire(blocking=False):
            raise BusyError("too many searches are waiting; try again in a moment")
        try:
            yield Searcher(self)
        finally:
            self._admitted.release()


class Searcher(Solver):
    """One request's solver. Its waits and its searches end at one deadline."""

    def __init__(self, searches: Searches) -> None:
        super().__init__()
        self._searches, self._limits = searches, searches.limits
        self._deadline = time.monotonic() + self._limits.search_seconds

    def solve(self, position: Game, first: str | None, time_limit: float) -> Tree:
        with self.room_for(position):
            return super().solve(position, first, time_limit)

    def boards(
        self, game: Game, groups: Groups, left: int, withheld: frozenset[str], time_limit: float
    ) -> Verdict:
        with self.room_for(game):
            return self._searches.boards.boards(game, groups, left, withheld, time_limit)

    def hints(self, position: Game, count: int) -> Hints:
        with self.room_for(position):
            return super().hints(position, count)

    @contextmanager
    def holding(self, lock: "threading.Lock | threading.Semaphore") -> Iterator[None]:
        if not lock.acquire(timeout=self._seconds_left()):
            raise BusyError("the server is busy with other searches; try again in a moment")
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def room_for(self, position: Game) -> Iterator[None]:
        """Large tables take turns, which bounds the memory and leaves a place for small ones."""
        if cells(position) > self._limits.search_cells:
            raise TooLargeError("this position is too large for the server to search; use guesstree play")
        with ExitStack() as held:
            if cells(position) > self._limits.large_cells:
                held.enter_context(self.holding(self._searches.large))
            held.enter_context(self.holding(self._searches.running))
            self.check()
            yield

    def check(self) -> None:
        if self._searches.closing.is_set():
            raise BusyError("the server is stopping")
        if not self._seconds_left():
            raise SearchStoppedError(f"the search found no guess in {self._limits.search_seconds:g} seconds")

    def _seconds_left(self) -> float:
        return max(self._deadline - time.monotonic(), 0.0)
