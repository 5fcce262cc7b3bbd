"""The tree of a strategy that is given as a function."""

from dataclasses import replace

import pytest
from sample_trees import ILLS, naive_tree

from guesstree.compiler import compile_game
from guesstree.player import InputError, load_game, load_tree, save_tree, tree_from_strategy, verify

GAME = load_game(ILLS, guesses=["fudgy"])
ANAGRAMS = ["abc", "bca", "cab", "abd", "dba", "aef", "xyz"]


def first_candidate(candidates, history):
    return candidates[0]


@pytest.mark.parametrize(
    "game",
    [
        GAME,
        load_game(["crane"]),
        load_game("mastermind-3x4", mode="strict"),
        load_game(ILLS, weights=dict(zip(ILLS, (1, 2, 3, 4, 5), strict=True))),
        load_game(ANAGRAMS, feedback="jotto"),
        load_game(ANAGRAMS, feedback="jotto", finish="identify"),
        load_game(ANAGRAMS[:3], feedback="jotto", finish="identify"),
    ],
)
def test_it_is_the_tree_that_the_strategy_plays_with_true_bounds(game, tmp_path):
    tree, expected = tree_from_strategy(game, first_candidate), naive_tree(game)
    assert tree.nodes == expected.nodes
    assert verify(tree) == verify(expected)
    best = compile_game(replace(game, objective="minimax"), jobs=1).tree.result
    assert tree.result.worst_lower_bound <= best.worst
    assert tree.result.lower_bound <= compile_game(game, jobs=1).tree.result.total
    assert not tree.result.proven
    save_tree(tree, tmp_path / "tree.json")
    assert load_tree(tmp_path / "tree.json") == tree


def test_the_strategy_sees_each_position_once_and_may_write_capitals():
    seen = []

    def probing(candidates, history):
        seen.append((candidates, history))
        return candidates[0] if history else "FUDGY"

    assert tree_from_strategy(GAME, probing).result.total == 11
    assert seen[:2] == [(tuple(ILLS), ()), (("krill", "prill"), (("fudgy", "00000"),))]
    assert len(seen) == len(set(seen)) == 6


def test_a_cap_or_a_withheld_word_is_kept_only_if_the_strategy_keeps_it():
    assert tree_from_strategy(replace(GAME, max_guesses=5), first_candidate).game.max_guesses == 5
    tree = tree_from_strategy(replace(GAME, max_guesses=4, avoid=("drill",)), first_candidate)
    assert (tree.game, verify(tree).worst) == (GAME, 5)
    assert tree_from_strategy(replace(GAME, avoid=("fudgy",)), first_candidate).game.avoid == ("fudgy",)


def raising(candidates, history):
    if history:
        raise KeyError("one\ntwo")
    return "drill"


@pytest.mark.parametrize(
    ("strategy", "cause"),
    [
        (lambda candidates, history: "drill", "after drill:02222: it goes round in circles"),
        (lambda candidates, history: ["drill", "frill"][len(history) % 2], "frill:02222: it goes round"),
        (raising, "after drill:02222: it raised KeyError"),
        (lambda candidates: "drill", "at the first guess: it raised TypeError"),
        (lambda candidates, history: None, "it returned None, and not a guess"),
        (lambda candidates, history: candidates, r"it returned \('drill'"),
        (lambda candidates, history: "zzzzz", "'zzzzz' is not in this game's list"),
        (lambda candidates, history: "dr", "length 2"),
        (
            lambda candidates, history: "fudgy" if history else "drill",
            "fudgy is illegal in hard mode: letter 2",
        ),
        ("drill", "a strategy is a function"),
    ],
)
def test_a_faulty_strategy_gets_one_line(strategy, cause):
    with pytest.raises(InputError, match=cause) as caught:
        tree_from_strategy(replace(GAME, mode="hard"), strategy)
    assert "\n" not in str(caught.value)


def test_a_strategy_that_never_gets_on_is_stopped():
    game = load_game(["aaa", "bbb"], guesses="mastermind-3x6")
    with pytest.raises(InputError, match=r"after \.\.\. .* last 100 guesses told nothing"):
        tree_from_strategy(game, lambda candidates, history: game.guesses[len(history)])


def test_a_name_is_no_game():
    with pytest.raises(InputError, match="as load_game returns it"):
        tree_from_strategy("wordle", first_candidate)
