"""What runs on a Dask worker: a batch of units, on an engine that is kept for the next."""

import pickle
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from distributed import get_worker

from guesstree.compiler.runtime.agenda import Batch
from guesstree.compiler.runtime.engine import Engine
from guesstree.compiler.runtime.settings import Settings
from guesstree.compiler.runtime.source_digest import source_digest
from guesstree.compiler.runtime.threads import Pool
from guesstree.player import InputError

# The compiler, and the player, from which it takes the game and its rules.
SOURCES = "checker", "compiler", "player"


class Report(NamedTuple):
    """What came of a batch. Units that it did not start are missing from the end."""

    outcomes: list[Any]  # as `Engine.pack` gives them
    nodes: int


@cache
def build() -> str:
    """A digest of the source. Two machines must agree on it, or they might number the words differently."""
    return source_digest(SOURCES)


@dataclass
class _Kept:
    token: str
    engine: Engine[Any, Any]
    pools: dict[int, Pool[Any, Any]] = field(default_factory=dict)  # one for each of the worker's threads


_kept: list[_Kept] = []  # for the last engine only
_lock = threading.Lock()


def _pool_for(token: str, recipe: bytes, memory: int | None) -> Pool[Any, Any]:
    with _lock:
        if not _kept or _kept[0].token != token:
            _kept.clear()
            _kept.append(_Kept(token, pickle.loads(recipe)(Settings(memory=memory, jobs=1))))
        engine, pools, thread = _kept[0].engine, _kept[0].pools, threading.get_ident()
        if thread not in pools:
            pools[thread] = Pool(engine, 1)
        return pools[thread]


class _TimedBatch(Batch[Any, Any]):
    def __init__(self, engine: Engine[Any, Any], units: list[Any], seconds: float) -> None:
        super().__init__(units)
        self._engine, self._end = engine, time.perf_counter() + seconds

    def settle(self, unit: Any, outcome: Any) -> None:
        super().settle(unit, outcome)
        if not outcome.interrupted and (
            time.perf_counter() > self._end or self._engine.is_news(unit, outcome)
        ):
            self.units = len(self.outcomes)


def _is_wanted() -> Callable[[], bool]:
    """Dask cannot stop a running task. It marks it as cancelled, also when its client has died."""
    worker = get_worker()
    key = worker.get_current_task()
    return lambda: (
        worker.status.name in ("running", "paused", "init")
        and (getattr(worker.state.tasks.get(key), "state", "cancelled") != "cancelled")
    )


def run_batch(
    their_build: str, token: str, recipe: bytes, memory: int | None, units: bytes, seconds: float
) -> Report:
    """Solve the units in turn, and start no more of them once `seconds` have passed, or one has brought news.

    The recipe and the units arrive pickled, so that a worker with another version of guesstree can report
    that before it fails to read them.
    """
    if their_build != build():
        raise InputError(f"it has another version of guesstree (build {build()}, not {their_build})")
    pool = _pool_for(token, recipe, memory)
    batch, nodes = _TimedBatch(pool.engine, pickle.loads(units), seconds), pool.nodes
    pool.run(batch, _is_wanted())
    return Report(list(map(pool.engine.pack, batch.outcomes.values())), pool.nodes - nodes)
