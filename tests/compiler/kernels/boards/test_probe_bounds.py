"""The bound by which the exact search for several boards passes over probes."""

import random
from itertools import product

from guesstree.compiler.kernels.boards.state import Search
from guesstree.compiler.runtime.single import Caller
from guesstree.compiler.search.boards.adviser import KERNEL
from guesstree.compiler.search.boards.position import Position, Tuning
from guesstree.compiler.search.boards.replies import Replies
from guesstree.player import Game

GAMES = 60


def test_no_probe_costs_less_than_its_bound():
    """A bound that is too high seldom changes a whole search, which tries the low ones first."""
    words, tight = ["".join(word) for word in product("abcdef", repeat=3)], 0
    for seed in range(GAMES):
        rng = random.Random(seed)
        guesses = rng.sample(words, 24)
        game = Game(tuple(sorted(guesses[:12])), tuple(sorted(guesses)), rng.choice(["matches", "jotto"]))
        groups = [
            ({word: rng.randint(1, 1 + seed % 2 * 5) for word in guesses[start : start + size]}, boards)
            for start, size, boards in [(0, rng.randint(2, 4), 1), (4, 4, rng.randint(1, 2)), (8, 2, 1)]
        ][: rng.randint(2, 3)]
        replies = Replies(game, game.answers)
        worker = Caller(KERNEL, Search(), replies.cells.dtype, 12, None).worker(alone=True)
        bounded, plain = (
            Position(worker, replies, groups, -1, replies.barred(frozenset()), Tuning(uses_bounds=on))
            for on in (1, 0)
        )
        bounded.prepare_exact(10**6), plain.prepare_exact(10**6)
        bounds = bounded.probe_bounds()
        for column in map(replies.column.get, guesses[12:]):
            further = plain.solve(column, 100).cost - 1
            assert bounds[column] <= further + 1e-9
            tight += 0 < further < bounds[column] + 1e-3
    assert tight >= GAMES / 6
