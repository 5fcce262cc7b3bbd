"""A search keeps within its memory, and has a tree whenever it is stopped."""

from dataclasses import replace

import pytest
from random_games import random_game
from searches import open_search

from guesstree.compiler import compile_game
from guesstree.compiler.compilation import search
from guesstree.compiler.kernels.total.state import NO_GUESS
from guesstree.compiler.runtime import memory
from guesstree.compiler.runtime.settings import Settings
from guesstree.compiler.search.engines.total import Tuning
from guesstree.compiler.search.unit import Unit
from guesstree.player import load_game, verify
from guesstree.player.errors import InternalError

GIB = 1 << 30


def test_no_more_is_reserved_than_can_be_used(monkeypatch):
    monkeypatch.setattr(memory, "usable_memory", lambda: 8 * GIB)
    four, many = 4, 64
    assert memory.share_out(four, GIB, 2, None).memo < 1 << 20
    assert memory.share_out(many, GIB, 2, None) == (GIB, GIB // 2)
    assert memory.share_out(many, GIB, 1, 0.5).memo < GIB // 8
    assert memory.share_out(many, 100 * GIB, 4, float("inf")) == (2 * GIB, GIB // 2)


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_a_game_too_deep_for_its_budget_stops_with_a_tree(mode):
    game, notes = load_game([chr(0x4E00 + i) for i in range(400)], mode=mode), []
    tuning = Tuning(least_spare_stack=0)
    result = search(game, Settings(jobs=1, memory=1 << 18, tuning=tuning, on_note=notes.append)).tree.result
    assert (result.total, result.proven) == (400 * 401 // 2, True)
    assert "too deep" in notes[-1]


@pytest.mark.parametrize("objective", ["average", "wins"])
def test_every_shared_table_counts_against_the_budget(objective):
    """In strict mode the replies between 600 guesses take far more than those of 20 answers."""
    words, budget = [str(number) for number in range(600)], 1 << 21
    options = {"feedback": lambda guess, secret: guess < secret, "mode": "strict", "max_guesses": 9}
    game = load_game(words[:20], guesses=words, objective=objective, **options)
    with open_search(game, Settings(jobs=1, memory=budget)) as (table, search):
        assert table.fits.nbytes > budget // 4
        assert table.flat.nbytes + table.fits.nbytes + search.engine.memo.words.nbytes <= budget


def test_a_search_that_is_stopped_at_once_has_a_quick_tree():
    for seed in range(150):
        game, first = random_game(seed, most_answers=30, most_others=20)
        tree = compile_game(replace(game, max_guesses=None), first=first, time_limit=1e-9, jobs=1).tree
        verify(tree)
        assert first is None or tree.result.first in (first, None)


def test_a_claim_beyond_the_reckoning_voids_the_result():
    with open_search(load_game("mastermind-3x4"), Settings(jobs=1)) as (_, search):
        worker, unit = (
            search.session.pool.workers[0],
            Unit(search.engine.everyone, search.cap, opener=NO_GUESS),
        )
        assert worker.run(unit).cost == 206
        worker.state.cell_bytes = -40  # The kernel now reckons with too little for its scans.
        with pytest.raises(InternalError, match="claimed more of its stack"):
            search.engine.memo.words[:] = 0
            worker.run(unit)
