"""The bound by which the exact search for several boards passes over probes."""

import random
from itertools import product

import numpy as np

from guesstree.compiler.kernels.boards.state import RESULT_UNIT
from guesstree.compiler.search.boards.position import Position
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
        position, probes = Position(game, groups, 0, frozenset(), 1), np.zeros((24, 2), np.int64)
        position.question.assign(lists_probes=1, probes=probes)
        position.ask()
        for bound, further in probes[[*map(game.guesses.index, guesses[12:])]] / RESULT_UNIT:
            assert bound <= further + 2e-9
            tight += 0 < further < bound + 1e-3
    assert tight >= GAMES / 6
