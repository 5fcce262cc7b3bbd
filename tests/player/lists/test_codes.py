"""The generated lists."""

from pathlib import Path

import pytest

from guesstree.compiler import compile_tree
from guesstree.compiler.tables import limits as table
from guesstree.player import Game, InputError, load_game
from guesstree.player.lists.codes import MAX_CODES, PATTERNS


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


@pytest.mark.parametrize("digits", [1, 2, 3, 5])
def test_bulls_and_cows_of_other_sizes(digits):
    codes = tuple(code for n in range(10**digits) if len(set(code := f"{n:0{digits}}")) == digits)
    assert load_game(f"bulls-and-cows-{digits}") == Game(codes, codes, feedback="pegs")
    codes = tuple(code for code in codes if code[0] != "0")
    assert load_game(f"bulls-and-cows-{digits}-no-leading-zero") == Game(codes, codes, feedback="pegs")


def test_bulls_and_cows_has_four_digits_unless_it_says():
    assert load_game("bulls-and-cows-4") == load_game("bulls-and-cows")
    assert len(load_game("bulls-and-cows-no-leading-zero").answers) == 4536


def test_mastermind_without_repeats_has_the_published_total():
    assert load_game("mastermind-2x3-no-repeats").guesses == ("12", "13", "21", "23", "31", "32")
    result = compile_tree("mastermind-4x6-no-repeats", jobs=1).result
    assert (result.answers, result.total, result.proven) == (360, 1446, True)


def test_list_shows_every_pattern_and_each_names_a_game(run):
    shown = run("list").out.split()
    for pattern in PATTERNS:
        assert pattern in shown
        assert load_game(pattern.replace("PxC", "3x5").replace("P", "3")).length == 3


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
        ("Mastermind-4x6", "write mastermind-PxC"),
        ("mastermind4x6", "write mastermind-PxC"),
        ("mastermind-4x6-norepeat", "mastermind-4x6-no-repeats"),
        ("mastermind-4x6-no-leading-zero", "write mastermind-PxC"),
        ("mastermind-6x4-no-repeats", "6 pegs need at least 6 colours"),
        ("mastermind-7x9-no-repeats", "181,440 codes"),
        ("bulls-and-cows-0", "0 digits"),
        ("bulls-and-cows-11", "11 digits"),
        ("bulls-and-cows-6", "151,200 codes"),
        ("bulls-and-cows-6-no-leading-zero", "136,080 codes"),
        ("bulls-and-cows-4x10", "write bulls-and-cows-P"),
        ("bulls-and-cows-no-zero", "bulls-and-cows-4-no-leading-zero"),
        ("Bulls and Cows", "write bulls-and-cows-P"),
        ("bulls-cows", "write bulls-and-cows-P"),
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


@pytest.mark.parametrize(
    "name", ["mastermind-mine", "bulls-and-cows-mine", "mastermind-4x6.txt", "./mastermind-4x6"]
)
def test_a_file_with_a_like_name_is_read(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(name).write_text("ab cd")
    assert load_game(name).answers == ("ab", "cd")
