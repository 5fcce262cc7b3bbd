"""The ways in which other games write their guesses and replies."""

import pytest

from guesstree.player import InputError, load_game
from guesstree.player.rules.replies import read_listed, read_reply, show_word
from guesstree.player.tree.opening import read_opening

WORDLE = load_game(["crane"])
FALLOUT = load_game(["testing"], feedback="matches")
WORD500 = load_game(["crane"], feedback="pegs")
PEGS = load_game("mastermind-4x6")
BOX = load_game("mastermind-3x4", colours="Black, white,blue,red")


@pytest.mark.parametrize(
    ("game", "reply", "forms"),
    [
        (FALLOUT, "3", ["3/7", "3 / 7", "3/7 correct.", "Likeness=3", ">Likeness = 3", "likeness 3"]),
        (FALLOUT, "win", ["7/7", "Likeness=7"]),
        (PEGS, "1,2", ["1S2B", "1s 2b", "2B1S", "+1-2", "+1 -2", "-2+1", "+1\u22122", "1,2,1"]),
        (PEGS, "2,0", ["2S", "+2"]),
        (PEGS, "0,2", ["-2", "0S2B"]),
        (WORD500, "1,3", ["1,3,1", "1 3 1"]),
        (WORDLE, "21002", ["🟩🟪⬛⬛🟩", "gpbbg", "🟥🟡🟦🟦🟥", "🟥🟨🟦🟦🟥", "rybbr", "🟧🟦⬜⬜🟧"]),
        (WORDLE, "20000", ["🟥🟦🟦🟦🟦", ":red_square:" + ":blue_square:" * 4]),
        (WORDLE, "01000", ["🟦🟡🟦🟦🟦", ":blue_square::large_yellow_circle:" + ":blue_square:" * 3]),
        (WORDLE, "21111", ["🟧🟦🟦🟦🟦", "🟥🟡🟡🟡🟡"]),
        (WORDLE, "11111", ["🟦🟦🟦🟦🟦"]),  # Sutom always shows its first letter in red.
        (WORDLE, "win", ["🟥🟥🟥🟥🟥"]),
    ],
)
def test_replies(game, reply, forms):
    assert {form: read_reply(game, form) for form in forms} == dict.fromkeys(forms, reply)


@pytest.mark.parametrize(
    ("game", "typed", "cause"),
    [
        (FALLOUT, "3/8", "7 letters, not 8"),
        (FALLOUT, "8/7", "0 to 7"),
        (WORD500, "1,3,2", "add up to 5"),
        (PEGS, "+3-2", "at most 4"),
        (WORDLE, "🟩🟨🟥🟥🟥", "no green"),
        (WORDLE, "gyrrr", "no green"),
        (WORDLE, "🟥🟦⬛⬛⬛", "no grey"),
        (WORDLE, "🟨🟦⬛⬛⬛", "both yellow and blue"),
    ],
)
def test_a_reply_that_could_be_misread_is_refused(game, typed, cause):
    with pytest.raises(InputError, match=cause):
        read_reply(game, typed)


@pytest.mark.parametrize("typed", ["1 1 2 3", "1,1,2,3", "1, 1, 2, 3", "1-1-2-3", "Red red GR blue", "rrgb"])
def test_a_code_by_its_pegs(typed):
    assert read_listed(PEGS, typed) == "1123"
    assert read_opening(PEGS, typed) == ("1123",)


def test_an_opening_is_still_split_at_commas():
    assert read_opening(PEGS, "1122,red red blue blue") == ("1122", "1133")


def test_an_equation_keeps_its_signs():
    assert read_listed(load_game(["3-1=2", "1+1=2"]), "3 - 1 = 2") == "3-1=2"


def test_the_colours_of_ones_own_box():
    assert read_listed(BOX, "red, bla, w") == "412"
    assert all(read_listed(BOX, show_word(BOX, code)) == code for code in BOX.guesses)
    assert (show_word(BOX, "412"), show_word(PEGS, "1123")) == ("red black white", "1123")


@pytest.mark.parametrize(
    ("game", "typed", "cause"),
    [
        (BOX, "bl red red", "could be black or blue"),
        (PEGS, "red red white red", "'white' is none of the colours"),
        (PEGS, "red red red", "length 3"),
        (PEGS, "1 1 2 7", "not in this game's list"),
    ],
)
def test_a_code_that_is_not_plain_is_refused(game, typed, cause):
    with pytest.raises(InputError, match=cause):
        read_listed(game, typed)


@pytest.mark.parametrize(
    ("name", "colours", "cause"),
    [
        ("mastermind-2x3", "red,blue", "have 3 colours"),
        ("mastermind-2x2", "red,Red", "named twice"),
        ("mastermind-2x2", "red,2", "one word"),
        ("bulls-and-cows-2", "red,blue", "is for codes"),
    ],
)
def test_colours_that_do_not_suit(name, colours, cause):
    with pytest.raises(InputError, match=cause):
        load_game(name, colours=colours)
