"""The race of openers, on games small enough for it to run to its end."""

from dataclasses import replace

import pytest
from brute_force import optimum
from random_games import random_game
from searches import open_search

from guesstree.compiler import compile_game
from guesstree.compiler.runtime.settings import Settings
from guesstree.compiler.search import coordinator
from guesstree.compiler.search.outline import from_outline, outline
from guesstree.compiler.search.race import Race
from guesstree.compiler.search.unit import Unit
from guesstree.player import load_game


def test_a_race_from_the_worst_opener_ends_with_the_best_tree():
    gains = 0
    for seed in range(40):
        game = replace(random_game(seed)[0], objective="average")
        with open_search(game, Settings(jobs=1 + seed % 2)) as (table, search):
            if search is None:
                continue
            engine, pool, openers = (
                search.engine,
                search.session.pool,
                search.openers_within(search.cap).bounds,
            )
            plans = (pool.workers[0].run(Unit(engine.everyone, search.cap, opener=g)).plan for g in openers)
            if not (root := max(filter(None, plans), key=lambda plan: plan.cost, default=None)):
                continue
            before = root.cost
            pool.run(Race(engine, root, search.cap, openers), lambda: True)
            assert (
                root.cost == from_outline(table, engine.everyone, outline(root), ()).cost == optimum(game)[0]
            )
            gains += root.cost < before
    assert gains >= 10


@pytest.mark.parametrize(
    "rules", [{}, {"mode": "strict", "max_guesses": 5}, {"objective": "wins", "max_guesses": 3}]
)
def test_a_race_leaves_a_proven_tree_as_it_is(monkeypatch, rules):
    game, raced = load_game("mastermind-4x4", **rules), []
    plain = compile_game(game).tree
    monkeypatch.setattr(coordinator.Coordinator, "_proves_at_once", lambda *_: False)
    monkeypatch.setattr(coordinator, "_FIRST_TURN", 1e-4)
    monkeypatch.setattr(coordinator.Coordinator, "_races", lambda *_: not raced.append(True))
    monkeypatch.setattr(coordinator, "_EVEN_SHARE", 1)  # so that the first turns prove nothing
    monkeypatch.setattr(coordinator, "_RACE_SHARE", 100)
    assert compile_game(game).tree == plain
    assert raced
