"""Set the kernel for the least total up for a game. `total_worker.py` calls it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from guesstree.compiler.kernels.common.planes import MOST_REPLIES
from guesstree.compiler.kernels.common.symmetry import Symmetries
from guesstree.compiler.kernels.common.thread import BUSY_SLOTS
from guesstree.compiler.kernels.total import knots, state
from guesstree.compiler.lang.lanes import LANES
from guesstree.compiler.runtime.engine import LEAST_SPARE_STACK, USUAL_BYTES
from guesstree.compiler.runtime.memory import GrowingMemo
from guesstree.compiler.runtime.settings import Settings
from guesstree.compiler.search.engine import BEAMS, TreeEngine
from guesstree.compiler.search.engines.total_worker import TotalWorker
from guesstree.compiler.search.unit import Unit
from guesstree.compiler.tables.kernel_fields import feature_holders, game_fields, random_keys
from guesstree.compiler.tables.reply_table import Table, aligned
from guesstree.compiler.tables.symmetries import find_symmetries

_FAMILIES_TRIED = 8


@dataclass(frozen=True)
class Tuning:
    """Settings that change the time a search takes, and never a proven total. `Search` explains most."""

    pruning: int = state.ALL_PRUNING
    few_replies: int = state.FEW_REPLIES
    census_share: float = state.CENSUS_SHARE
    pairwise_limit: int = state.PAIRWISE_LIMIT
    narrow_cost: int = state.NARROW_COST
    shared_size: int = 24  # threads share out the guesses at positions of this size and more
    witness_openers: int = 500  # with this many openers to rule out, look for sets that rule out several
    bulk_size: int = state.BULK_SIZE
    least_bulk: int = state.LEAST_BULK
    survey_size: int = 256  # the openers in the first survey; fewer than this are taken one by one
    knot_size: int = state.KNOT_SIZE
    lean_share: float = 0.8  # the undominated guesses get a table of their own if they are at most this share
    memo_bytes: int = USUAL_BYTES  # unless there is a budget
    stack_bytes: int = 1 << 28  # the most to start with
    least_spare_stack: int = LEAST_SPARE_STACK


def _whole_view(table: Table, guesses: np.ndarray | None = None) -> state.View:
    """A view of all the answers, with all the guesses, or with some that include any own columns."""
    cells, stride = table.flat, table.stride
    if guesses is not None:
        stride = (len(guesses) // LANES + 1 | 1) * LANES
        cells = aligned(table.answer_count * stride, cells.dtype)
        cells.reshape(-1, stride)[:, : len(guesses)] = table.cells.take(guesses, axis=1)
    ids = np.arange(len(table.words)) if guesses is None else guesses
    width, holders = len(ids), feature_holders(table, ids)
    guess_ids = ids.astype(np.int32)
    return state.View(
        cells=cells,
        stride=stride,
        rows=table.answer_count,
        width=width,
        is_root=guesses is None,
        guess=guess_ids,
        answer=guess_ids if table.own_columns else np.arange(table.answer_count, dtype=np.int32),
        most_parts=np.full(width // 64 + 1, table.replies, np.int32),
        holders=holders,
        words=holders.shape[1],
    )


def _families(table: Table) -> np.ndarray:
    """A family's id is the place where its words differ, in the row of its first word."""
    letters = table.letters[: table.answer_count].astype(np.int32)
    families, length = np.empty_like(letters), letters.shape[1]
    for place in range(length):
        blanked = (letters * (np.arange(length) != place)).view(f"V{4 * length}").ravel()
        _, first, family = np.unique(blanked, return_index=True, return_inverse=True)
        families[:, place] = first[family] * length + place
    return families


class TotalEngine(TreeEngine):
    source, memo_type, threads_join = "compiler/kernels/total", GrowingMemo, True
    ranks_openings = True

    def __init__(self, table: Table, settings: Settings) -> None:
        self.tuning = tuning = settings.tuned(Tuning)
        self.few_replies = table.replies <= tuning.few_replies
        self.most_parts, self.families = table.replies, _families(table)
        # Bulk scans bound the guess that must be played last, and count the parts and not their sizes.
        suits_bulk = table.game.finish.plays_secret and not self.few_replies and table.replies <= MOST_REPLIES
        self.in_bulk = suits_bulk and bool(tuning.pruning & state.BULK)
        self.survey_size = tuning.survey_size if self.in_bulk else 0
        # A knot holds in every position only if every guess may always be played.
        all_play = not table.game.mode.restricts and not table.withheld.any()
        self.by_knots = (
            all_play
            and not self.few_replies
            and table.replies <= knots.MOST_REPLIES
            and bool(tuning.pruning & state.KNOTS)
        )
        self.ceilings = np.full((table.replies, state.CEILING_LEVELS), state.NO_CEILING, np.int32)
        self.ceiling_levels = 0
        keys = random_keys()
        self.any_tree_salt, *self.beam_salts = keys(1 + len(BEAMS)).tolist()
        self.lean = _whole_view(table)
        shared = game_fields(table) | {
            "root": self.lean,
            "replies": table.replies,
            "by_features": table.by_features,
            "all_features": table.all_features,
            "bulk_size": tuning.bulk_size,
            "knot_size": tuning.knot_size if self.by_knots else state.INFINITE,
            "in_bulk": self.in_bulk,
            "least_bulk": tuning.least_bulk,
            "answer_keys": keys(table.answer_count),
            "constraint_keys": keys(max(len(table.words), table.answer_features)),
            "left_keys": keys(table.answer_count + 1),
            "subsets_cost_less": table.subsets_cost_less,
            "symmetries": Symmetries(**find_symmetries(table)),
            "families": self.families,
            "length": table.letters.shape[1],
            "ceilings": self.ceilings,
            "busy": aligned(BUSY_SLOTS, np.int64),
            "pruning": tuning.pruning if table.by_features else tuning.pruning & ~state.FAMILY,
            "few_replies": self.few_replies,
            "census_size": int(tuning.census_share * table.replies**2),
            "pairwise_limit": tuning.pairwise_limit,
            "narrow_cost": tuning.narrow_cost,
        }
        super().__init__(table, shared, settings, tuning.memo_bytes)
        self.least_cost = self.weight  # Every answer takes a guess.

    def worker(self, alone: bool) -> TotalWorker:
        return TotalWorker(self, alone)

    def claims(self, cost: int | None, bound: int) -> dict[str, Any]:
        return {"lower_bound": bound}

    def suspect_sets(self, cap: int) -> list[np.ndarray]:
        """The largest families, the largest last. A tree for all the answers serves each family."""
        if not (self.table.subsets_cost_less and self.tuning.pruning & state.FAMILY):
            return []
        largest = np.argsort(np.bincount(self.families.ravel()), kind="stable")[-_FAMILIES_TRIED:]
        families = (np.flatnonzero((self.families == family).any(axis=1)) for family in largest)
        return [members.astype(np.int32) for members in families if max(cap, 2) < len(members) < self.answers]

    def open_ceilings(self) -> list[Unit]:
        if self.few_replies and self.tuning.pruning & state.CEILINGS:
            self.ceiling_levels = state.CEILING_LEVELS
        return [
            Unit(self.everyone, level + self.table.game.finish.plays_secret, opener=reply, kind=state.CEILING)
            for level in range(1, self.ceiling_levels)
            for reply in range(self.table.replies)
        ]

    def witness_openers(self, cap: int) -> int:
        game = self.table.game
        # In strict mode a witness may use many guesses that would be illegal after the opener.
        usable = not game.mode.guesses_must_fit and self.table.subsets_cost_less and cap > 1
        # Where knots settle the openers' parts, that is quicker than to look for a witness.
        by_knots = self.by_knots and cap - game.finish.plays_secret == 3
        return self.tuning.witness_openers if usable and not by_knots else state.INFINITE

    def keep_only(self, kept: np.ndarray) -> None:
        """Search from now on without the guesses that are dominated at the root, if that saves enough."""
        table = self.table
        guesses = np.flatnonzero(np.unpackbits(kept.view(np.uint8), bitorder="little"))
        fits = len(guesses) * table.answer_count * table.flat.itemsize <= self.budget.stack // 4
        if self.lean.is_root and fits and len(guesses) <= self.tuning.lean_share * len(table.words):
            self.lean = _whole_view(table, guesses)

    def exact_size(self, effort: int) -> int:
        return 4 + (1 if self.few_replies else 2) * effort
