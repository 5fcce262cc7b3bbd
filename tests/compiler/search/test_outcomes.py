"""What an outcome claims, from a thread and from a cluster."""

from dataclasses import replace

import pytest
from brute_force import optimum
from searches import OneUnit, open_search

from guesstree.compiler.kernels.total.state import INFINITE
from guesstree.compiler.runtime.settings import Settings
from guesstree.compiler.search.unit import ANY_TREE_CUTOFF, Finding, Unit
from guesstree.player import load_game

GAME = load_game("mastermind-2x4")
TOTAL = optimum(GAME)[0]
ANY_TREE = {"any_tree": True, "cutoff": ANY_TREE_CUTOFF}
CASES = [  # how the unit differs, what it finds, what it proves, and whether it has a plan
    ({}, Finding.EXACT, TOTAL, True),
    ({"cutoff": TOTAL}, Finding.LOWER_BOUND, TOTAL, False),
    ({"effort": 1}, Finding.BEAM, 0, True),
    ({"effort": 1, "cutoff": TOTAL}, Finding.BEAM, 0, False),
    (ANY_TREE, Finding.SOME_TREE, 0, True),
    ({**ANY_TREE, "effort": 1}, Finding.BEAM, 0, True),
    ({**ANY_TREE, "cap": 2}, Finding.LOWER_BOUND, INFINITE, False),
]


@pytest.fixture(scope="module")
def search():
    with open_search(GAME, Settings(jobs=1, scheduler="local")) as (_, search):
        yield search


@pytest.mark.parametrize("runner", ["pool", "cluster"])
@pytest.mark.parametrize(("changes", "finding", "lower_bound", "has_plan"), CASES)
def test_only_an_exhaustive_search_for_the_least_total_makes_branches_exact(
    search, runner, changes, finding, lower_bound, has_plan
):
    unit = replace(Unit(search.engine.everyone, search.cap), **changes)
    agenda = OneUnit(unit)
    getattr(search.session, runner).run(agenda, lambda: True)
    outcome = agenda.outcome
    assert (outcome.finding, outcome.lower_bound, bool(outcome.plan)) == (finding, lower_bound, has_plan)
    if has_plan:
        root, *branches = outcome.plan.walk()
        assert not root.exact
        assert {branch.exact for branch in branches} == {finding is Finding.EXACT}
        assert {branch.effort for branch in branches} == {0 if unit.any_tree else unit.effort}


def test_an_interrupted_unit_proves_nothing(search):
    worker = search.session.pool.workers[0]
    worker.stop()
    outcome = worker.run(Unit(search.engine.everyone, search.cap))
    assert (outcome.interrupted, outcome.lower_bound, outcome.plan) == (True, 0, None)
