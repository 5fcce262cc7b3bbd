"""The corners of the rule for withheld words. The random games of the other tests cover the rest."""

from dataclasses import replace

import pytest

from guesstree.compiler import compile_game, compile_tree, rank_openers
from guesstree.player import NoTreeError, VerificationError, load_game, verify


def test_no_guess_is_wasted_to_unlock_a_last_resort():
    probes = ["rzzz", "dzzz", "fzzz", "hzzz", "jzzz"]
    answers = ["qabc", "qade", "qfbg", "qhic", "qjkl"]
    game = load_game(answers, guesses=[*probes, "qzzz"], suggest=[*probes, "qzzz"], mode="hard")
    assert compile_game(game).tree.result.first != "qzzz"
    forced = compile_game(game, first="qzzz").tree
    verify(forced)
    with pytest.raises(VerificationError, match="qzzz tells nothing"):
        verify(replace(forced, result=replace(forced.result, forced_first=False)))


def test_a_last_resort_is_ranked_when_no_other_opener_tells_anything():
    game = load_game(["ab", "cd"], guesses=["zz"], suggest=["zz"], max_guesses=2)
    assert [(opener.word, opener.total) for opener in rank_openers(game)] == [("ab", 3), ("cd", 3)]


def test_no_tree_is_claimed_only_for_the_words_that_may_be_suggested():
    with pytest.raises(NoTreeError, match="within 2 guesses with the words that may be suggested"):
        compile_tree(["ba", "ca", "da"], guesses=["bc"], avoid=["bc"], max_guesses=2)
