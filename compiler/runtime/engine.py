"""What the runtime needs of a kernel: an engine that is set up for a game, and a worker for each thread."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic

import numpy as np

from guesstree.compiler.kernels.common.thread import NEEDS_ROOM, STOP, Thread
from guesstree.compiler.lang.memory import Record
from guesstree.compiler.runtime.agenda import OutcomeT, UnitT
from guesstree.compiler.runtime.clock import BreakdownError
from guesstree.compiler.runtime.kernel_cache import load_kernel
from guesstree.compiler.runtime.memory import Memo, share_out
from guesstree.compiler.runtime.settings import Settings
from guesstree.compiler.runtime.splitting import Pieces
from guesstree.compiler.tables.reply_table import aligned
from guesstree.player.errors import InternalError

USUAL_BYTES = 1 << 30  # for results and stacks, unless there is a budget
LEAST_SPARE_STACK = 1 << 24  # a stack may grow by this much, however small the budget

Recipe = Callable[[Settings], "Engine[Any, Any]"]


class Engine(ABC, Generic[UnitT, OutcomeT]):
    """What the threads of one search share."""

    source: ClassVar[str]  # the kernel's folder
    memo_type: ClassVar[type[Memo]] = Memo
    lost: OutcomeT  # the outcome of a unit that was stopped

    def __init__(
        self, cells: np.ndarray, answers: int, shared: Mapping[str, Any], settings: Settings, usual_memo: int
    ) -> None:
        """`shared` has the fields that are the same in every thread's state. Its arrays count as memory.

        Without a budget, the table of results takes at most `usual_memo` bytes.
        """
        self.kernel = load_kernel(cells, settings.on_note, self.source)
        self.answers, self.shared = answers, shared
        if settings.memory is None:
            spare, most = USUAL_BYTES, usual_memo
        else:
            spare = most = max(settings.memory - sum(getattr(v, "nbytes", 0) for v in shared.values()), 0)
        self.budget = share_out(answers, spare, settings.threads, settings.time_limit)
        self.memo = self.memo_type(min(self.budget.memo, most))

    @abstractmethod
    def worker(self, alone: bool) -> "Worker[UnitT, OutcomeT]":
        """`alone` says that no other thread will join it in a unit."""

    def is_shareable(self, unit: UnitT) -> bool:
        """Whether a second thread that runs the unit too speeds up the first."""
        return False

    @abstractmethod
    def recipe(self) -> Recipe:
        """The function by which a cluster's worker makes this engine. It is pickled, without user code."""

    def is_routine(self, unit: UnitT) -> bool:
        """Whether the unit is one of very many short ones, which a cluster should send in batches."""
        return False

    def is_news(self, unit: UnitT, outcome: OutcomeT) -> bool:
        """Whether this outcome may outdate the rest of its batch, so that it should be sent at once."""
        return False

    def pieces(self, unit: UnitT, threads: int) -> Pieces[UnitT, OutcomeT] | None:
        """Smaller units that do the same work, for a cluster with so many threads, if the unit has any."""
        return None

    def pack(self, outcome: OutcomeT) -> Any:
        """An outcome as a cluster's worker sends it."""
        return outcome

    def unpack(self, unit: UnitT, packed: Any) -> OutcomeT:
        outcome: OutcomeT = packed
        return outcome


class Worker(ABC, Generic[UnitT, OutcomeT]):
    """One thread's way into a kernel. Only `stop` and the counters of `state` are for other threads."""

    def __init__(
        self, engine: Engine[UnitT, OutcomeT], state: Thread, first_stack: int, most_stack: int
    ) -> None:
        self.state, self._kernel, self._most_stack = state, engine.kernel, most_stack
        self._signal = aligned(8, np.int64)  # a whole cache line, so that no other thread's data shares it
        state.assign(**engine.shared, signal=self._signal, memo=engine.memo.words, memo_mask=engine.memo.mask)
        self._set_stack(first_stack)

    @abstractmethod
    def run(self, unit: UnitT) -> OutcomeT:
        """Solve a unit. The outcome is interrupted if `stop` cut it short."""

    def stop(self, stopped: bool = True) -> None:
        """Interrupt the unit in hand, and refuse others until this is called with False."""
        self._signal[STOP] = stopped

    def call(self, task: Record, prepare: Callable[[], None] = lambda: None) -> bool:
        """Run the kernel, and again with a larger stack as often as it asks. False if it was stopped.

        `prepare` comes before each run, to restore what the last one changed in the task.
        """
        while True:
            prepare()
            self._kernel(self.state.address, task.address)
            if self.state.overran:
                raise InternalError("the kernel claimed more of its stack than it had reckoned with")
            lacking, self._signal[NEEDS_ROOM] = int(self._signal[NEEDS_ROOM]), 0
            if self._signal[STOP] or not lacking:
                return not self._signal[STOP]
            if len(self._stack) == self._most_stack:
                raise BreakdownError(
                    f"this game is too deep to search in {self._most_stack >> 20:,} MiB of working tables "
                    "for each thread; give a larger --memory"
                )
            self._set_stack(2 * len(self._stack) + lacking)

    def _set_stack(self, size: int) -> None:
        self._stack = aligned(min(size, self._most_stack), np.uint8)
        end = self._stack.ctypes.data + len(self._stack)
        self.state.assign(top=self._stack, end=end, limit=end)
