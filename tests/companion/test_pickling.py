"""A game in progress can be kept between messages, and goes on as it would have."""

import pickle

import pytest

from guesstree.companion import Boards, BoardsHost, Companion
from guesstree.player import Game, InputError, load_tree

ILLS = "drill", "frill", "grill", "krill", "prill"


@pytest.mark.parametrize(
    ("name", "secrets"),
    [
        ("wordle-today", ["vivid"]),
        ("wordle-hard", ["guano"]),
        ("wordle", ["moist", "vivid", "abbey", "night"]),
    ],
)
def test_a_pickle_is_small_and_gives_the_same_advice(name, secrets):
    boards = Boards(load_tree(name), len(secrets), exclude=["cigar"])
    boards.drop("rebut")
    host, guess = BoardsHost(boards, secrets), "crane"
    while not boards.over:
        content = pickle.dumps(boards)
        kept = pickle.loads(content)
        for each in boards, kept:
            each.play(guess, host.replies(guess, each))
        advice = boards.advice()
        assert (kept.advice(), kept.candidates, kept.game) == (advice, boards.candidates, boards.game)
        assert len(content) < 40_000
        guess = advice and advice.guess
    kept.undo()
    assert kept.history == boards.history[:-1] and kept.tree == boards.tree


def test_a_game_of_ones_own_is_pickled_whole():
    companion = pickle.loads(pickle.dumps(Companion(Game(ILLS, ILLS), [("drill", "02222")])))
    assert (type(companion), companion.candidates, companion.advice().expected) == (Companion, ILLS[1:], 2.5)


def test_a_pickle_of_another_releases_tree_is_refused():
    packed, solver = Companion(load_tree("mastermind-4x6")).__getstate__()
    with pytest.raises(InputError, match="another release"):
        object.__new__(Companion).__setstate__((packed._replace(source=packed.source + 1), solver))
