"""Excluded words are unlikely in the daily game, and impossible in any other."""

import pytest

from guesstree.companion import Boards, Companion
from guesstree.player import load_game, load_tree


def weights_of(game):
    return dict(zip(game.answers, game.weights, strict=True))


def test_a_past_answer_keeps_a_twentieth_of_its_weight():
    game = Companion(load_tree("wordle-today"), exclude=["giant", "snafu", "wazoo"]).game
    assert [weights_of(game)[word] for word in ("giant", "snafu", "wazoo", "crane")] == [10, 2, 1, 200]
    assert Companion(game, exclude=["giant"]).game == game
    assert weights_of(Boards(load_game("wordle-today"), 2, exclude=["giant"]).game)["giant"] == 10


def test_other_games_drop_the_word():
    assert "giant" not in Companion(load_tree("wordle-nyt"), exclude=["giant"]).candidates


def test_the_advice_turns_to_another_candidate():
    tree, moves = load_tree("wordle-today"), [("crane", "00022"), ("spine", "20222")]
    usual = Companion(tree, moves).advice(30).guess
    assert usual in Companion(tree, moves).candidates
    assert Companion(tree, moves, exclude=[usual]).advice(30).guess != usual


@pytest.mark.parametrize("name", ["wordle-today", "wordle-today-hard"])
def test_every_past_answer_is_found_within_the_cap(name):
    tree = load_tree(name)
    moves = [(tree.result.first, "00210")]
    past = Companion(tree, moves).candidates[::2]
    start = Companion(tree, moves, exclude=past)
    assert not start.known_advice().proven  # The tree's proof is for other weights.
    start.advice()
    for secret in past:
        companion = start.fork()
        while advice := companion.advice():
            companion.play(advice.guess, tree.game.reply(advice.guess, secret))
        assert len(companion.history) <= 6
