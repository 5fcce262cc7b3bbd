"""Single units against the reference. A whole search seldom reaches knots, and can hide a high bound."""

import random
from dataclasses import replace
from math import inf

import pytest
from reference import Reference
from searches import open_search

from guesstree.compiler.kernels.total.state import BOUNDS, COST, INFINITE
from guesstree.compiler.runtime.settings import Settings
from guesstree.compiler.search.engines.total import Tuning
from guesstree.compiler.search.feasibility import Feasibility
from guesstree.compiler.search.ledger import Ledger
from guesstree.compiler.search.unit import ANY_TREE_CUTOFF, Finding, Unit
from guesstree.player import load_game

WORDLE = load_game("wordle")
SETTINGS = Settings(
    jobs=1,
    tuning=Tuning(memo_bytes=1 << 20, bulk_size=2, least_bulk=1, knot_size=3, lean_share=1, few_replies=0),
)


def close_words(seed, count, **options):
    """Answers that end alike, and so are hard to tell apart, with some other guesses."""
    rng = random.Random(seed)
    answers = rng.sample([word for word in WORDLE.answers if word.endswith("er")], count)
    return load_game(answers, guesses=rng.sample(WORDLE.guesses, 50), **options)


def test_knots_decide_each_opener_as_the_reference_does():
    verdicts, knots = [], 0
    for seed in range(6):
        game = close_words(seed, 50, finish="identify" if seed % 3 == 2 else "guess")
        reference, cap = Reference(game), 3 + (game.finish == "guess")
        with open_search(game, SETTINGS) as (table, search):
            worker, everyone = search.session.pool.workers[0], search.engine.everyone
            search.openers_within(cap)
            for guess, word in list(enumerate(table.words))[::3]:
                unit = Unit(everyone, cap, ANY_TREE_CUTOFF, opener=guess, any_tree=True, kind=COST)
                verdicts.append(worker.run(unit).finding is Finding.SOME_TREE)
                assert verdicts[-1] == (reference.least_total(cap, word) < inf), (seed, word)
            knots += worker.state.knot_count
    assert min(sum(verdicts), len(verdicts) - sum(verdicts), knots) >= 20


def least_survey_gap(game, weights):
    """The least by which any opener's total is above its bound from a survey, and the least such bound."""
    rng = random.Random(0)
    game = replace(game, weights=tuple(rng.choice(weights) for _ in game.answers))
    reference = Reference(game)
    with open_search(game, SETTINGS) as (table, search):
        search.openers_within(search.cap)
        openers = tuple(range(len(table.words)))
        survey = Unit(search.engine.everyone, search.cap, INFINITE - 1, kind=BOUNDS, openers=openers)
        bounds = search.session.pool.workers[0].run(survey).bounds
    gaps = [reference.least_total(31, word) - bound for word, bound in zip(table.words, bounds, strict=True)]
    return min(gaps), min(bounds)


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("weights", [[1], [1, 2, 3], [1, 10, 40, 200]], ids=str)
def test_no_bound_from_a_survey_is_above_the_openers_total(mode, weights):
    gap, bound = least_survey_gap(close_words(len(weights), 30, mode=mode), weights)
    assert 0 <= gap <= bound // 1000  # One is exact, but for a layer too light to be scanned.


def test_a_layer_too_light_for_a_lane_is_bounded_exactly_where_a_member_tells_all_apart():
    words = random.Random(0).sample(WORDLE.answers, 20)
    assert least_survey_gap(load_game(words, guesses=words), [1, 1000])[0] == 0


def test_a_family_without_a_tree_does_not_rule_out_a_forced_withheld_opener():
    game = load_game(["axx", "bxx", "cxx", "dxx", "yzz"], guesses=["abx"], avoid=["abx"], max_guesses=3)
    with open_search(game, SETTINGS, ["abx"]) as (table, search):
        forced = search.openers_within(3)._replace(bounds={table.guess_id("abx"): 0})
        agenda = Feasibility(search.engine, 3, forced, Ledger())
        search.session.pool.run(agenda, lambda: True)
    assert agenda.plan.cost == 11
