from types import SimpleNamespace

import pytest
from sample_trees import naive_tree

from guesstree.player import (
    InputError,
    Master,
    NoMatchError,
    OutOfGuessesError,
    find_secret_word,
    load_game,
    load_tree,
    verify,
)

EXAMPLE = ["acckzz", "ccbazz", "eiowzz", "abcczz"]


def test_the_master_replies_as_in_the_puzzle():
    master = Master("acckzz", EXAMPLE)
    assert [master.guess(word) for word in ("aaaaaa", "ccbazz", "eiowzz", "abcczz")] == [-1, 3, 2, 4]
    assert (master.guesses, master.found) == (4, False)
    assert (master.guess("acckzz"), master.guesses, master.found) == (6, 5, True)


def test_the_master_keeps_to_its_budget():
    master = Master("acckzz", EXAMPLE, allowed_guesses=1)
    master.guess("unknown")
    with pytest.raises(OutOfGuessesError, match="is guess 2, and the budget is 1"):
        master.guess("acckzz")
    assert (master.guesses, master.found) == (1, False)


@pytest.mark.parametrize(
    ("secret", "budget", "cause"), [("zzzzzz", 10, "not one of"), ("acckzz", 0, "positive")]
)
def test_a_master_needs_a_winnable_game(secret, budget, cause):
    with pytest.raises(InputError, match=cause):
        Master(secret, EXAMPLE, budget)


def test_the_bundled_tree_is_for_the_example():
    tree = load_tree("guess-the-word")
    assert tree.game == load_game(EXAMPLE, feedback="matches", max_guesses=10) == load_game("guess-the-word")
    assert (verify(tree).total, tree.result.proven) == (7, True)


@pytest.mark.parametrize("finish", ["guess", "identify"])
def test_the_secret_is_guessed_once_under_either_finish(finish):
    tree = naive_tree(load_game(["aa", "ab", "cc"], feedback="matches", finish=finish))
    for secret, guesses in {"aa": 1, "ab": 2, "cc": 2}.items():
        master = Master(secret, tree.game.answers)
        assert (find_secret_word(tree, master), master.found, master.guesses) == (secret, True, guesses)


@pytest.mark.parametrize(
    ("finish", "reply", "error", "cause"),
    [
        ("guess", -1, InputError, "replied -1 to aa"),
        ("guess", None, InputError, "'None' is not a reply"),
        ("guess", 1, NoMatchError, "reply to aa is impossible"),
        ("identify", 0, NoMatchError, "only bb fits"),
    ],
)
def test_a_faulty_master_is_named(finish, reply, error, cause):
    tree = naive_tree(load_game(["aa", "bb"], feedback="matches", finish=finish))
    with pytest.raises(error, match=cause):
        find_secret_word(tree, SimpleNamespace(guess=lambda _: reply))


def test_a_tree_for_other_feedback_costs_no_guess(ills_tree):
    master = Master("drill", ills_tree.game.guesses)
    with pytest.raises(InputError, match="for wordle feedback"):
        find_secret_word(ills_tree, master)
    assert master.guesses == 0
