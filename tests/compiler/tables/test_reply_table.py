"""Each fast table against its plain rule."""

from itertools import product

import pytest
from brute_force import optimum
from hypothesis import given, settings
from hypothesis import strategies as st

from guesstree.compiler import compile_game
from guesstree.compiler.tables import by_features, limits
from guesstree.compiler.tables.reply_table import Table
from guesstree.player import Game, InputError, load_game
from guesstree.player.rules.feedback import RULES


def assert_same_parts(table):
    """Ids and written replies must pair off one to one, for each guess."""
    answers = table.words[: table.answer_count]
    assert table.cells.max() < table.replies
    for column, guess in enumerate(table.words):
        ids, replies = table.cells[:, column].tolist(), [table.game.reply(guess, word) for word in answers]
        assert len(set(zip(ids, replies, strict=True))) == len(set(ids)) == len(set(replies)), guess


@st.composite
def word_lists(draw):
    length, alphabet = draw(st.integers(1, 16)), draw(st.sampled_from(["ab", "abc", "aßя語😀"]))
    words = st.sets(st.text(alphabet, min_size=length, max_size=length), min_size=1, max_size=20)
    answers = draw(words)
    return tuple(sorted(answers)), tuple(sorted(answers | draw(words)))


@pytest.mark.parametrize("feedback", RULES)
@settings(max_examples=60)
@given(word_lists(), st.sampled_from(["guess", "identify"]))
def test_a_table_splits_as_its_plain_rule_does(feedback, lists, finish):
    assert_same_parts(Table(Game(*lists, feedback=feedback, finish=finish)))


@pytest.mark.parametrize("feedback", RULES)
@pytest.mark.parametrize("finish", ["guess", "identify"])
@pytest.mark.parametrize(
    ("alphabet", "options"),
    [
        (["ij", "j", "a", "ch"], {"digraphs": ("ch", "ij")}),
        (["कि", "क", "का", "र"], {"letters": "graphemes"}),
    ],
)
def test_a_letter_of_several_code_points_is_one_letter(feedback, finish, alphabet, options):
    """The game is that of the same words in plain letters."""
    plain = ["".join(word) for word in product("abcd", repeat=3)][::3]
    words = tuple(sorted("".join(alphabet["abcd".index(letter)] for letter in word) for word in plain))
    game = Game(words, words, feedback, finish=finish, **options)
    assert_same_parts(Table(game))
    twin = Game(tuple(plain), tuple(plain), feedback, finish=finish)
    assert compile_game(game, jobs=1).tree.result.total == compile_game(twin, jobs=1).tree.result.total


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_syllables_are_searched_as_their_jamo(mode):
    words = tuple(sorted(["학교", "가방", "바람", "사람", "사랑", "하늘", "마을", "가을", "박수", "국수"]))
    game = Game(words, words, mode=mode, letters="jamo")
    assert_same_parts(Table(game))
    loose = tuple(sorted("".join(game.spell(word)) for word in words))
    assert compile_game(game, jobs=1).tree.result.total == optimum(Game(loose, loose, mode=mode))[0]


@pytest.mark.parametrize("length", [5, 6, 10, 11, 16])
def test_tables_of_many_long_words_also_when_filled_in_pieces(length, monkeypatch):
    monkeypatch.setattr(by_features, "_WORKING_CELLS", 5000)
    words = {
        "".join("abcd"[(i * 2654435761 >> 2 * place) % 4] for place in range(length)) for i in range(330)
    }
    table = Table(load_game(words))
    assert table.cells.itemsize == (1 if length == 5 else 2)
    assert_same_parts(table)


def test_a_game_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ANSWERS", 2)
    with pytest.raises(InputError, match="3 answers by 3 guesses is too large"):
        Table(load_game(["a", "b", "c"]))


def test_a_table_over_the_budget_is_refused_with_what_would_fit():
    with pytest.raises(InputError, match=r"budget is too small.* 2 answers would fit"):
        Table(load_game(["a", "b", "c"]), memory=150)
