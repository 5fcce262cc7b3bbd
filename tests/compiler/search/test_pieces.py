"""A unit that is split gives what it would give whole, however its pieces are split, ordered or lost."""

import os
import random
from collections import Counter
from dataclasses import replace

import pytest
from brute_force import least_total
from listed_games import random_listed_game
from random_games import random_game
from searches import OneUnit, open_search
from tunings import PATHS

from guesstree.compiler.compilation import search as compile_with
from guesstree.compiler.kernels.total.state import COST, INFINITE, NO_GUESS, TREE
from guesstree.compiler.runtime.session import Session
from guesstree.compiler.runtime.settings import Settings
from guesstree.compiler.runtime.splitting import Splitter
from guesstree.compiler.search.outline import from_outline, outline
from guesstree.compiler.search.unit import ANY_TREE_CUTOFF, Unit
from guesstree.player import NoTreeError

SEEDS = range(int(os.environ.get("GUESSTREE_TEST_GAMES", 80)))


class RestlessCluster:
    """Two workers that share no results. Units are split, are lost and come back at random."""

    threads, nodes = 3, 0

    def __init__(self, seed, settings, splits):
        self._rng, self._settings, self._splits = random.Random(seed), settings, splits
        self._work, self._flying = None, []

    def start(self, engine):
        self._engine = engine
        self._workers = [engine.recipe()(self._settings).worker(alone=True) for _ in range(2)]

    def stop(self):
        while self._flying:
            self._work.settle(self._flying.pop(), self._engine.lost)
        if self._work:
            self._work.close()

    def run(self, agenda, keep_going):
        if not self._work or agenda is not self._work.agenda:
            self.stop()
            self._work = Splitter(agenda, self._engine.lost)
        while not agenda.finished and keep_going():
            self.tend()

    def tend(self):
        work, engine, rng = self._work, self._engine, self._rng
        if not work or work.agenda.finished:
            return
        while len(self._flying) < self.threads and (unit := work.take()):
            self._flying.append(unit)
        if not self._flying:
            assert work.agenda.finished
            return
        unit = self._flying.pop(rng.randrange(len(self._flying)))
        if rng.random() < (0.7 if work.is_outdated(unit) else 0.1):
            work.settle(unit, engine.lost)
        elif rng.random() < 0.8 / (1 + len(unit.path)) and (pieces := engine.pieces(unit, self.threads)):
            self._splits[type(pieces).__name__, bool(unit.path)] += 1  # and whether below the root
            work.split(unit, pieces)
        else:
            work.settle(unit, engine.unpack(unit, engine.pack(rng.choice(self._workers).run(unit))))


@pytest.fixture
def splits():
    counts = Counter()
    yield counts
    assert min(counts["ByPart", False], counts["ByPart", True], counts["ByGuess", True]) >= 20


def settings_for(seed):
    return Settings(jobs=1, tuning=[*PATHS.values()][seed % len(PATHS)])


def test_the_pieces_of_a_unit_agree_with_brute_force(splits):
    for seed in SEEDS:
        game, first = random_game(seed)
        with open_search(game, settings_for(seed), (first,) if first else ()) as (table, search):
            if table.answer_count < 2:
                continue
            cluster = RestlessCluster(seed, settings_for(seed), splits)
            cluster.start(search.engine)
            least = min(least_total(game, search.cap, first), INFINITE)
            whole = Unit(search.engine.everyone, search.cap, opener=search.opener)
            units = [replace(whole, cutoff=ANY_TREE_CUTOFF, any_tree=True)]
            for cutoff, kind in (least, TREE), (least + 1, TREE), (least + 3, COST), (INFINITE, TREE):
                units.append(replace(whole, cutoff=min(cutoff, INFINITE), kind=kind))
            for unit in units:
                cluster.run(agenda := OneUnit(unit), lambda: True)
                cost, plan = agenda.outcome.cost, agenda.plan
                truth = 0 if unit.any_tree and least < INFINITE else least
                assert min(unit.cutoff, truth) <= cost <= truth, seed
                assert bool(plan) == (truth < unit.cutoff and unit.kind == TREE), seed
                if plan:
                    counted = from_outline(table, unit.members, outline(plan), ())
                    assert (counted.cost, counted.worst) == (plan.cost, plan.worst), seed
                    assert plan.worst <= search.cap and (unit.any_tree or plan.cost == least), seed
                    assert unit.opener in (NO_GUESS, plan.guess)


def test_a_proven_tree_is_the_same_as_on_threads(splits, monkeypatch):
    def tree_of(game, first, settings):
        try:
            return compile_with(game, settings, first or None).tree
        except NoTreeError:
            return None

    for seed in SEEDS:
        game, first = random_listed_game(seed) if seed % 4 == 0 else random_game(seed, most_answers=24)
        settings = settings_for(seed)
        cluster = RestlessCluster(seed, settings, splits)
        monkeypatch.setattr(Session, "_open_cluster", lambda *_, cluster=cluster: cluster)
        restless = replace(settings, scheduler="restless")
        assert tree_of(game, first, restless) == tree_of(game, first, settings), seed
