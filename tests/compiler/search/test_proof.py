"""The proof's agenda, in states that a search reaches only by chance."""

import random
from dataclasses import replace
from math import inf

from brute_force import optimum
from random_games import random_game
from searches import open_search
from tunings import PATHS

from guesstree.compiler.compilation import search as compile_with
from guesstree.compiler.runtime.settings import Settings
from guesstree.compiler.search.coordinator import Coordinator
from guesstree.compiler.search.ledger import Ledger
from guesstree.compiler.search.outline import from_outline, outline
from guesstree.compiler.search.proof import Proof
from guesstree.compiler.search.unit import Finding, Outcome, Unit
from guesstree.player import load_game


def test_a_proof_may_start_from_an_opener_that_symmetry_left_out():
    with open_search(load_game("mastermind-3x4"), Settings(jobs=1)) as (table, search):
        openers, twin = search.openers_within(search.cap), table.guess_id("444")
        assert twin not in openers.bounds
        unit = Unit(search.engine.everyone, search.cap, opener=twin, effort=0)
        plan = search.session.pool.workers[0].run(unit).plan
        proof = Proof(plan, search.cap, openers, Ledger(), patient=True)
        search.session.pool.run(proof, lambda: True)
        proof.refresh()
    assert (proof.finished, plan.cost, proof.lower_bound) == (True, 206, 206)


def shuffler(rng):
    return lambda openers: rng.sample(list(openers), len(openers))


def test_units_may_start_and_end_in_any_order_or_be_lost_as_on_a_cluster():
    proven = 0
    for seed in range(200):
        rng, (game, _) = random.Random(seed), random_game(seed)
        with open_search(game, Settings(jobs=1)) as (table, search):
            if search is None or game.objective == "minimax":
                continue
            worker, openers, ends = search.session.pool.workers[0], search.openers_within(search.cap), set()
            for opener in rng.sample(range(len(table.words)), 2):
                if table.withheld[opener]:
                    continue
                plan = worker.run(Unit(search.engine.everyone, search.cap, opener=opener, effort=0)).plan
                if plan is None:
                    continue
                copy = from_outline(table, plan.members, outline(plan), ())
                assert (copy.cost, copy.worst) == (plan.cost, plan.worst)
                proof, flying = Proof(copy, search.cap, openers, Ledger(), False, shuffler(rng)), []
                total = optimum(game)[0]
                while not proof.finished:
                    flying += iter(proof.take, None)
                    unit = flying.pop(rng.randrange(len(flying))) if flying else None
                    if unit:
                        proof.settle(
                            unit, Outcome(Finding.INTERRUPTED) if rng.random() < 0.2 else worker.run(unit)
                        )
                    assert proof.lower_bound <= total
                assert copy.cost == proof.lower_bound == total
                ends.add(copy.guess)
                proven += 1
            assert len(ends) <= 1
    assert proven >= 100


def test_a_proof_follows_a_tree_that_improved_while_a_shallower_one_was_sought(monkeypatch):
    """Under minimax and a time limit that happens when the seeking is slow. Here it happens every time."""
    find_tree, gains = Coordinator._find_tree, []

    def find_and_improve(self, cap):
        if (found := find_tree(self, cap)) is None:
            before = self.best.cost
            self._improve(self.best, inf)
            gains.append(before - self.best.cost)
        return found

    wordle, settings = load_game("wordle"), Settings(jobs=1, tuning=PATHS["pairwise"])
    for seed in range(6):
        words = random.Random(seed).sample([word for word in wordle.answers if word.endswith("er")], 40)
        game = replace(load_game(words, guesses=words), objective="minimax")
        expected = compile_with(game, settings, None).tree
        with monkeypatch.context() as patch:
            patch.setattr(Coordinator, "_find_tree", find_and_improve)
            assert compile_with(game, settings, None).tree == expected, seed
    assert any(gains)
