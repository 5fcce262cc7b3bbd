"""Each bundled tree is for the game that its name says, and has the published total."""

import pytest

from guesstree.player import load_game, load_tree, verify
from guesstree.player.lists.bundled import tree_files
from guesstree.player.lists.familiar import slurs
from guesstree.player.rules.game import withheld
from guesstree.player.tree.sources import bundled_tree

HARD, MINIMAX = {"mode": "hard"}, {"objective": "minimax"}

# The list, the rules, and the counts that are known.
PROVEN = {
    "guess-the-word": ("guess-the-word", {}, {"total": 7}),  # 1 + 2 + 2 + 2, the least for four
    "wordle": ("wordle", {}, {"first": "salet", "total": 7920}),
    "wordle-hard": ("wordle", HARD, {"first": "salet", "total": 8122}),
    "wordle-minimax": ("wordle", MINIMAX, {"first": "salet", "total": 7920, "worst": 5}),
    "wordle-nyt": ("wordle-nyt", {}, {"first": "tarse", "total": 7883}),
    "wordle-nyt-hard": ("wordle-nyt", HARD, {"first": "salet", "total": 8097}),
    "wordle-nyt-minimax": ("wordle-nyt", MINIMAX, {"worst": 5}),
    "mastermind-4x6": ("mastermind-4x6", {}, {"total": 5625}),
    "bulls-and-cows": ("bulls-and-cows", {}, {"total": 26274}),
}
# The total of the tree that always plays the guess of highest entropy.
GREEDY = {"jotto-4": 36567, "jotto-5": 69871}
TODAY = {"wordle-today": {}, "wordle-today-hard": HARD}


def test_no_bundled_tree_goes_untested():
    assert tree_files().keys() <= PROVEN.keys() | GREEDY.keys() | TODAY.keys()


@pytest.mark.parametrize("name", PROVEN)
def test_a_proven_tree_has_the_known_optimum(name):
    words, rules, known = PROVEN[name]
    tree = load_tree(name)
    counts = verify(tree)
    assert tree.game == load_game(words, **rules)
    assert {key: getattr(counts, key) for key in known} == known
    assert tree.result.proven
    assert not tree.result.forced_first


@pytest.mark.parametrize("name", GREEDY)
def test_a_jotto_tree_beats_the_greedy_one(name):
    tree = load_tree(name)
    assert tree.game == load_game(name, finish="identify")
    assert verify(tree).total < GREEDY[name]


@pytest.mark.parametrize("name", TODAY)
def test_todays_tree_finds_every_plausible_answer_within_six(name):
    tree = load_tree(name)
    assert bundled_tree("wordle-today", load_game("wordle-today", **TODAY[name])) == tree
    assert verify(tree).worst <= 6
    assert not withheld(tree.game).difference(tree.game.answers) & {node["guess"] for node in tree.nodes}


@pytest.mark.parametrize("name", tree_files())
def test_no_tree_plays_a_slur(name):
    assert not slurs().intersection(node.get("guess") for node in load_tree(name).nodes)
