"""The search against the reference solver, whole and stopped at arbitrary points."""

import random
import threading
import time
from dataclasses import replace

import brute_force
import pytest
from medium_games import SEEDS, medium_game, solved
from random_games import random_game
from reference import Reference
from tunings import eager

from guesstree.compiler.compilation import search
from guesstree.compiler.runtime.clock import Clock
from guesstree.compiler.runtime.settings import Settings
from guesstree.compiler.search.engines.total import Tuning
from guesstree.compiler.search.engines.total_worker import TotalWorker
from guesstree.compiler.tables.reply_table import Table
from guesstree.player import NoTreeError, SearchStoppedError

USUAL = Tuning(memo_bytes=1 << 22)
EAGER = eager(USUAL)
CRAMPED = replace(EAGER, memo_bytes=1 << 12, pairwise_limit=0)


class Heckler:
    """Stops the kernel from another thread, wherever it is, and ends the search after some of those stops."""

    def __init__(self, monkeypatch):
        self.stops_inside = 0
        self.begin(0)
        run, check = TotalWorker.run, Clock.check

        def run_heckled(worker, unit):
            nodes, ready = worker.state.nodes, threading.Event()
            delay = self.rng.random() * self.patience
            heckle = threading.Thread(target=lambda: (ready.wait(), time.sleep(delay), worker.stop()))
            heckle.start()
            if self.stops_left <= 0:
                worker.stop()
            ready.set()
            outcome = run(worker, unit)
            heckle.join()
            if outcome.interrupted:
                self.stops_inside += worker.state.nodes > nodes
                self.stops_left -= 1
            # Waiting longer after each stop lets every unit finish in the end.
            self.patience = min(self.patience * 1.3, 1) if outcome.interrupted else self.patience / 2 + 1e-6
            return outcome

        def check_clock(clock):
            if self.stops_left <= 0:
                clock.stopped = "time limit"
            check(clock)

        monkeypatch.setattr(TotalWorker, "run", run_heckled)
        monkeypatch.setattr(Clock, "check", check_clock)

    def begin(self, seed, stops=float("inf")):
        self.rng, self.stops_left, self.patience = random.Random(seed), stops, 1e-4


def check(seed, settings):
    """Search a game, and hold what it claims to the reference. Returns whether it was proven."""
    game, first, expected = solved(seed)
    try:
        result = search(game, settings, first).tree.result
    except NoTreeError:
        assert expected is None, f"seed {seed}"
        return True
    except SearchStoppedError:
        return False
    assert expected is not None, f"seed {seed}"
    total, worst = expected
    assert result.worst_lower_bound <= worst <= result.worst, f"seed {seed}"
    if game.objective == "minimax" and result.worst > worst:
        assert not result.proven, f"seed {seed}"
        total = Reference(game).least_total(result.worst, first)
    assert result.lower_bound <= total <= result.total, f"seed {seed}"
    assert not result.proven or result.total == total, f"seed {seed}"
    return result.proven


def test_the_reference_agrees_with_brute_force():
    for seed in range(150):
        game, first = random_game(seed, most_answers=7, most_others=4)
        assert Reference(game).optimum(first) == brute_force.optimum(game, first), f"seed {seed}"


def test_the_games_reach_what_brute_force_cannot():
    games = [medium_game(seed)[0] for seed in range(32)]
    assert sum(len(game.guesses) > 3 * 64 for game in games) >= 10
    assert sum(game.suggest is not None or bool(game.avoid) for game in games) >= 5
    wide = [game for game in games[2:16:4] if Table(game, None).flat.itemsize == 2]
    assert {game.mode for game in wide} == {"normal", "hard", "strict"}


@pytest.mark.parametrize("seed", SEEDS)
def test_the_optimum_is_that_of_the_reference(seed):
    for jobs, tuning in (1, USUAL), (2, EAGER), (1, CRAMPED):
        assert check(seed, Settings(jobs=jobs, tuning=tuning))


def test_stopping_the_kernel_anywhere_leaves_nothing_false_in_its_memo(monkeypatch):
    heckler = Heckler(monkeypatch)
    for seed in SEEDS:
        heckler.begin(seed)
        assert check(seed, Settings(jobs=1 + seed // 4 % 2, tuning=EAGER))
    assert heckler.stops_inside >= len(SEEDS) // 4


def test_a_search_ended_anywhere_has_true_bounds_and_resumes_to_the_optimum(monkeypatch, tmp_path):
    heckler, unproven = Heckler(monkeypatch), 0
    for seed in SEEDS:
        settings = Settings(jobs=1 + seed // 8 % 2, tuning=EAGER, checkpoint=tmp_path / str(seed))
        for stops in 1 + seed % 3, 2 + seed % 7:
            heckler.begin(seed, stops)
            unproven += not check(seed, settings)
        heckler.begin(seed)
        assert check(seed, settings)
    assert unproven >= len(SEEDS) // 4
