"""Several boards: the advice against a greedy rule, on the same seeded secrets.

Run alone, as `python -m benchmarks.boards`, it takes the boards, the games, the time limit and an opener.
"""

import argparse
import time
from collections.abc import Sequence
from functools import lru_cache
from statistics import mean, stdev

import numpy as np

from benchmarks.inputs import Inputs
from benchmarks.measuring import heading, row
from guesstree.companion import Boards, BoardsHost, Solver
from guesstree.compiler.search.boards.adviser import Verdict
from guesstree.compiler.search.boards.position import Groups
from guesstree.compiler.tables.reply_table import Table
from guesstree.player import Game, load_tree

GAMES = 2000
TIME_LIMIT = 0.1
COLUMNS = "boards", "games", "greedy", "lost", "advice", "lost", "saved", "proven moves", "slowest move (s)"


class Greedy:
    """A board's last candidate if there is one, else the guess of the most entropy summed over the boards.

    Of equal guesses it takes the likeliest to win.
    """

    def __init__(self, game: Game) -> None:
        self._table = Table(game)
        self._entropy = lru_cache(2000)(self._measure)

    def guesses_taken(self, opener: str, secrets: Sequence[str]) -> int:
        table = self._table
        boards = {table.guess_id(secret): np.arange(table.answer_count) for secret in secrets}
        guess, taken = table.guess_id(opener), 1
        while boards := {
            secret: rows[table.cells[rows, guess] == table.cells[secret, guess]]
            for secret, rows in boards.items()
            if secret != guess
        }:
            guess, taken = self._choose(list(boards.values())), taken + 1
        return taken

    def _choose(self, boards: list[np.ndarray]) -> int:
        if last := [rows for rows in boards if len(rows) == 1]:
            return int(last[0][0])
        merit = np.sum([self._entropy(tuple(rows.tolist())) for rows in boards], axis=0)
        for rows in boards:
            merit[rows] += 1e-7 / len(rows)
        return int(merit.argmax())

    def _measure(self, rows: tuple[int, ...]) -> np.ndarray:
        """Each guess's entropy, less a constant."""
        cells = self._table.cells[list(rows)]
        logs = np.log2(np.arange(len(rows) + 1).clip(1))
        sizes = ((cells == own).sum(axis=0, dtype=np.uint16) for own in cells)
        return np.asarray(-sum(logs.take(size) for size in sizes) / len(rows))


class _Remembering(Solver):
    """Advice depends only on the position and the work, so a position is searched once."""

    def __init__(self) -> None:
        super().__init__()
        self._known: dict[object, Verdict] = {}
        self.seconds: list[float] = []

    def boards(
        self, game: Game, groups: Groups, left: int, withheld: frozenset[str], time_limit: float
    ) -> Verdict:
        key = left, *((boards, *weights) for weights, boards in groups)
        if key not in self._known:
            start = time.process_time()
            self._known[key] = super().boards(game, groups, left, withheld, time_limit)
            self.seconds.append(time.process_time() - start)
        return self._known[key]


def _follow_advice(
    game: Boards, host: BoardsHost, first: str | None, time_limit: float, proofs: list[bool]
) -> int:
    """Add to `proofs` whether each searched guess was proven. A word that is sure to win needs no search."""
    if first:
        game.play(first, host.replies(first, game))
    while not game.over:
        if not (advice := game.known_advice()):
            advice = game.advice(time_limit)
            assert advice
            proofs.append(advice.proven)
        game.play(advice.guess, host.replies(advice.guess, game))
    return len(game.history)


def _with_error(values: Sequence[int]) -> str:
    return f"{mean(values):.3f} ± {stdev(values) / len(values) ** 0.5:.3f}"


def compare(
    counts: Sequence[int], games: int, time_limit: float, seed: int, first: str | None = None
) -> None:
    """Both open with the tree's word, unless the advice has a `first`. What is saved is paired by game."""
    tree = load_tree("wordle")
    greedy = Greedy(tree.game)
    heading(*COLUMNS)
    for count in counts:
        solver, proofs = _Remembering(), list[bool]()
        start = Boards(tree, count, solver=solver)
        hosts = [BoardsHost(start, seed=f"{seed} {count} {number}") for number in range(games)]
        theirs = [greedy.guesses_taken(tree.nodes[0]["guess"], host.secrets) for host in hosts]
        ours = [_follow_advice(start.fork(), host, first, time_limit, proofs) for host in hosts]
        cells = [
            cell
            for taken in (theirs, ours)
            for cell in (_with_error(taken), sum(each > start.max_guesses for each in taken))
        ]
        saved = _with_error([a - b for a, b in zip(theirs, ours, strict=True)])
        row(count, games, *cells, saved, f"{mean(proofs):.0%}", max(solver.seconds))


def boards(inputs: Inputs) -> None:
    """Play 2, 4 and 8 boards of `wordle` by the advice, and by a greedy rule."""
    compare((2, 4, 8), GAMES, TIME_LIMIT, inputs.seed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.boards", description=__doc__)
    parser.add_argument("boards", nargs="*", type=int, default=[2, 4, 8])
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--time-limit", type=float, default=TIME_LIMIT)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--first", metavar="WORD", help="the opener of the advice; greedy keeps the tree's")
    given = parser.parse_args()
    compare(given.boards, given.games, given.time_limit, given.seed, given.first)
