"""What runs on a Dask worker: a batch of units, on an engine that is kept for the next."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, NamedTuple

from distributed import get_worker

from guesstree.compiler.kernel.state import OPENERS
from guesstree.compiler.runners.engine import Engine, Tuning
from guesstree.compiler.runners.source_digest import source_digest
from guesstree.compiler.runners.threads import Pool
from guesstree.compiler.search.agenda import Agenda
from guesstree.compiler.search.outline import Step, outline
from guesstree.compiler.search.unit import Outcome, Unit
from guesstree.compiler.settings import ignore
from guesstree.compiler.tables.asked_replies import Replies, ReplyStore
from guesstree.compiler.tables.reply_table import Table
from guesstree.player import Game, InputError
from guesstree.player.rules.listed import Recorded

# The compiler, and the player, from which it takes the game and its rules.
SOURCES = "checker", "compiler", "player"


class Report(NamedTuple):
    """What came of a batch. Units that it had no time to start are missing from the end."""

    outcomes: list[
        tuple[int, list[Step] | None, float, tuple[int, ...]]
    ]  # each unit's cost, plan and seconds
    nodes: int


@cache
def build() -> str:
    """Tells apart any two compilers that might number words or units differently."""
    return source_digest(SOURCES)


def pack(table: Table) -> dict[str, Any]:
    """What a worker builds the same table from. A user's rule goes as its replies, and never as code."""
    packed = {**vars(table.game), "scorer": None, "asked": None}
    if table.asked and table.game.scorer:
        packed["asked"] = {field.name: getattr(table.asked, field.name) for field in fields(Replies)}
    return packed


def _unpack(packed: dict[str, Any], memory: int | None, openers: Sequence[str]) -> Table:
    options, store = dict(packed), ReplyStore()
    if not (asked := options.pop("asked")):
        return Table(Game(**options), memory, openers)
    options["scorer"] = Recorded("rule")
    store.keep(game := Game(**options), Replies(**asked))
    with store.in_use():
        return Table(game, memory, openers)


@dataclass
class _Kept:
    token: str
    engine: Engine
    pools: dict[int, Pool] = field(default_factory=dict)  # one for each of the worker's threads


_kept: list[_Kept] = []  # for the last game only
_lock = threading.Lock()


def _pool_for(token: str, game: dict[str, Any], memory: int | None, openers: Sequence[str]) -> Pool:
    with _lock:
        if not _kept or _kept[0].token != token:
            _kept.clear()
            table = _unpack(game, memory, openers)
            _kept.append(_Kept(token, Engine(table, memory, Tuning(), ignore)))
        engine, pools, thread = _kept[0].engine, _kept[0].pools, threading.get_ident()
        if thread not in pools:
            pools[thread] = Pool(engine, 1)
            if len(pools) == 1:
                # This finds the most parts that a guess can make, which speeds up later scans.
                pools[thread].workers[0].run(
                    Unit(engine.everyone, engine.table.answer_count + 1, kind=OPENERS)
                )
        return pools[thread]


class _Batch(Agenda):
    def __init__(self, units: list[Unit], seconds: float) -> None:
        self._units, self._end = units, time.perf_counter() + seconds
        self.outcomes: list[Outcome] = []

    @property
    def finished(self) -> bool:
        done = len(self.outcomes)
        return done == len(self._units) or (done > 0 and time.perf_counter() > self._end)

    def take(self) -> Unit | None:
        return self._units[len(self.outcomes)]

    def settle(self, unit: Unit, outcome: Outcome) -> None:
        if not outcome.interrupted:
            self.outcomes.append(outcome)


def _is_wanted() -> Callable[[], bool]:
    """Dask cannot stop a running task. It marks it as cancelled, also when its client has died."""
    worker = get_worker()
    key = worker.get_current_task()
    return lambda: (
        worker.status.name in ("running", "paused", "init")
        and (getattr(worker.state.tasks.get(key), "state", "cancelled") != "cancelled")
    )


def run_batch(
    their_build: str,
    token: str,
    game: dict[str, Any],
    memory: int | None,
    rows: list[dict[str, Any]],
    seconds: float,
    openers: Sequence[str] = (),
) -> Report:
    """Solve units in turn, starting none after some seconds.

    The arguments are plain data, so that a worker with another version can read them and say so.
    """
    if their_build != build():
        raise InputError(f"it has another version of guesstree (build {build()}, not {their_build})")
    pool = _pool_for(token, game, memory, openers)
    units = [Unit(**{"members": pool.engine.everyone, **row}) for row in rows]
    batch, nodes = _Batch(units, seconds), pool.nodes
    pool.run(batch, _is_wanted())
    return Report(
        [
            (done.cost, outline(done.plan) if done.plan else None, done.seconds, done.bounds)
            for done in batch.outcomes
        ],
        pool.nodes - nodes,
    )
