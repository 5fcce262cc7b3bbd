"""The kernel for keys, set up for a table."""

import time
from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from guesstree.compiler.kernels.keys import state
from guesstree.compiler.kernels.total.state import COST, INFINITE, NO_GUESS, OPENERS, QUICK_TREE
from guesstree.compiler.runtime.clock import BreakdownError
from guesstree.compiler.runtime.engine import LEAST_SPARE_STACK, Recipe, Worker
from guesstree.compiler.runtime.memory import GrowingMemo
from guesstree.compiler.runtime.settings import Settings
from guesstree.compiler.search.engine import BEAMS, TreeEngine
from guesstree.compiler.search.key_trees import key_plan
from guesstree.compiler.search.plan import EXHAUSTIVE, Step
from guesstree.compiler.search.unit import Finding, Openers, Outcome, Unit
from guesstree.compiler.tables.key_table import MOST_STEPS, KeyTable
from guesstree.player import Game, InputError
from guesstree.player.errors import InternalError
from guesstree.player.rules.typed import listing

KERNEL = "compiler/kernels/keys"


@dataclass(frozen=True)
class Tuning:
    """None of this changes a proven result. Tests vary it."""

    pruning: int = state.ALL_PRUNING
    first_stack: int = 1 << 20
    memo_bytes: int = 1 << 30  # unless there is a budget


def table_fields(table: KeyTable) -> dict[str, Any]:
    """The fields of a `Search` that hold the table."""
    return {
        "rows": len(table.weights),
        "questions": len(table.words),
        "cells": table.flat,
        "lists": table.lists,
        "replies": table.replies,
        "name": table.names,
        "weight": table.weights,
        "cost": table.costs,
        "withheld": table.withheld.astype(np.int32),
        "is_rounded": table.is_rounded,
    }


def _too_large(table: KeyTable) -> str:
    """The refusal of a key. It names the columns whose cells fit the most replies, which make it grow."""
    spare = Counter[str]()
    for question, cells in zip(table.words, table.cells.T, strict=True):
        spare[question] = int(table.lists[-1 - cells[cells < 0]].sum() - (cells < 0).sum())
    worst = listing([question for question, count in spare.most_common(3) if count])
    return (
        f"the key would have more than {MOST_STEPS:,} steps, as too many cells fit several replies, "
        f"most of all under {worst}; fill them in, leave those columns out with --ignore, "
        "or give --blank none if a blank or NA means none"
    )


class KeyTask:
    """A task of the kernel, with room for the steps that it writes."""

    def __init__(self, table: KeyTable) -> None:
        self._table = table
        self._steps = np.empty((MOST_STEPS, 3), np.int32)
        self.record = state.Task(steps=self._steps, most_steps=MOST_STEPS)

    def steps(self, error: type[Exception] = InputError) -> list[Step]:
        """The steps that the kernel wrote. Raises the given `error` if there were too many."""
        if self.record.step_count > MOST_STEPS:
            raise error(_too_large(self._table))
        return list(map(tuple, self._steps[: self.record.step_count].tolist()))


class KeysEngine(TreeEngine):
    source, memo_type = KERNEL, GrowingMemo
    raises_bound = True

    def __init__(self, table: KeyTable, settings: Settings) -> None:
        self.keys, self.tuning = table, settings.tuned(Tuning)
        own = {"pruning": self.tuning.pruning, "crowd": np.zeros(len(table.weights), np.int32)}
        super().__init__(table, table_fields(table) | own, settings, self.tuning.memo_bytes)
        self.worker(alone=True).call(state.Task(kind=state.CROWDS))

    def worker(self, alone: bool) -> "KeysWorker":
        return KeysWorker(self)

    def claims(self, cost: int | None, bound: int) -> dict[str, Any]:
        return {"lower_bound": self.keys.least_total(bound)}

    def exact_size(self, effort: int) -> int:
        return 2 + 2 * effort

    def recipe(self) -> Recipe:
        return partial(_rebuild, self.table.game, self.table.opening)


def _rebuild(game: Game, opening: tuple[int, ...], settings: Settings) -> KeysEngine:
    table = KeyTable(game, settings.memory)
    table.opening = opening
    return KeysEngine(table, settings)


class KeysWorker(Worker[Unit, Outcome]):
    def __init__(self, engine: KeysEngine) -> None:
        self._engine, self._table, self._task = engine, engine.keys, KeyTask(engine.keys)
        most_stack = max(engine.budget.stack, LEAST_SPARE_STACK)
        super().__init__(engine, state.Search(), engine.tuning.first_stack, most_stack)

    def _ask(self, unit: Unit, kind: int, **details: Any) -> bool:
        forced = self._table.opening or (() if unit.opener == NO_GUESS else (unit.opener,))
        forced = () if kind == state.OPENERS else forced
        self.state.assign(cap=unit.cap, forced=np.array(forced, np.int32), forced_count=len(forced))
        self.state.assign(is_free=unit.any_tree, beam=0)
        if unit.effort != EXHAUSTIVE:
            self.state.assign(beam=BEAMS[unit.effort], exact_size=self._engine.exact_size(unit.effort))
        task, path = self._task.record, np.array(unit.path, np.int32)
        task.assign(members=np.sort(unit.members), size=len(unit.members), path=path, path_length=len(path))
        task.assign(kind=kind, cutoff=min(unit.cutoff, INFINITE), **details)
        return self.call(task)

    def run(self, unit: Unit) -> Outcome:
        if unit.kind == OPENERS:
            return self._list_openers(unit)
        start, task, plan = time.perf_counter(), self._task.record, None
        is_greedy = unit.kind == QUICK_TREE or unit.effort == 0
        if unit.kind == QUICK_TREE:
            unit = replace(unit, cap=self._table.depth)
        kind = state.COST if unit.kind == COST else state.TREE
        if not self._ask(unit, state.GREEDY if is_greedy else kind):
            return self._engine.lost
        steps = self._task.steps(InputError if is_greedy else BreakdownError)
        if steps and task.cost < unit.cutoff:
            plan = key_plan(self._table, unit.members, steps, unit.path)
        counted = plan.cost if plan and not unit.any_tree else task.cost
        if counted != task.cost or (unit.effort == EXHAUSTIVE and task.cost != task.lower_bound):
            raise InternalError(f"the tree costs {counted}, which contradicts the search")
        return Outcome.of(unit, task.cost, plan, time.perf_counter() - start)

    def _list_openers(self, unit: Unit) -> Outcome:
        """A question that is withheld, or tells nothing, is no choice. It may still be forced."""
        values = np.full((len(self._table.words), 2), (0, -1), np.int64)
        if not self._ask(unit, state.OPENERS, values=values):
            return self._engine.lost
        ranked = sorted((rank, question, bound) for question, (bound, rank) in enumerate(values.tolist()))
        is_telling = not self._table.withheld[list(self._table.opening)].any()
        every = {
            question: bound * is_telling for _, question, bound in ranked if bound * is_telling < INFINITE
        }
        choices = {question: bound for rank, question, bound in ranked if rank >= 0 and bound < INFINITE}
        return Outcome(Finding.EXACT, openers=Openers(choices, every, {}, self._task.record.least_worst))
