"""On rules of random replies, compile, verify, certify and the checker all agree with the brute force.

Hard mode is missing, as it needs Wordle's feedback.
"""

import os
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import product

import pytest
from brute_force import optimum
from brute_force_wins import most_wins
from certificates import EAGER, certificate_of, false_claims, second_checker_accepts
from listed_games import arbitrary_rule_game, rule_game
from random_trees import StuckError, random_tree

from guesstree.checker import check_certificate
from guesstree.checker.certificate import BOUND, LEFT, NO_CAP, NO_TREE, PARENT, read_certificate
from guesstree.checker.check import goals
from guesstree.compiler import certify, compile_game
from guesstree.compiler.search.certify.file import certificate_bytes
from guesstree.compiler.search.certify.proving import FalseGoalError
from guesstree.player import InputError, NoTreeError, VerificationError, verify

SEEDS = range(int(os.environ.get("GUESSTREE_TEST_GAMES", 300)) // 8)
KINDS = list(product(["normal", "strict"], ["guess", "identify"], ["average", "minimax", "wins"]))
EVERY_KIND = pytest.mark.parametrize("kind", KINDS, ids="-".join)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "certificate"


def best_of(game, opening=()):
    """What the objective asks of the best tree, as `merit` gives it. None if there is no tree."""
    if game.objective == "wins":
        return most_wins(game, opening)
    best = optimum(game, opening)
    return best[0] if best and game.objective == "average" else best


def merit(tree):
    result = tree.result
    return {"average": result.total, "minimax": (result.total, result.worst), "wins": result.wins}[
        tree.game.objective
    ]


@EVERY_KIND
def test_the_compiled_tree_is_the_best_and_is_certified(kind, path):
    certified = 0
    for seed in SEEDS:
        game, opening = arbitrary_rule_game(seed, *kind)
        try:
            tree = compile_game(game, first=opening or None, time_limit=None, jobs=1).tree
        except NoTreeError:
            assert best_of(game, opening) is None, f"seed {seed}"
            continue
        except InputError as error:
            assert "the opening cannot be played" in str(error)
            assert optimum(game, opening) is None, f"seed {seed}"
            continue
        assert tree.result.proven and merit(tree) == best_of(game, opening), f"seed {seed}"
        certify(tree, path, jobs=1 + seed % 2)
        assert check_certificate(tree, path).counts.total == tree.result.total, f"seed {seed}"
        assert not false_claims(game, read_certificate(path)), f"seed {seed}"
        assert second_checker_accepts(tree, path), f"seed {seed}"
        certified += 1
    assert certified > len(SEEDS) // 4


@EVERY_KIND
def test_a_random_tree_is_verified_if_it_keeps_the_rules_and_certified_if_it_is_the_best(kind, path):
    seen = Counter()
    for seed in range(2 * len(SEEDS)):
        game, _ = arbitrary_rule_game(seed, *kind)
        with suppress(StuckError):
            tree, keeps_rules = random_tree(game, random.Random(seed))
            if not keeps_rules:
                seen["faulty"] += 1
                with pytest.raises(VerificationError, match="fails"):
                    verify(tree)
            elif merit(tree) == best_of(game):
                seen["best"] += 1
                path.write_bytes(certificate_bytes(certificate_of(tree)))
                assert check_certificate(tree, path).counts.total == tree.result.total, f"seed {seed}"
            else:
                seen["worse"] += 1
                assert_is_refuted(tree, path)
    assert set(seen) == {"faulty", "best", "worse"}


def assert_is_refuted(tree, path):
    """The certifier names the true optimum, and the checker refuses the best tree's claims for this one."""
    verify(tree)
    best = compile_game(tree.game, time_limit=None, jobs=1).tree
    better = f"a total of {best.result.total}" if best.result.wins is None else f"{best.result.wins} wins"
    if tree.game.objective == "minimax" and best.result.worst < tree.result.worst:
        better = f"a worst case of {tree.result.worst - 1} or less"
    with pytest.raises(FalseGoalError, match=f"^{better}$"):
        certificate_of(tree, replace(EAGER, share_size=1000))
    with pytest.raises(FalseGoalError):  # In several shares, the first better tree ends the search.
        certificate_of(tree)
    forged = certificate_of(best)
    for index, goal in zip((forged.claims[:, PARENT] < 0).nonzero()[0], goals(tree), strict=False):
        forged.claims[index, [LEFT, BOUND]] = goal
    path.write_bytes(certificate_bytes(forged))
    with pytest.raises(VerificationError):
        check_certificate(tree, path)


@pytest.mark.parametrize(
    "options", [{"mode": "strict"}, {"mode": "strict", "weights": (3, 3, 2, 1)}], ids=["even", "weighted"]
)
def test_a_guess_that_wins_more_is_no_better_tree_if_it_can_never_finish(options, path):
    """Opening with a finds a and b at once. But only b tells c from d, and it is then illegal."""
    replies = {"a": "xyzz", "b": "ppqp", "c": "nnnn", "d": "nnnn"}
    game = rule_game(replies, finish="identify", objective="wins", max_guesses=1, **options)
    tree = compile_game(game).tree
    assert (tree.result.first, tree.result.proven) == ("b", True)
    assert tree.result.wins == most_wins(game) == (2 if game.weights else 1)
    certify(tree, path)
    assert check_certificate(tree, path).counts.wins == tree.result.wins
    assert NO_CAP in read_certificate(path).claims[:, LEFT]


def test_no_certificate_can_say_that_a_position_is_stuck_where_it_is_not(path):
    """As above, but c now tells c from d, so opening with a does win 2."""
    options = {"mode": "strict", "finish": "identify", "objective": "wins", "max_guesses": 1}
    stuck = compile_game(rule_game({"a": "xyzz", "b": "ppqp", "c": "nnnn", "d": "nnnn"}, **options)).tree
    free = rule_game({"a": "xyzz", "b": "ppqp", "c": "nnmn", "d": "nnnn"}, **options)
    worse, certificate = replace(stuck, game=free), certificate_of(stuck)
    for bound in 1, 2, NO_TREE:
        certificate.claims[certificate.claims[:, LEFT] == NO_CAP, BOUND] = bound
        path.write_bytes(certificate_bytes(certificate))
        with pytest.raises(VerificationError, match="does not reach its bound"):
            check_certificate(worse, path)
