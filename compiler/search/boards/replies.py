"""The reply table of several boards, which serves every position whose candidates it holds."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from guesstree.compiler.kernels.boards.state import BARRED
from guesstree.compiler.lang.lanes import LANES
from guesstree.compiler.tables.reply_table import Table, aligned
from guesstree.player import Game


def padded(columns: int) -> int:
    return -(-columns // LANES) * LANES


class Replies:
    """Its columns are the game's guesses in their own order, so no advice depends on which rows it has."""

    def __init__(self, game: Game, candidates: Collection[str]) -> None:
        self.game = game
        plain = replace(game, answers=tuple(sorted(candidates)), weights=None, suggest=None, avoid=())
        table = Table(plain)
        self.row = {words[0]: row for row, words in enumerate(table.classes)}
        self.column = {word: column for column, word in enumerate(game.guesses)}
        self.count = table.replies
        order = np.zeros(padded(len(game.guesses)), np.intp)
        order[[self.column[word] for word in table.words]] = range(len(table.words))
        self.cells = aligned(len(self.row) * len(order), table.cells.dtype).reshape(-1, len(order))
        for source, target in zip(table.cells, self.cells, strict=True):
            source.take(order, out=target, mode="clip")
        self._barred: tuple[frozenset[str], np.ndarray] | None = None

    def covers(self, game: Game, candidates: Collection[str]) -> bool:
        return (game is self.game or game == self.game) and all(word in self.row for word in candidates)

    def barred(self, withheld: frozenset[str]) -> np.ndarray:
        """BARRED for each column that is withheld or only padding, and 0 for the others."""
        known = self._barred
        if known is None or known[0] is not withheld:
            marks = np.zeros(self.cells.shape[1], np.int32)
            marks[len(self.column) :] = BARRED
            marks[[self.column[word] for word in withheld if word in self.column]] = BARRED
            known = self._barred = withheld, marks
        return known[1]
