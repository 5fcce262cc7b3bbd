"""Set the kernel up for a game. `worker.py` calls it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from guesstree.compiler.kernel import knots, state
from guesstree.compiler.kernel.bulk import MOST_REPLIES
from guesstree.compiler.kernel.lang.lanes import LANES
from guesstree.compiler.kernel.moves import BUSY_SLOTS
from guesstree.compiler.runners.budget import share_out
from guesstree.compiler.runners.kernel_cache import load_kernel
from guesstree.compiler.runners.memo_memory import Memo
from guesstree.compiler.tables.reply_table import Table, aligned
from guesstree.compiler.tables.symmetries import find_symmetries

BEAMS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256)  # for each step of effort
_TRAITS = 30  # as many as `Search.traits` has bits for
_MODES = {"normal": state.NORMAL, "hard": state.HARD, "strict": state.STRICT}


@dataclass(frozen=True)
class Tuning:
    """Settings that change the time a search takes, and never a proven total."""

    pruning: int = state.ALL_PRUNING
    few_replies: int = 32  # games with up to this many replies count every part's size
    census_share: float = 3  # but not to estimate a part with up to this many members for each reply
    pairwise_limit: int = 32  # the most candidates to compare pair by pair
    narrow_cost: int = 100  # work for each column that a node does before it narrows its view
    shared_size: int = 24  # threads share out the guesses at positions of this size and more
    witness_openers: int = 500  # with this many openers to rule out, look for sets that rule out several
    bulk_size: int = 28  # smaller parts are not scanned in bulk
    least_bulk: int = 64  # fewer parts than this are scanned one by one
    survey_size: int = 256  # the openers in the first survey; fewer than this are taken one by one
    knot_size: int = 40  # the smallest position to settle by knots
    lean_share: float = 0.8  # the undominated guesses get a table of their own if they are at most this share
    cluster_patience: float = 30  # seconds to wait for a worker
    memo_bytes: int = 1 << 30  # unless there is a budget
    stack_bytes: int = 1 << 28  # the most to start with
    least_spare_stack: int = 1 << 24  # a stack may grow by this much, however small the budget


def _whole_view(table: Table, guesses: np.ndarray | None = None) -> state.View:
    """A view of all the answers, with all the guesses, or with some that include any own columns."""
    cells, stride = table.flat, table.stride
    if guesses is not None:
        stride = (len(guesses) // LANES + 1 | 1) * LANES
        cells = aligned(table.answer_count * stride, cells.dtype)
        cells.reshape(-1, stride)[:, : len(guesses)] = table.cells.take(guesses, axis=1)
    ids = np.arange(len(table.words)) if guesses is None else guesses
    width, words = len(ids), (len(ids) + 511) // 512 * 8
    holders, columns = np.zeros((table.answer_features + 1, words), np.int64), np.arange(width)
    for features in np.minimum(table.features[ids], table.answer_features).T:
        np.bitwise_or.at(holders, (features, columns // 64), 1 << columns % 64)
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
        words=words,
    )


def _traits(table: Table) -> np.ndarray:
    features = table.features[: table.answer_count]
    commonest = np.argsort(-np.bincount(features.ravel()), kind="stable")[:_TRAITS]
    bits = np.zeros(table.answer_features, np.int32)
    bits[commonest] = 1 << (_TRAITS - 1 - np.arange(len(commonest)))
    return np.asarray(bits[features].sum(axis=1), np.int32)


def _families(table: Table) -> np.ndarray:
    """A family's id is the place where its words differ, in the row of its first word."""
    letters = table.letters[: table.answer_count].astype(np.int32)
    families, length = np.empty_like(letters), letters.shape[1]
    for place in range(length):
        blanked = (letters * (np.arange(length) != place)).view(f"V{4 * length}").ravel()
        _, first, family = np.unique(blanked, return_index=True, return_inverse=True)
        families[:, place] = first[family] * length + place
    return families


class Engine:
    """What the threads of one search share."""

    def __init__(
        self,
        table: Table,
        memory: int | None,
        tuning: Tuning,
        on_note: Callable[[str], None],
        threads: int = 1,
        time_limit: float | None = None,
    ) -> None:
        table.check_rows_differ()  # The kernel counts on some column to tell any two rows apart.
        self.table, self.tuning = table, tuning
        self.kernel = load_kernel(table.flat, on_note)
        spare = (
            tuning.memo_bytes if memory is None else max(memory - table.flat.nbytes - table.fits.nbytes, 0)
        )
        self.budget = share_out(table, spare, threads, time_limit)
        self.memo = Memo(self.budget.memo)
        self.everyone = np.arange(table.answer_count, dtype=np.int32)
        self.few_replies = table.replies <= tuning.few_replies
        self.most_parts, self.families = table.replies, _families(table)
        # Bulk scans bound the guess that must be played last, and count the parts and not their sizes.
        suits_bulk = table.game.finish == "guess" and not self.few_replies and table.replies <= MOST_REPLIES
        self.in_bulk = suits_bulk and bool(tuning.pruning & state.BULK)
        self.survey_size = tuning.survey_size if self.in_bulk else 0
        # A knot holds in every position only if every guess may always be played.
        all_play = table.game.mode == "normal" and not table.withheld.any()
        self.by_knots = (
            all_play
            and not self.few_replies
            and table.replies <= knots.MOST_REPLIES
            and bool(tuning.pruning & state.KNOTS)
        )
        random = np.random.default_rng(0)

        def keys(count: int) -> np.ndarray:
            return random.integers(-(2**63), 2**63, (count, 2), np.int64)

        self.any_tree_salt, *self.beam_salts = keys(1 + len(BEAMS)).tolist()
        self.lean = _whole_view(table)
        self.shared = {
            "root": self.lean,
            "cell_bytes": table.flat.itemsize,
            "replies": table.replies,
            "final": table.game.finish == "guess",
            "mode": _MODES[table.game.mode],
            "own_columns": table.own_columns,
            "owners": table.owners,
            "by_features": table.by_features,
            "fits": table.fits,
            "features": table.features,
            "values": table.values,
            "feature_count": table.features.shape[1],
            "all_features": table.all_features,
            "answer_features": table.answer_features,
            "traits": _traits(table),
            "bulk_size": tuning.bulk_size,
            "knot_size": tuning.knot_size if self.by_knots else state.INFINITE,
            "in_bulk": self.in_bulk,
            "least_bulk": tuning.least_bulk,
            "reveals": table.reveals,
            "answer_keys": keys(table.answer_count),
            "constraint_keys": keys(max(len(table.words), table.answer_features)),
            "left_keys": keys(table.answer_count + 1),
            "withheld": table.withheld.astype(np.int32),
            "withholds": table.withheld.any(),
            "subsets_cost_less": table.subsets_cost_less,
            "symmetries": find_symmetries(table),
            "families": self.families,
            "length": table.letters.shape[1],
            "memo": self.memo.words,
            "memo_mask": self.memo.mask,
            "busy": aligned(BUSY_SLOTS, np.int64),
            "pruning": tuning.pruning if table.by_features else tuning.pruning & ~state.FAMILY,
            "few_replies": self.few_replies,
            "census_size": int(tuning.census_share * table.replies),
            "pairwise_limit": tuning.pairwise_limit,
            "narrow_cost": tuning.narrow_cost,
        }

    def keep_only(self, kept: np.ndarray) -> None:
        """Search from now on without the guesses that are dominated at the root, if that saves enough."""
        table = self.table
        guesses = np.flatnonzero(np.unpackbits(kept.view(np.uint8), bitorder="little"))
        fits = len(guesses) * table.answer_count * table.flat.itemsize <= self.budget.stack // 4
        if self.lean.is_root and fits and len(guesses) <= self.tuning.lean_share * len(table.words):
            self.lean = _whole_view(table, guesses)

    def exact_size(self, effort: int) -> int:
        """Under a beam, the size up to which positions are still solved exactly. It grows slowly with it."""
        return 4 + (1 if self.few_replies else 2) * effort
