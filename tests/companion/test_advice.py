"""Advice off the tree, hints and reviews, against brute force."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from brute_force import optimum
from random_games import random_game
from sample_trees import ILLS, naive_tree

from guesstree import compiler
from guesstree.companion import Companion, Solver
from guesstree.player import load_game, load_tree

SOLVER = Solver(jobs=1)
AMPLE = 30.0


def plain_position(game, history):
    weight = dict(zip(game.answers, game.weights or [1] * len(game.answers), strict=True))
    answers = tuple(word for word in game.answers if game.fits(word, history))
    return replace(
        game,
        answers=answers,
        guesses=tuple(word for word in game.guesses if game.allows(word, history)),
        weights=tuple(map(weight.get, answers)),
        max_guesses=max((game.max_guesses or 0) - len(history), 0) or None,
    )


@pytest.mark.parametrize("seed", range(80))
def test_advice_hints_and_review_agree_with_brute_force(seed):
    (game, _), rng = random_game(seed, most_answers=8, most_others=4), random.Random(seed)
    secret, companion, positions = rng.choice(game.answers), Companion(game, solver=SOLVER), []
    while (advice := companion.advice(AMPLE)) is not None:
        positions.append(position := plain_position(game, companion.history))
        best = optimum(position)
        spent = len(companion.history) >= (game.max_guesses or 99)
        assert advice.within_cap == (best is not None and not spent)
        if best:
            assert advice.proven
            assert advice.expected == best[0] / sum(position.weights)
            assert game.objective == "average" or advice.guaranteed == best[1]
        parts = [Counter(game.reply(g, a) for a in position.answers).values() for g in position.guesses]
        is_free = not (game.suggest or game.avoid)
        hints = companion.hints()
        assert not is_free or hints.by_expected[0].expected == min(
            sum(n * n for n in p) / sum(p) for p in parts
        )
        assert not is_free or hints.by_largest[0].largest == min(map(max, parts))
        guess = rng.choice([advice.guess, rng.choice(position.guesses)])
        companion.play(guess, game.reply(guess, secret))
    assert secret in companion.candidates
    for grade, position in zip(companion.review(AMPLE) if positions else [], positions, strict=True):
        assert grade.before == len(position.answers)
        if forced := optimum(position, grade.guess):
            assert grade.played.expected == forced[0] / sum(position.weights)


def test_play_goes_on_from_the_new_subtree(monkeypatch):
    companion = Companion(load_tree("wordle"), [("crane", "00000")], solver=Solver())
    advice = companion.advice(AMPLE)
    assert advice.proven and not advice.on_tree
    monkeypatch.setattr(compiler, "compile_game", None)
    companion.play(advice.guess, companion.game.reply(advice.guess, "fuzzy"))
    assert len(companion.candidates) > 2
    assert companion.advice().proven


def test_the_last_guess_goes_to_a_candidate():
    advice = Companion(load_game(ILLS, guesses=["fudgy"], max_guesses=1), solver=SOLVER).advice(AMPLE)
    assert advice.guess in ILLS
    assert (advice.within_cap, advice.chance, advice.proven) == (False, 0.2, True)


def test_a_search_that_is_cut_short_proves_nothing():
    companion = Companion(load_tree("wordle"), [("qajaq", "00000")], solver=SOLVER)
    assert not companion.advice(0.02).proven


def test_with_exclusions_the_tree_is_kept_unless_the_search_beats_it(ills_tree):
    class Naive(Solver):
        def solve(self, position, first, time_limit):
            return naive_tree(position)

    kept = Companion(ills_tree, solver=Naive(), exclude=["krill"]).advice()
    assert (kept.guess, kept.expected, kept.proven) == ("fudgy", 9 / 4, False)
    solved = Companion(ills_tree, solver=SOLVER, exclude=["krill"]).advice(AMPLE)
    assert (solved.expected, solved.proven) == (2, True)


def test_luck_and_loss(ills_tree):
    companion = Companion(
        ills_tree, [("drill", "02222"), ("fudgy", "00010"), ("grill", "win")], solver=SOLVER
    )
    first, second, last = companion.review(AMPLE)
    assert (first.before, first.after, first.best.guess, first.best.expected) == (5, 4, "fudgy", 11 / 5)
    assert (first.played.expected, first.luck) == (14 / 5, 0.4)
    assert (second.after, second.luck, last.reply, last.luck) == (1, 0.75, "win", None)


def test_threads_share_a_tree_and_a_solver():
    tree = load_tree("wordle")

    def ask(reply):
        companion = Companion(tree, [("crane", reply)], solver=SOLVER)
        return companion.advice(AMPLE), companion.hints()

    replies = ["01100", "00202", "10001", "02000"]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, replies)) == list(map(ask, replies))
