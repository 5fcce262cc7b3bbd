"""What a checkpoint and a cluster cost on the whole `wordle` proof, and on that of one poor opener."""

import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from statistics import median
from typing import Any
from unittest.mock import patch

from benchmarks.inputs import Inputs
from benchmarks.measuring import GUESSTREE, expect, heading, row, run
from guesstree.player import load_game

BEST_SIX = {"salet": 7920, "reast": 7923, "crate": 7926, "trace": 7926, "slate": 7928, "crane": 7930}
POOR_OPENER, POOR_TOTAL = "qajaq", 9496  # Nearly all of its proof is one part, which threads share.
KILL_AFTER_SECONDS = 4
ROUNDS = 3


@contextmanager
def _timing(owner: type, *methods: str) -> Iterator[list[float]]:
    """The seconds of each call to some methods."""
    seconds: list[float] = []

    def timed(method: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: Any, **keywords: Any) -> Any:
            start = time.perf_counter()
            result = method(*args, **keywords)
            seconds.append(time.perf_counter() - start)
            return result

        return call

    with patch.multiple(owner, **{name: timed(getattr(owner, name)) for name in methods}):
        yield seconds


def long_proofs(inputs: Inputs) -> None:
    """The whole proof on threads, with a checkpoint and on two Dask workers: the median of three."""
    from guesstree.compiler import compile_game
    from guesstree.compiler.runtime.cluster import Cluster
    from guesstree.compiler.search.checkpoint import Checkpoint
    from guesstree.compiler.search.engines.total_worker import TotalWorker

    trees, seconds = {}, defaultdict(list)

    def prove(name: str, first: str | None = None, **options: Any) -> None:
        search = compile_game(load_game("wordle"), first=first, time_limit=None, jobs=2, **options)
        is_same = trees.setdefault(first, search.tree) == search.tree
        expect(is_same and search.tree.result.total, POOR_TOTAL if first else BEST_SIX["salet"], name)
        seconds[first, name].append(search.search_seconds)

    for _ in range(ROUNDS):  # The parts of the time are those of the last round.
        with _timing(TotalWorker, "run") as units:
            prove("threads")
        with tempfile.TemporaryDirectory() as folder, _timing(Checkpoint, "record", "keep") as writes:
            prove("with a checkpoint", checkpoint=folder)
        with _timing(Cluster, "_submit", "_settle") as handling:
            prove("two Dask workers", scheduler="local")
        prove("threads", POOR_OPENER)
        prove("two Dask workers", POOR_OPENER, scheduler="local")

    heading("two cores", "seconds", "least", "most", "% of the threads' speed", "% of their time in writing")
    for (first, name), times in seconds.items():
        writing = 100 * sum(writes) / (2 * times[-1]) if name == "with a checkpoint" else None
        speed = 100 * median(seconds[first, "threads"]) / median(times)
        row(f"{name}, from {first}" if first else name, median(times), min(times), max(times), speed, writing)

    heading("units", "sum, s", "median, ms", "longest, s", "coordinator's work for a cluster, s")
    row(len(units), sum(units), 1000 * median(units), max(units), sum(handling))


def resumed_ranking(inputs: Inputs) -> None:
    """Rank the best six openers, with a kill -9 and a resume on the way."""
    with tempfile.TemporaryDirectory() as folder:
        command = [*GUESSTREE, "rank", "wordle", "--top", "6", "--json", "--checkpoint", folder]
        killed = True
        with suppress(subprocess.TimeoutExpired):
            killed = not subprocess.run(command, capture_output=True, timeout=KILL_AFTER_SECONDS)
        resumed = run(command)
    expect(
        [(opener["word"], opener["total"]) for opener in resumed.result], [*BEST_SIX.items()], "the ranking"
    )
    heading("ranking", "killed after, s", "resumed for, s")
    shown = ", ".join(f"{opener['word']} {opener['total']}" for opener in resumed.result)
    row(shown, KILL_AFTER_SECONDS if killed else "it ended first", resumed.seconds)
