"""How each guess splits some candidates. This looks one step ahead, ignores weights, and proves nothing."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from guesstree.compiler.runtime.settings import Settings, ignore
from guesstree.compiler.search.engines.total import TotalEngine, Tuning
from guesstree.compiler.tables.reply_table import Table
from guesstree.player import Game


class Measure(NamedTuple):
    word: str
    squares: int
    """The sum of the squared sizes of the parts."""
    largest: int


def _scoring(game: Game) -> tuple[object, ...]:
    """All that a reply depends on besides the two words."""
    return game.feedback, game.scorer, game.table, game.finish, game.letters, game.digraphs


class Measurer:
    """Measures for any position of one game. Threads may share it."""

    def __init__(self, game: Game, on_note: Callable[[str], None] | None = None) -> None:
        # The mode has no bearing on a measure, and strict mode would ask a user's rule for many more replies.
        self.game, self._table = game, Table(replace(game, mode="normal"), openers=game.guesses)
        settings = Settings(jobs=1, on_note=on_note or ignore, tuning=Tuning(memo_bytes=0))
        self._worker = TotalEngine(self._table, settings).worker(alone=True)
        self._lock = threading.Lock()

    def covers(self, position: Game) -> bool:
        """Whether the table holds every reply of the position."""
        return (
            _scoring(self.game) == _scoring(position)
            and set(self.game.answers).issuperset(position.answers)
            and set(self.game.guesses).issuperset(position.guesses)
        )

    def measure(self, candidates: Iterable[str], guesses: Iterable[str]) -> list[Measure]:
        """In Jotto under `identify`, anagrams are one guess, and only the alphabet's first is measured."""
        guess_id, answer_id = self._table.guess_id, self._table.answer_id
        words = {guess_id(word): word for word in sorted(guesses, reverse=True)}
        with self._lock:
            measures = self._worker.measure_parts(np.array([*map(answer_id, candidates)], np.int32))
        return list(map(Measure, words.values(), *measures[list(words)].T.tolist()))
