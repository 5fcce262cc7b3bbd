"""A letter of several code points is one tile. Each game is held against its twin with plain letters."""

import itertools
import random
import subprocess
import sys

import pytest

from guesstree.player import InputError, load_game, load_tree, save_tree, tree_from_strategy, verify
from guesstree.player.rules.replies import check_possible, read_listed

ALPHABETS = [
    (["क", "कि", "की", "म"], {"letters": "graphemes"}),
    (["i", "ij", "ch", "c"], {"digraphs": "ij,ch"}),
    (["ch", "x\u0301", "c", "x"], {"letters": "graphemes", "digraphs": "ch"}),
]


@pytest.mark.parametrize(("alphabet", "options"), ALPHABETS)
@pytest.mark.parametrize(
    ("feedback", "mode"), [("wordle", "hard"), ("matches", "strict"), ("jotto", "normal"), ("pegs", "strict")]
)
def test_a_game_plays_as_its_plain_twin(alphabet, options, feedback, mode, tmp_path):
    twins = {
        "".join(alphabet["abcd".index(each)] for each in plain): "".join(plain)
        for plain in random.Random(1).sample(list(itertools.product("abcd", repeat=3)), 30)
    }
    game = load_game(list(twins), feedback=feedback, mode=mode, **options)
    plain = load_game(list(twins.values()), feedback=feedback, mode=mode)
    assert game.length == 3
    for guess, secret in itertools.product(list(twins)[:6], twins):
        reply = game.reply(guess, secret)
        assert reply == plain.reply(twins[guess], twins[secret])
        check_possible(game, guess, reply)
        assert secret in game.rule.sieve([secret], (guess, reply))
        legal = game.legal(twins, [(guess, reply)])
        assert tuple(map(twins.get, legal)) == plain.legal(twins.values(), [(twins[guess], reply)])
    tree = tree_from_strategy(game, lambda candidates, _: min(candidates, key=twins.get))
    save_tree(tree, tmp_path / "tree")
    assert load_tree(tmp_path / "tree") == tree
    assert verify(tree).histogram == tree_from_strategy(plain, lambda left, _: min(left)).result.histogram


def test_typed_words_are_counted_in_letters():
    game = load_game(["ijs", "as"], digraphs="ij")
    assert read_listed(game, "IJS") == read_listed(game, "ij s") == "ijs"
    with pytest.raises(InputError, match="'ij' has length 1"):
        game.reply("ij", "as")


def test_jamo_may_be_typed_loose_or_as_syllables():
    game = load_game(["학교", "한우"], letters="jamo")
    assert (game.length, game.reply("학교", "한우")) == (5, "22000")
    assert read_listed(game, "ㅎㅏㄱㄱㅛ") == "학교"


def test_a_stored_tree_needs_no_library(tmp_path):
    game = load_game(["किम", "मकी", "chम"], letters="graphemes", digraphs="ch")
    save_tree(tree_from_strategy(game, lambda candidates, _: candidates[0]), tmp_path / "tree")
    program = (
        "import sys; sys.modules['regex'] = None; from guesstree.player import load_tree, verify;"
        "tree = load_tree(sys.argv[1]); verify(tree);"
        "print(tree.game.reply('\\u092e\\u0941\\u092e', tree.game.answers[0]))"
    )
    assert subprocess.check_output([sys.executable, "-c", program, tmp_path / "tree"], text=True) == "02\n"
