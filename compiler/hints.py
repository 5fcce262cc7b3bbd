"""The best guesses by two measures that look one step ahead. They prove nothing, and ignore weights."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from guesstree.compiler.runners.engine import Engine, Tuning, Worker
from guesstree.compiler.settings import ignore
from guesstree.compiler.tables.reply_table import Table
from guesstree.player import Game


@dataclass(frozen=True)
class Hint:
    word: str
    expected: float  # candidates left: the sum of squared part sizes, over their number
    largest: int  # part
    is_candidate: bool


@dataclass(frozen=True)
class Hints:
    by_expected: list[Hint]
    by_largest: list[Hint]


class Hinter:
    """Hints for any position of one game."""

    def __init__(self, game: Game, on_note: Callable[[str], None] | None = None) -> None:
        self._table = Table(game)
        self._worker = Worker(Engine(self._table, None, Tuning(memo_bytes=0), on_note or ignore), alone=True)
        self._lock = threading.Lock()

    def hints(self, candidates: Iterable[str], legal: Iterable[str] | None = None, count: int = 3) -> Hints:
        """Ties go to the other measure, then to candidates, then to the first in the alphabet."""
        table, possible = self._table, set(candidates)
        words = table.game.guesses if legal is None else sorted(legal)
        # Under `identify`, anagrams are one guess, and only the first is offered.
        words = sorted({table.guess_id(word): word for word in reversed(words)}.values())
        if not possible:
            return Hints([], [])
        with self._lock:
            measures = self._worker.measure_parts(np.array([*map(table.guess_id, possible)], np.int32))
        squares, largest = measures[[*map(table.guess_id, words)]].T
        cannot_win = np.array([word not in possible for word in words])

        def best(*keys: np.ndarray) -> list[Hint]:
            return [
                Hint(words[i], int(squares[i]) / len(possible), int(largest[i]), words[i] in possible)
                for i in np.lexsort((cannot_win, *keys[::-1]))[:count].tolist()
            ]

        return Hints(best(squares, largest), best(largest, squares))
