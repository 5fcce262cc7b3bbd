"""Run a kernel that does its whole job on one thread, in an arena that grows as the kernel asks."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from guesstree.compiler.kernels.common.thread import Thread
from guesstree.compiler.lang.memory import Record
from guesstree.compiler.runtime.agenda import Batch
from guesstree.compiler.runtime.engine import Engine, Recipe, Worker
from guesstree.compiler.runtime.settings import Settings, ignore
from guesstree.compiler.runtime.threads import Pool
from guesstree.compiler.system.machine import usable_memory

_FIRST_ARENA = 1 << 20


class _Ended(NamedTuple):
    """The results are in the task's record, and those of a task that was stopped count too."""

    interrupted: bool = False
    seconds: float = 0.0


class _OneWorker(Worker[Record, _Ended]):
    def run(self, unit: Record) -> _Ended:
        self.call(unit)
        return _Ended()


class Caller(Engine[Record, _Ended]):
    """An engine whose units are the kernel's own tasks. `levels` is how deep the kernel may recurse."""

    def __init__(
        self,
        source: str,
        cell: np.dtype,
        levels: int,
        on_note: Callable[[str], None] | None,
        state: Thread | None = None,
    ) -> None:
        vars(self)["source"], self._state = source, state or Thread()
        super().__init__(np.empty(0, cell), levels, {}, Settings(jobs=1, on_note=on_note or ignore), 0)
        self._pool = Pool(self, 1)

    def worker(self, alone: bool) -> _OneWorker:
        return _OneWorker(self, self._state, _FIRST_ARENA, usable_memory())

    def recipe(self) -> Recipe:
        raise TypeError("one task is not shared out among a cluster")

    def call(self, task: Record, keep_going: Callable[[], bool] = lambda: True) -> None:
        """Run a task until it ends or `keep_going` says no. Ctrl-C stops it too, and is raised."""
        self._pool.run(Batch([task]), keep_going)
