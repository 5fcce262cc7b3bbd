"""The rows, columns and cells for a table of questions or a user's rule, of which nothing is assumed."""

from collections.abc import Iterable

import numpy as np

from guesstree.compiler.tables.asked_replies import OnCount, replies_of
from guesstree.compiler.tables.classes import group_answers
from guesstree.compiler.tables.limits import check_memory, check_strict_memory
from guesstree.player import Game
from guesstree.player.rules.game import withheld

NO_REPLY = 0xFFFF  # in `fits`: one that no answer gives
_WORKING_CELLS = 1 << 20


def renumber(rows: np.ndarray) -> None:
    """Replace each value by its place among the different values of its row."""
    step = max(_WORKING_CELLS // rows.shape[1], 1)
    for start in range(0, len(rows), step):
        some = rows[start : start + step]
        order = some.argsort(axis=1, kind="stable")
        rising, places = np.take_along_axis(some, order, axis=1), np.zeros_like(some)
        np.cumsum(rising[:, 1:] != rising[:, :-1], axis=1, out=places[:, 1:])
        np.put_along_axis(some, order, places, axis=1)


class Source:
    """Each guess numbers its own replies, so questions with any text for answers still have few reply ids.

    In strict mode `fits[g, w]` is the id that guess g would get with guess w as the secret. So w stays legal
    after g if that is the candidates' cell.
    """

    reveals = False
    answer_features = all_features = 0

    def __init__(self, game: Game, openers: Iterable[str], memory: int | None, on_count: OnCount) -> None:
        unplayable = withheld(game).difference(game.answers, openers)
        playable = [word for word in game.guesses if word not in unplayable]
        self._is_strict, wins = game.mode.guesses_must_fit, game.finish.plays_secret
        check_memory(len(game.answers), len(playable), memory)  # before the slow part
        if self._is_strict:
            check_strict_memory(len(playable), memory)
        # A guess that may not be played still has a say in which answers are alike.
        guesses = playable if wins else game.guesses
        self.asked = replies_of(game, guesses, playable if self._is_strict else game.answers, on_count)
        names = game.answers if wins else map(np.ndarray.tobytes, self.asked.among(guesses, game.answers).T)
        classes, weights = group_answers(game, names)
        order = np.argsort(-weights, kind="stable")
        self.classes, self.weights = [classes[row] for row in order.tolist()], weights[order]
        self._firsts = firsts = [words[0] for words in self.classes]
        self.words = firsts + sorted(set(playable).difference(firsts)) if wins else playable
        self.letters = self.features = self.values = np.zeros((len(self.words), 0), np.int32)
        self.fits: np.ndarray = np.zeros((0, 0), np.uint16)
        self._by_guess = self.asked.among(self.words, firsts)
        renumber(self._by_guess)
        self.replies = int(self._by_guess.max(initial=0)) + 1

    def name(self, word: str) -> str:
        """Every word has a column to itself."""
        return word

    def fill(self, cells: np.ndarray) -> None:
        cells[:] = self._by_guess.T
        if self._is_strict:
            self._fill_fits()
        del self._by_guess

    def _fill_fits(self) -> None:
        ids, place = self.asked.among(self.words, self.words), {w: i for i, w in enumerate(self.words)}
        answers = np.array([place[word] for word in self._firsts])
        self.fits, cell_of = np.empty(ids.shape, np.uint16), np.full(len(self.asked.texts), NO_REPLY)
        for replies, cells, fits in zip(ids, self._by_guess, self.fits, strict=True):
            cell_of[replies[answers]] = cells
            fits[:] = cell_of[replies]
            cell_of[replies[answers]] = NO_REPLY
