"""What a tree may claim under the objective `wins`."""

from dataclasses import replace

import pytest

from guesstree.player import (
    InputError,
    VerificationError,
    load_game,
    load_tree,
    save_tree,
    tree_from_strategy,
    verify,
)

GAME = load_game(list("abcd"), objective="wins", max_guesses=2, weights=dict(a=5, b=3, c=1, d=1))
TREE = tree_from_strategy(GAME, lambda candidates, _: candidates[0])


def claiming(**claims):
    return replace(TREE, result=replace(TREE.result, **claims))


def test_the_cap_counts_wins_and_does_not_limit_the_depth(tmp_path):
    save_tree(tree := claiming(wins=8, wins_bound=8, proven=True), tmp_path / "tree")
    assert load_tree(tmp_path / "tree") == tree
    counts = verify(tree)
    assert (counts.wins, counts.worst) == (8, 4) and tree.result.lower_bound < counts.total
    with pytest.raises(VerificationError, match="cap of 3"):
        verify(tree, max_guesses=3)


@pytest.mark.parametrize(
    ("claims", "cause"),
    [
        ({"wins": 9, "wins_bound": 9}, "wins as 9, but it is 8"),
        ({"wins": None}, "wins as None"),
        ({"wins_bound": 7}, "below the wins"),
        ({"wins_bound": 11}, "above all 10"),
        ({"wins_bound": 9, "proven": True}, "proven, with wins 8"),
    ],
)
def test_false_claims(claims, cause):
    with pytest.raises(VerificationError, match=cause):
        verify(claiming(**claims))


def test_wins_and_their_objective_go_together():
    with pytest.raises(VerificationError, match="its objective is average"):
        verify(replace(TREE, game=replace(GAME, objective="average", max_guesses=None)))
    with pytest.raises(InputError, match="give --max-guesses"):
        replace(GAME, max_guesses=None)
