"""A game as numbers: ids for its words, and the table of every guess's reply to every answer."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
import numpy.typing as npt

from guesstree.compiler.kernel.lang.lanes import LANES
from guesstree.compiler.machine import usable_memory
from guesstree.compiler.tables.features import FEATURE_RULES, Spelling
from guesstree.player import Game, InputError
from guesstree.player.rules.game import withheld
from guesstree.player.rules.modes import MODES

MAX_ANSWERS = 63_245  # each is a guess too, so more would pass MAX_CELLS; the kernel counts them in 16 bits
MAX_GUESSES = 1_000_000
MAX_CELLS = 4_000_000_000

_WORKING_CELLS = 1 << 25


def aligned(count: int, dtype: npt.DTypeLike) -> np.ndarray:
    """Zeros that start on a cache line. The system provides the memory only as it is used."""
    size = count * np.dtype(dtype).itemsize
    raw = np.zeros(size + 64, np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + size].view(dtype)


def _check_size(game: Game) -> None:
    answers, guesses = len(game.answers), len(game.guesses)
    if answers > MAX_ANSWERS or guesses > MAX_GUESSES or answers * guesses > MAX_CELLS:
        fitting = min(MAX_ANSWERS, MAX_CELLS // min(guesses, MAX_GUESSES))
        raise InputError(
            f"{answers:,} answers by {guesses:,} guesses is too large: the limits are {MAX_ANSWERS:,} "
            f"answers, {MAX_GUESSES:,} guesses and {MAX_CELLS:,} for their product; "
            f"{fitting:,} answers by {min(guesses, MAX_GUESSES):,} guesses would fit"
        )


def _check_memory(answers: int, row_bytes: int, budget: int | None) -> None:
    for limit, name in (
        (budget, "the memory budget"),
        (usable_memory(), "the memory that this process may use"),
    ):
        if limit is not None and answers * row_bytes > limit:
            raise InputError(
                f"{name} is too small: the reply table alone takes {answers * row_bytes / 2**20:,.1f} MiB; "
                f"with these guesses {limit // row_bytes:,} answers would fit"
            )


class Table:
    """Guesses are numbered by falling weight, so the answers come first, and then by promise.

    Under `identify`, words that no guess can tell apart are one answer, or one guess, named by the first.
    A withheld word that is no answer could never be played, so it is left out, unless it is in `openers`.
    """

    def __init__(self, game: Game, memory: int | None = None, openers: Iterable[str] = ()) -> None:
        _check_size(game)
        self.game, self.rule = game, FEATURE_RULES[game.feedback]
        self._merges = game.finish == "identify" and not game.rule.sees_order
        classes: dict[str, list[str]] = {}
        for word in game.answers:
            classes.setdefault(self._class_name(word), []).append(word)
        weight = dict(zip(game.answers, game.weights or [1] * len(game.answers), strict=True))
        self.classes = sorted(classes.values())
        self.weights = np.array([sum(map(weight.__getitem__, words)) for words in self.classes], np.int64)
        self.answer_count = len(self.classes)
        barred = withheld(game)
        free = {self._class_name(word): word for word in reversed(game.guesses) if word not in barred}
        others = {self._class_name(word): word for word in openers} | free
        rest = sorted(word for name, word in others.items() if name not in classes)
        firsts = [words[0] for words in self.classes]
        self._number([free.get(self._class_name(w), w) if w in barred else w for w in firsts] + rest)
        self.withheld = np.array([word in barred for word in self.words])
        self._fill(memory)

    @cached_property
    def subsets_cost_less(self) -> bool:
        """Whether a tree for some candidates is sure to serve each subset of them, at no greater cost.

        That can fail only where the tree plays a withheld candidate that the subset lacks. In normal mode it
        does so among answers that no other guess tells apart. If those are at most three, the subset has at
        most two of them, and naming one and then the other is as quick as anything.
        """
        rows = np.flatnonzero(self.withheld[: self.answer_count])
        if not len(rows) or MODES[self.game.mode].restricts:
            return not len(rows)
        free = ~self.withheld
        # Rows with equal hashes are taken to be equal, which can only make the answer false.
        return max(Counter(hash(self.cells[row, free].tobytes()) for row in rows).values()) <= 3

    def _class_name(self, word: str) -> str:
        return "".join(sorted(word)) if self._merges else word

    def guess_id(self, word: str) -> int:
        """The id of a word of the guess list."""
        return self._ids[self._class_name(word)]

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {self._class_name(word): guess for guess, word in enumerate(self.words)}

    def _number(self, words: list[str]) -> None:
        """Number the features, those of the answers first, and put the most even splitters early."""
        spelling, answers = Spelling(words), self.answer_count
        features, values = self.rule.describe(spelling)
        holders = np.bincount(features[:answers].ravel(), minlength=features.max() + 1)
        promise = (holders * (answers - holders))[features].sum(axis=1)
        order = np.lexsort((-promise, -np.pad(self.weights, (0, len(words) - answers))))
        self.classes, self.weights = (
            [self.classes[i] for i in order[:answers].tolist()],
            self.weights[order[:answers]],
        )
        renumbered = np.argsort(np.argsort(holders == 0, kind="stable"))
        self.words = [words[i] for i in order.tolist()]
        self.letters = spelling.letters[order]
        self.features = renumbered[features[order]].astype(np.int32)
        self.values = values[order].astype(np.int32)
        self.answer_features, self.all_features = int(np.count_nonzero(holders)), len(holders)

    def _fill(self, memory: int | None) -> None:
        answers, width = self.answer_count, len(self.words)
        codes = self.rule.codes(self.game.length)
        per_guess = len(codes) > 65_535 or len(codes) > 256 >= answers
        self.replies = answers if per_guess else len(codes)
        own_win = self.game.finish == "guess" and not self.game.rule.sees_order
        self.stride = (width // LANES + 1 | 1) * LANES
        cell = np.dtype(np.uint8 if self.replies <= 256 else np.uint16)
        _check_memory(answers, self.stride * cell.itemsize, memory)
        self.flat = aligned(answers * self.stride, cell)
        self.cells = self.flat.reshape(answers, self.stride)[:, :width]

        step = max(_WORKING_CELLS // max(self.answer_features, answers * per_guess), 1)
        for start in range(0, width, step):
            columns = slice(start, start + step)
            if per_guess:
                self._fill_per_guess(columns, codes)
            else:
                self._fill_codes(columns, codes, self.cells[:, columns])
        if own_win:
            np.fill_diagonal(self.cells, self.replies)
            self.replies += 1

    def _fill_codes(self, columns: slice, codes: Sequence[int], out: np.ndarray) -> None:
        """Write the place in `codes` of each answer's reply to some of the guesses."""
        features = np.minimum(self.features[columns], self.answer_features)
        added = np.zeros((self.answer_features + 1, len(features)), np.min_scalar_type(codes[-1]))
        added[features, np.arange(len(features))[:, None]] = self.values[columns]
        places = None if isinstance(codes, range) else np.searchsorted(codes, range(codes[-1] + 1))
        for answer, row in enumerate(out):
            sums = added[self.features[answer]].sum(axis=0, dtype=added.dtype)
            row[:] = sums if places is None else places[sums]

    def _fill_per_guess(self, columns: slice, codes: Sequence[int]) -> None:
        """With more codes than a cell holds, a reply's id is that of an answer that gives it."""
        target = self.cells[:, columns]
        wide = np.empty(target.shape, np.int32)
        self._fill_codes(columns, codes, wide)
        giver, answers = np.empty(len(codes), target.dtype), np.arange(self.answer_count)
        by_guess = np.ascontiguousarray(wide.T)
        for replies in by_guess:
            giver[replies] = answers
            replies[:] = giver[replies]
        target[:] = by_guess.T
