"""Set the kernel up for a game, and call it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from guesstree.compiler.kernel.lang.lanes import LANES
from guesstree.compiler.runners.budget import share_out
from guesstree.compiler.runners.kernel_cache import load_kernel
from guesstree.compiler.search.clock import BreakdownError
from guesstree.compiler.settings import Settings
from guesstree.compiler.tables.reply_table import Table, aligned
from guesstree.compiler.wins.kernel import state
from guesstree.compiler.wins.kernel.memo import BUCKET_WORDS

KERNEL = "compiler/wins/kernel"
_MEMO_BYTES = 1 << 28  # unless there is a budget
_STACK_BYTES = 1 << 30  # likewise; it is only a limit
_LEAST_SPARE_STACK = 1 << 24  # a stack may grow by this much, however small the budget
_BEAM_SALT = 0x1E3779B97F4A7C15


@dataclass(frozen=True)
class Tuning:
    """Settings that change the time a search takes, and never a proven result. `Search` says what each is."""

    pruning: int = state.ALL_PRUNING
    survey_size: int = 12
    least_survey: int = 64
    narrow_size: int = 24
    pairwise_limit: int = 64
    few_replies: int = 24
    symmetry: bool = True  # whether to skip openers that are alike
    first_stack: int = 1 << 24


class Position(NamedTuple):
    members: Sequence[int]  # rising
    path: tuple[int, ...] = ()


class Interrupted(Exception):
    """The worker was told to stop, and has no result."""


def _holders(table: Table, words: int) -> np.ndarray:
    holders, guesses = np.zeros((table.answer_features + 1, words), np.int64), np.arange(len(table.words))
    for features in np.minimum(table.features, table.answer_features).T:
        np.bitwise_or.at(holders, (features, guesses // 64), 1 << guesses % 64)
    return holders


def _mode(table: Table) -> int:
    strict = state.STRICT if table.by_features else state.STRICT_BY_TABLE
    return {"normal": state.NORMAL, "hard": state.HARD, "strict": strict}[table.game.mode]


class Engine:
    """What the threads of one search share."""

    def __init__(self, table: Table, settings: Settings, tuning: Tuning) -> None:
        game, rows, width = table.game, table.answer_count, len(table.words)
        self.table, self.tuning = table, tuning
        self.kernel = load_kernel(table.flat, settings.on_note, KERNEL)
        self.final = game.finish == "guess"
        self.may_stick = not table.own_columns and (game.mode != "normal" or bool(table.withheld.any()))
        spare = _STACK_BYTES if settings.memory is None else settings.memory - table.flat.nbytes
        self.budget = share_out(table, spare, settings.threads, settings.time_limit)
        memo_bytes = min(self.budget.memo, _MEMO_BYTES) if settings.memory is None else self.budget.memo
        buckets = 1 << max(memo_bytes // (8 * BUCKET_WORDS), 1).bit_length() - 1
        random, words = np.random.default_rng(0), (width + 511) // 512 * 8

        def keys(count: int) -> np.ndarray:
            return random.integers(-(2**63), 2**63, (count, 2), np.int64)

        root = state.View(
            cells=table.flat,
            stride=table.stride,
            rows=rows,
            is_root=True,
            width=width,
            answer=np.arange(rows, dtype=np.int32),
            guess=np.arange(width, dtype=np.int32),
            replies=np.full(width + LANES, table.replies, np.int32),
        )
        self.shared = {
            "root": root,
            "cell_bytes": table.flat.itemsize,
            "weight": table.weights,
            "even": table.weights[0] == table.weights[-1],
            "final": self.final,
            "mode": _mode(table),
            "own_columns": table.own_columns,
            "owners": table.owners,
            "withheld": table.withheld.astype(np.int32),
            "withholds": table.withheld.any(),
            "may_stick": self.may_stick,
            "features": table.features,
            "values": table.values,
            "feature_count": table.features.shape[1],
            "answer_features": table.answer_features,
            "holders": _holders(table, words),
            "words": words,
            "reveals": table.reveals,
            "fits": table.fits,
            "fits_stride": width,
            "answer_keys": keys(rows),
            "guess_keys": keys(width),
            "split_keys": keys(rows + 1),
            "memo": aligned(buckets * BUCKET_WORDS, np.int64),
            "played": np.zeros(width, np.int32),
            "memo_mask": buckets - 1,
            **{name: value for name, value in vars(tuning).items() if name in state.Search.fields},
        }

    def splits_after(self, guesses: int) -> int:
        """The splits that are left after so many guesses. No tree needs more than there are answers."""
        assert self.table.game.max_guesses
        return min(self.table.game.max_guesses - guesses - self.final, self.table.answer_count)


class Worker:
    """One thread's way into the kernel. Only `stop`, `is_growing` and `nodes` are for other threads."""

    def __init__(self, engine: Engine) -> None:
        self.engine, table = engine, engine.table
        self.is_growing = False  # whether it is turning a result into a tree
        self._signal = aligned(8, np.int64)  # a whole cache line, so that no other thread's data shares it
        self._members = np.empty(table.answer_count, np.int32)
        self._openers = np.empty(len(table.words), np.int32)
        self._bounds = np.empty(len(table.words), np.int64)
        self._task = state.Task(members=self._members, openers=self._openers, bounds=self._bounds)
        self._search = state.Search(
            **engine.shared,
            signal=self._signal,
            tally=np.zeros(table.replies, np.int32),
            lane_tally=aligned((table.replies + 1) * LANES, np.uint16),
            feature_tally=np.zeros(table.all_features, np.int32),
            place=np.zeros(table.answer_count, np.int32),
        )
        self._restricts = table.game.mode != "normal"
        self._most_stack = 2 * table.flat.nbytes + max(engine.budget.stack, _LEAST_SPARE_STACK)
        self._set_stack(engine.tuning.first_stack)

    @property
    def nodes(self) -> int:
        return self._search.nodes

    def stop(self, stopped: bool = True) -> None:
        """Interrupt the work in hand, and refuse more until this is called with False."""
        self._signal[state.STOP] = stopped

    def _set_stack(self, size: int) -> None:
        self._stack = aligned(min(size, self._most_stack), np.uint8)
        self._search.assign(top=self._stack, limit=self._stack.ctypes.data + len(self._stack))

    def _call(self, kind: int, position: Position, splits: int, beam: int = 0, **details: int) -> state.Task:
        """Run the kernel, with a larger stack as often as it asks."""
        task, size = self._task, len(position.members)
        self._members[:size] = position.members
        task.assign(kind=kind, size=size, splits=splits, **details)
        if self._restricts:
            task.assign(path=np.array(position.path, np.int32), path_length=len(position.path))
        self._search.assign(beam=beam, salt=beam * _BEAM_SALT % 2**63)
        while True:
            self.engine.kernel(self._search.address, task.address)
            if self._search.overran:
                raise AssertionError("the kernel claimed more of its stack than it had reckoned with")
            wanted, self._signal[state.NEEDS_ROOM] = int(self._signal[state.NEEDS_ROOM]), 0
            if self._signal[state.STOP]:
                raise Interrupted
            if not wanted:
                return task
            if len(self._stack) == self._most_stack:
                raise BreakdownError(
                    f"this game is too deep to search in {self._most_stack >> 20:,} MiB of working tables "
                    "for each thread; a larger memory budget allows more"
                )
            self._set_stack(2 * len(self._stack) + wanted)

    def loss(self, position: Position, guess: int, cutoff: int, beam: int, capacity: int) -> int:
        """A position's loss, or that of an opener, if it is below the cutoff. Otherwise a lower bound."""
        splits = self.engine.splits_after(len(position.path))
        return self._call(
            state.SOLVE, position, splits, beam, guess=guess, cutoff=cutoff, capacity=capacity
        ).loss

    def renumber(self, root: Position) -> None:
        """Give each column of the table the lowest reply ids, in place. No other thread may be at work."""
        self._call(state.RENUMBER, root, 0)

    def choose(self, position: Position, splits: int, beam: int, hasty: bool) -> int:
        """The guess to play, or NO_GUESS if the position cannot be finished."""
        return self._call(state.CHOOSE, position, splits, beam, hasty=hasty).guess

    def list_openers(self, root: Position) -> tuple[list[int], list[int], int]:
        """The openers, most promising first, a bound on the loss of each, and the capacity of their parts."""
        task = self._call(state.LIST, root, self.engine.splits_after(0))
        count = task.opener_count
        return self._openers[:count].tolist(), self._bounds[:count].tolist(), task.capacity

    def survey(self, root: Position, openers: Sequence[int], cutoff: int) -> list[int]:
        """Bounds on the losses of many openers, with two splits left."""
        self._openers[: len(openers)] = openers
        self._call(state.SURVEY, root, 2, opener_count=len(openers), cutoff=cutoff)
        return list(self._bounds[: len(openers)].tolist())
