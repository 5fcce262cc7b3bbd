"""A key as numbers, in the form that `kernels/keys/state.py` describes."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from guesstree.compiler.tables.limits import check_memory, check_size
from guesstree.compiler.tables.reply_table import Table
from guesstree.player import Game
from guesstree.player.rules.game import withheld
from guesstree.player.rules.table import as_fraction
from guesstree.player.tree.model import as_total
from guesstree.player.tree.opening import is_identified

MOST_COST = 1 << 59  # The whole weight times the sum of the costs stays within this.
MOST_STEPS = 250_000  # in a tree


class KeyTable(Table):
    """A row for each kind of answer, in the order of the names, and a column for each question.

    A row may be in several parts of a position, so a part's *mark* is its reply, and not one of its rows.
    """

    def __init__(self, game: Game, memory: int | None = None, openers: Iterable[str] = ()) -> None:
        check_size(game)
        table = game.table
        assert table
        weighed, self.words = table.weighed(game.weight_by_answer(), ()), list(game.guesses)
        check_memory(len(weighed), 4 * len(self.words), memory)
        self.game, self.openers, self.asked = game, list(openers), None
        self.by_features = self.own_columns = False
        self.classes = [[row.name] for row, _ in weighed]
        kinds = [len(table.kinds[name]) for name in game.answers]
        self.names = np.repeat(np.arange(len(kinds), dtype=np.int32), kinds)
        self.answer_count = 1 if is_identified(game, game.answers, ()) else len(weighed)
        self.depth, barred = len(weighed) + len(self.words), withheld(game)
        self.withheld = np.array([word in barred for word in self.words], bool)
        self.letters = np.zeros((len(self.words), 0), np.int32)
        columns = list(map(table.column, self.words))
        self._number_cells([[row.cells[at] for row, _ in weighed] for at in columns])

        costs, unit = table.whole_costs()
        self.costs = np.array([costs[at] for at in columns], np.int64)
        least_parts = (weight / math.prod(len(row.cells[at]) for at in columns) for row, weight in weighed)
        exact = math.lcm(*(part.denominator for part in least_parts))
        most = as_fraction(MOST_COST) / sum(weight for _, weight in weighed) / max(int(self.costs.sum()), 1)
        self.is_rounded, scale = exact > most, min(as_fraction(exact), most)
        self.weights = np.array([math.ceil(weight * scale) for _, weight in weighed], np.int64)
        self.unit = unit / scale
        """What a cost of 1 in the search is in the table's own costs and weights."""

    def _number_cells(self, columns: Sequence[Sequence[tuple[str, ...]]]) -> None:
        self.flat = np.empty(len(columns) * len(columns[0]), np.int32)
        self.cells = self.flat.reshape(len(columns), -1).T
        self.texts: list[list[str]] = []
        """For each question, its replies in the order of their numbers."""
        lists = [0]
        for question, cells in enumerate(columns):
            self.texts.append(texts := sorted(set().union(*(distinct := dict.fromkeys(cells, 0)))))
            number = {text: at for at, text in enumerate(texts)}
            for cell in distinct:
                distinct[cell] = number[cell[0]] if len(cell) == 1 else -1 - len(lists)
                lists += [len(cell), *map(number.__getitem__, cell)] if len(cell) > 1 else []
            self.cells[:, question] = [distinct[cell] for cell in cells]
        self.lists, self.replies = np.array(lists, np.int32), max(map(len, self.texts))

    def replies_in(self, cell: int) -> list[int]:
        return [cell] if cell >= 0 else self.lists[-cell : self.lists[-1 - cell] - cell].tolist()

    def guess_id(self, word: str) -> int:
        return self.words.index(word)

    def answer_id(self, word: str) -> int:
        return int(word)

    def answer_word(self, row: int) -> str:
        return str(row)

    def part_of(self, mark: int, guesses: Sequence[int]) -> tuple[int, ...]:
        return (mark,)

    def total_of(self, cost: int) -> float:
        return as_total(cost * self.unit)

    def cost_of(self, total: float) -> int:
        return math.ceil(as_fraction(total) / self.unit)

    def least_total(self, bound: int) -> float:
        """The search's bound, as one that holds for the true weights."""
        return self.total_of(max(bound - self.rounding, 0))

    @cached_property
    def rounding(self) -> int:
        """The most that rounded weights can add to the cost of any tree that can be written.

        A row's weight is too high by less than 1 at each step that it reaches. It reaches a question no more
        often than it has ways to reply to them all.
        """
        if not self.is_rounded:
            return 0
        sizes = np.where(self.cells < 0, self.lists[np.maximum(-1 - self.cells, 0)], 1)
        every, dearest = int(self.costs.sum()), int(self.costs.max())
        return sum(min(every * math.prod(row), dearest * MOST_STEPS) for row in sizes.tolist())

    def content(self) -> list[np.ndarray]:
        return [self.flat, self.lists, self.costs, self.weights]

    def check_rows_differ(self) -> None:
        """The kernel for keys allows rows that no question tells apart, so there is nothing to check."""
