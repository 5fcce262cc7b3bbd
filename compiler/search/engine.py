"""What the coordinator needs of a kernel that finds trees. `engines/` has one for each kind of cost."""

from abc import abstractmethod
from dataclasses import fields
from functools import partial
from typing import Any

import numpy as np

from guesstree.compiler.kernels.total.state import BOUNDS, COST, INFINITE, NO_GUESS, OPENERS, TREE
from guesstree.compiler.runtime.engine import Engine, Recipe
from guesstree.compiler.runtime.settings import Settings
from guesstree.compiler.search.outline import from_outline, outline
from guesstree.compiler.search.pieces import ByGuess, ByPart
from guesstree.compiler.search.plan import Plan
from guesstree.compiler.search.unit import Finding, Outcome, Unit
from guesstree.compiler.tables.asked_replies import Replies, ReplyStore
from guesstree.compiler.tables.reply_table import Table
from guesstree.player import Game
from guesstree.player.rules.listed import Recorded

BEAMS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256)  # for each step of effort
_SMALL_PART = 32  # candidates; such a part is solved sooner than it is sent to a cluster
_SMALL_SHARE = 16  # A part with at most one in so many of the answers is a small share of its opener's work.
_LEAST_SPLIT_DEPTH = 3  # guesses left. `ByPart` needs these to finish a pair, and fewer take only a scan.


class TreeEngine(Engine[Unit, Outcome]):
    """It finds trees of the least *cost*: the total, or under `wins` the weight that is found too late.

    Either is a sum over the parts that a guess makes, which is all that the coordinator relies on.
    """

    lost = Outcome(Finding.INTERRUPTED)
    raises_bound = False  # whether small steps of its cutoff raise the bound of a hard game
    few_replies = False  # if so they do too, but at the cost of the proof, so they are kept for the end
    least_cost = 0  # of any tree, as far as is known without a search
    survey_size = 0  # the openers in the first survey, or 0 if the game does not suit surveys
    threads_join = False  # whether a thread that is idle can help with another's unit, or with its pieces
    ranks_openings = False  # whether it takes units of the kind NEXT_WORDS

    def __init__(self, table: Table, shared: dict[str, Any], settings: Settings, usual_memo: int) -> None:
        table.check_rows_differ()  # The kernels count on some column to tell any two rows apart.
        super().__init__(table.flat, table.depth, shared, settings, usual_memo)
        self.table, self.everyone = table, np.arange(table.answer_count, dtype=np.int32)
        self.weight = int(table.weights.sum())

    @abstractmethod
    def claims(self, cost: int | None, bound: int) -> dict[str, Any]:
        """The fields of a `Progress` for the least cost found, if there is one, and a bound on any."""

    def standing(self, best: Plan | None, bound: int) -> dict[str, Any]:
        counts = {"total": self.table.total_of(best.total), "worst": best.worst} if best else {}
        return counts | self.claims(best.cost if best else None, bound)

    def exact_size(self, effort: int) -> int:
        """Under a beam, the size up to which positions are still solved exactly."""
        return 2

    def suspect_sets(self, cap: int) -> list[np.ndarray]:
        """Some answers that may have no tree within the cap, in which case the whole game has none."""
        return []

    def open_ceilings(self) -> list[Unit]:
        """Let the kernel use ceilings from now on, and return the units that lower them."""
        return []

    def witness_openers(self, cap: int) -> int:
        """With this many openers to rule out, it pays to look for sets that rule out several."""
        return INFINITE

    def is_shareable(self, unit: Unit) -> bool:
        return self.threads_join and unit.is_shareable

    def is_routine(self, unit: Unit) -> bool:
        """A large part is routine only under a cutoff of 1, which asks for no more than a scan."""
        is_part = unit.path and not unit.openers and unit.opener == NO_GUESS
        is_large = len(unit.members) > max(_SMALL_PART, self.answers // _SMALL_SHARE)
        return unit.kind not in (BOUNDS, OPENERS) and not (is_part and is_large and unit.cutoff > 1)

    def is_news(self, unit: Unit, outcome: Outcome) -> bool:
        return unit.opener != NO_GUESS and outcome.cost < unit.cutoff < INFINITE

    def pieces(self, unit: Unit, threads: int) -> ByGuess | ByPart | None:
        """A unit for only some of the answers that fit stays whole, as no path describes its parts."""
        is_position = unit.path or len(unit.members) == self.answers
        is_deep = unit.cap - len(unit.path) >= _LEAST_SPLIT_DEPTH
        if not (self.is_shareable(unit) and unit.kind in (COST, TREE) and is_position and is_deep):
            return None
        if unit.opener != NO_GUESS:
            return ByPart(unit, self.table)
        return ByGuess(unit, 0 if unit.any_tree else self.survey_size, threads)

    def recipe(self) -> Recipe:
        """A user's rule is sent to the workers as its replies, and never as code."""
        table, asked = self.table, None
        if table.asked and table.game.scorer:
            asked = {field.name: getattr(table.asked, field.name) for field in fields(Replies)}
        options = {name: value for name, value in vars(table.game).items() if name != "scorer"}
        return partial(_rebuild, type(self), options, asked, table.openers)

    def pack(self, outcome: Outcome) -> Any:
        return (
            outcome.cost,
            outcome.plan and outline(outcome.plan),
            outcome.seconds,
            outcome.bounds,
            outcome.openers,
        )

    def unpack(self, unit: Unit, packed: Any) -> Outcome:
        cost, steps, seconds, bounds, openers = packed
        plan = from_outline(self.table, unit.members, steps, unit.path) if steps else None
        return Outcome.of(unit, cost, plan, seconds, bounds)._replace(openers=openers)


def _rebuild(
    kind: Any, options: dict[str, Any], asked: dict[str, Any] | None, openers: list[str], settings: Settings
) -> TreeEngine:
    game, store = Game(**options, scorer=Recorded("rule") if asked else None), ReplyStore()
    if asked:
        store.keep(game, Replies(**asked))
    with store.in_use():
        engine: TreeEngine = kind(Table(game, settings.memory, openers), settings)
    # This finds the most parts that a guess can make, which speeds up later scans.
    engine.worker(alone=True).run(Unit(engine.everyone, engine.answers + 1, kind=OPENERS))
    return engine
