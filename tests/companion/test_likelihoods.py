"""Chances, the order of fixes, and skill."""

import pytest
from sample_trees import ILLS

from guesstree.companion import Boards, Candidate, Companion, Rating
from guesstree.player import InputError, load_game


def test_candidates_come_likeliest_first_with_their_chances():
    game = Companion(load_game(ILLS, weights=dict(zip(ILLS, [9, 1, 5, 1, 1], strict=True))))
    game.play("drill", "02222")
    assert game.likeliest(2) == (Candidate("grill", 5 / 8), Candidate("frill", 1 / 8))


def fixes(weights):
    """Both rows cannot be right: the first fits only abd and abe, and the second only the word with an x."""
    game = load_game(list(weights), guesses=["abc", "xbz"], weights=weights)
    conflict = Companion(game, [("abc", "220"), ("xbz", "220")]).conflict()
    assert conflict.fix == conflict.fixes[0]
    return [(fix.row, fix.reply, fix.words) for fix in conflict.fixes]


def test_fixes_go_by_the_weight_of_their_words_and_the_size_of_their_slip():
    first, second = (1, "020", ("xbf",)), (2, "020", ("abe", "abd"))
    assert fixes({"abd": 1, "abe": 2, "xbf": 1}) == [second, first]
    assert fixes({"abd": 1, "abe": 2, "xbf": 4}) == [first, second]
    assert fixes({"abd": 1, "abe": 2, "xbf": 4000}) == [first]
    two_squares = (1, "022", ("xbc",))
    assert fixes({"abd": 1, "abe": 2, "xbc": 20}) == [second, two_squares]
    assert fixes({"abd": 1, "abe": 2, "xbc": 200}) == [two_squares, second]


def test_a_rating_is_the_skill_that_the_review_gives():
    game = Companion(load_game(ILLS, guesses=["fudgy", "mamma"]))
    # With fudgy the five take 11 guesses, with drill first 14, and with mamma first 16.
    assert game.rate("FUDGY") == Rating("fudgy", "best", 99, is_candidate=False)
    assert game.rate("drill") == Rating("drill", "poor", 39, is_candidate=True)
    assert game.rate("mamma").skill == 0
    game.play("drill", "win")
    assert game.review()[0].skill == 39
    with pytest.raises(InputError, match="already over"):
        game.rate("fudgy")


def test_on_several_boards_a_word_that_tells_nothing_is_poor():
    boards = Boards(load_game(ILLS, guesses=["fudgy", "mamma"]), 2, max_guesses=2)
    assert [boards.rate(word).verdict for word in (boards.advice().guess, "mamma")] == ["best", "poor"]
