"""A start from letters that are given."""

import pytest

from guesstree.player import InputError, load_game, load_tree, save_tree, tree_from_strategy

WORDS = ["cat", "cot", "cub", "dog"]


def test_other_words_stop_being_answers_and_are_not_suggested():
    game = load_game(WORDS, known="C__", guesses=["cry", "toy"], weights=dict(cat=1, cot=2, cub=3, dog=4))
    assert (game.answers, game.weights) == (("cat", "cot", "cub"), (1, 2, 3))
    assert game.suggest == ("cat", "cot", "cry", "cub")
    assert [word for word in game.guesses if game.fits(word, [])] == ["cat", "cot", "cry", "cub"]
    assert {"dog", "toy"} <= set(game.guesses)
    assert load_game(WORDS, known="c..", suggest=["cat", "dog"]).suggest == ("cat",)


@pytest.mark.parametrize("mode", ["hard", "strict"])
def test_a_mode_makes_them_illegal(mode):
    game = load_game(WORDS, known="?o?", mode=mode)
    assert (game.answers, game.guesses, game.suggest) == (("cot", "dog"), ("cot", "dog"), None)


def test_a_tree_keeps_them(tmp_path):
    save_tree(tree_from_strategy(load_game(WORDS, known="c__"), lambda left, _: left[0]), tmp_path / "tree")
    assert load_tree(tmp_path / "tree").game.known == ("c", None, None)


def test_signs_and_long_letters_can_be_known():
    assert load_game(["3-1=2", "1+1=2", "2*1=2"], known="_*___").answers == ("2*1=2",)
    assert load_game(["ijs", "is", "as"], digraphs="ij", known="ij_").answers == ("ijs",)


@pytest.mark.parametrize(
    ("pattern", "cause"), [("c", "has length 1"), ("x__", "no answer fits"), (3, "a pattern")]
)
def test_refusals(pattern, cause):
    with pytest.raises(InputError, match=cause):
        load_game(WORDS, known=pattern)
