"""In strict mode, a mere subset of the answers must not share results with a position of the game."""

import numpy as np
from random_games import random_game

from guesstree.compiler.kernels.total.state import COST
from guesstree.compiler.runtime.settings import Settings
from guesstree.compiler.search.engines.total import TotalEngine, Tuning
from guesstree.compiler.search.unit import Unit
from guesstree.compiler.tables.reply_table import Table
from guesstree.player import Game

SMALL = Tuning(memo_bytes=1 << 16, stack_bytes=1 << 20)


def costs(table, *units):
    """Of some units, solved in turn with one table of results."""
    worker = TotalEngine(table, Settings(jobs=1, tuning=SMALL)).worker(alone=True)
    return [worker.run(unit).cost for unit in units]


def test_a_part_and_the_same_answers_as_a_subset_keep_their_own_costs():
    differing = 0
    for seed in range(60):
        game, _ = random_game(seed, most_answers=24)
        table = Table(Game(game.answers, game.answers, feedback=game.feedback, mode="strict"), None)
        replies, cap = table.cells[:, 0], table.answer_count + 1
        members = np.flatnonzero(replies == np.bincount(replies).argmax()).astype(np.int32)
        if not 3 <= len(members) <= 12:
            continue
        part, subset = Unit(members, cap, path=(0,), kind=COST), Unit(members, cap - 1, kind=COST)
        alone = costs(table, part) + costs(table, subset)
        assert costs(table, part, subset) == alone, f"seed {seed}"
        assert costs(table, subset, part) == alone[::-1], f"seed {seed}"
        differing += alone[0] != alone[1]
    assert differing >= 3
