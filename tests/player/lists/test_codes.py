"""The generated lists."""

from pathlib import Path

import pytest

from guesstree.compiler.tables import reply_table as table
from guesstree.player import Game, InputError, load_game
from guesstree.player.lists.codes import MAX_CODES


def test_mastermind_has_every_code_and_its_own_rules():
    codes = ("11", "12", "13", "21", "22", "23", "31", "32", "33")
    assert load_game("mastermind-2x3") == Game(codes, codes, feedback="pegs")
    assert len(load_game("mastermind-4x6").answers) == 1296


def test_colours_go_on_with_letters():
    assert "".join(load_game("mastermind-1x12").answers) == "123456789abc"
    assert load_game("mastermind-2x35").answers[-1] == "zz"


def test_bulls_and_cows_repeats_no_digit():
    game = load_game("bulls-and-cows")
    assert game.answers == game.guesses == tuple(f"{n:04}" for n in range(10_000) if len(set(f"{n:04}")) == 4)
    assert (len(game.answers), game.feedback, game.max_guesses) == (5040, "pegs", None)


def test_a_generated_list_serves_as_the_guesses():
    assert len(load_game(["12", "21"], guesses="mastermind-2x4").guesses) == 16


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("mastermind", "write mastermind-PxC"),
        ("mastermind-4", "write mastermind-PxC"),
        ("mastermind-PxC", "as in mastermind-4x6"),
        ("mastermind-4x-6", "write mastermind-PxC"),
        ("mastermind-4x6x2", "write mastermind-PxC"),
        ("mastermind-0x6", "0 pegs"),
        ("mastermind-17x1", "17 pegs"),
        ("mastermind-999999999x2", "999999999 pegs"),
        ("mastermind-4x0", "0 colours"),
        ("mastermind-2x36", "36 colours"),
        ("mastermind-4x16", "65,536 codes, and the limit is 63,245"),
        ("mastermind-16x35", "too large"),
    ],
)
def test_a_bad_size_is_refused_with_the_cause(name, cause):
    with pytest.raises(InputError, match=cause):
        load_game(name)


def test_the_limit_is_that_of_the_reply_table():
    def fits(codes):
        return codes <= min(table.MAX_ANSWERS, table.MAX_GUESSES) and codes * codes <= table.MAX_CELLS

    assert fits(MAX_CODES)
    assert not fits(MAX_CODES + 1)


@pytest.mark.parametrize("name", ["mastermind-mine", "mastermind-4x6.txt", "./mastermind-4x6"])
def test_a_file_with_a_like_name_is_read(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(name).write_text("ab cd")
    assert load_game(name).answers == ("ab", "cd")
