"""Openings of two and three words, against brute force and the published totals."""

import random
from dataclasses import replace
from functools import cache
from math import inf

import pytest
from brute_force import keeps_hints, least_total, score
from random_games import random_game

from guesstree.compiler import compile_game
from guesstree.compiler.compilation import search
from guesstree.compiler.runtime import clock
from guesstree.compiler.runtime.settings import Settings
from guesstree.compiler.search import coordinator
from guesstree.compiler.search.engines.total import Tuning
from guesstree.player import InputError, NoTreeError, SearchStoppedError, load_game, load_tree, verify

SEEDS = range(400)
SMALL = Tuning(memo_bytes=1 << 16, stack_bytes=1 << 20, shared_size=3)


class Illegal(Exception):
    pass


def total_with(game, opening, cap):
    """Play the opening by hand, and give what is left to the brute force as games of their own."""
    weight = dict(zip(game.answers, game.weights or [1] * len(game.answers), strict=True))

    def hear(guess, secret):
        return "win" if game.finish == "guess" and guess == secret else score(game.feedback, guess, secret)

    def is_legal(word, guess, reply):
        if game.mode == "hard":
            return keeps_hints(word, guess, reply)
        return game.mode == "normal" or hear(guess, word) == reply

    def cost(part, legal, words, left):
        if game.finish == "identify" and all(len({hear(g, c) for c in part}) == 1 for g in legal):
            return 0 if left >= 0 else inf
        if not words:
            rest = replace(game, answers=part, guesses=legal, weights=tuple(map(weight.get, part)))
            return least_total(rest, left) if left > 0 else inf
        if words[0] not in legal:
            raise Illegal
        total = sum(map(weight.get, part)) if left > 0 else inf
        for reply in {hear(words[0], secret) for secret in part} - {"win"}:
            fitting = tuple(secret for secret in part if hear(words[0], secret) == reply)
            allowed = tuple(word for word in legal if is_legal(word, words[0], reply))
            total += cost(fitting, allowed, words[1:], left - 1)
        return total

    return cost(game.answers, game.guesses, opening, cap)


@cache
def case(seed):
    """A game, an opening, and its least total and worst, or the error to expect."""
    rng, (game, _) = random.Random(seed), random_game(seed, most_answers=16)
    game = replace(game, max_guesses=game.max_guesses and game.max_guesses + rng.randint(0, 2))
    first = rng.choice(game.guesses)  # Repeating it leaves large parts, and is legal in hard mode.
    opening = (first, *(rng.choice([first, rng.choice(game.guesses)]) for _ in range(rng.randint(1, 2))))
    cap = game.max_guesses or len(game.answers) + 3
    try:
        worst = next((depth for depth in range(cap + 1) if total_with(game, opening, depth) < inf), None)
    except Illegal:
        return game, opening, InputError
    if worst is None:
        return game, opening, NoTreeError
    return game, opening, (total_with(game, opening, worst if game.objective == "minimax" else cap), worst)


def solvable():
    return [(seed, *case(seed)) for seed in SEEDS if isinstance(case(seed)[2], tuple)]


@pytest.fixture
def checks(monkeypatch):
    """Makes the time limit fall after `checks[0]` more looks at the clock."""
    left = [inf]

    def check(self):
        left[0] -= 1
        if left[0] < 0:
            self.stopped = "time limit"
            raise clock.Stopped(self.stopped)

    monkeypatch.setattr(clock.Clock, "check", check)
    return left


@pytest.mark.parametrize("beams", [coordinator.BEAMS, (1,)], ids=["beams", "no wider beams"])
def test_the_optimum_is_that_of_brute_force(beams, monkeypatch):
    monkeypatch.setattr(coordinator, "BEAMS", beams)
    for seed in SEEDS:
        game, opening, expected = case(seed)
        if not isinstance(expected, tuple):
            with pytest.raises(expected):
                search(game, Settings(jobs=1, tuning=SMALL), opening)
            continue
        tree = search(game, Settings(jobs=1, tuning=SMALL), opening).tree
        verify(tree)
        result, (total, worst) = tree.result, expected
        assert (result.total, result.proven) == (total, True), f"seed {seed}"
        assert result.opening == (opening if result.first else ()), f"seed {seed}"
        assert result.worst_lower_bound <= worst, f"seed {seed}"
        assert game.objective == "average" or result.worst == worst, f"seed {seed}"
        assert search(game, Settings(jobs=3, tuning=SMALL), opening).tree == tree, f"seed {seed}"


def test_the_games_are_varied():
    expected = [case(seed)[2] for seed in SEEDS]
    assert min(expected.count(InputError), expected.count(NoTreeError)) >= 20
    assert sum(game.mode != "normal" for _, game, _, _ in solvable()) >= 10
    assert sum(worst >= len(opening) + 3 for _, _, opening, (_, worst) in solvable()) >= 20


def test_a_search_cut_short_claims_only_what_is_true_and_resumes_to_the_same_tree(checks, tmp_path):
    unproven = 0
    for seed, game, opening, (total, worst) in solvable()[:100]:
        settings, trees = Settings(jobs=1, tuning=SMALL, checkpoint=tmp_path / str(seed)), []
        for checks[0] in 1, 2, inf, inf:
            try:
                trees.append(tree := search(game, settings, opening).tree)
            except SearchStoppedError:
                continue
            verify(tree)
            result = tree.result
            within = total if game.objective == "average" else total_with(game, opening, result.worst)
            assert result.lower_bound <= within, f"seed {seed}"
            assert result.worst_lower_bound <= worst, f"seed {seed}"
            unproven += not result.proven
        assert trees[-2:] == [search(game, replace(settings, checkpoint=None), opening).tree] * 2, (
            f"seed {seed}"
        )
    assert unproven >= 10


@pytest.mark.parametrize(("first", "total"), [("parse,clint", 8302), (["Crane", "spilt"], 8313)])
def test_selbys_totals(first, total):
    game = replace(load_game("wordle-nyt"), guesses=load_game("wordle").guesses, suggest=None, avoid=())
    result = compile_game(game, first=first, time_limit=None).tree.result
    assert (result.total, result.proven) == (total, True)


def test_the_command_joins_repeated_flags_and_names_the_opening(run):
    status, out, _ = run("compile", "mastermind-3x4", "--first", "112", "--first", "234,341", "-o", "a.json")
    assert (status, load_tree("a.json").result.opening) == (0, ("112", "234", "341"))
    assert "first    112,234,341" in out
    assert out.endswith("proven optimal for this opening\n")
    assert "The file claims: proven optimal for this opening." in run("verify", "a.json").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["parse,clint", "--mode", "hard"], "hard mode, as clint is illegal after parse:"),
        (["parse,clint,dough,bumpy"], "at most 3 words, not 4"),
        (["parse,"], "the opener '' is not among the guesses"),
        (["parse,zzzzz"], "the opener 'zzzzz' is not among the guesses"),
    ],
)
def test_a_bad_opening_is_refused(run, arguments, message):
    status, _, err = run("compile", "wordle", "--first", *arguments)
    assert status == 2
    assert message in err
