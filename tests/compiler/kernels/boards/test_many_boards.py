"""The search for as many boards as are allowed."""

import pytest

from guesstree.companion import Solver
from guesstree.player import load_game
from guesstree.player.work import Work


@pytest.mark.parametrize("weight", [1, 25_000_000_000])
def test_thirty_two_boards_get_advice_however_large_the_weights_are(weight):
    game, solver = load_game("mastermind-3x4"), Solver()
    verdict = solver.boards(
        game, [(dict.fromkeys(game.answers[:40], weight), 32)], 37, frozenset(), Work(0.02)
    )
    assert 32 < verdict.expected < 35
