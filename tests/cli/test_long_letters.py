"""A letter of several code points is one tile, and wide letters line up."""

from wcwidth import wcswidth

from guesstree.cli.terminal.output import table
from guesstree.companion import Companion
from guesstree.companion.equivalence import are_equivalent
from guesstree.player import load_game

DUTCH = ["ijs", "ijl", "bij", "zij", "el"]


def test_clues_and_conflicts_name_whole_letters():
    companion = Companion(load_game(DUTCH, digraphs=["ij"]), [("ijs", "10")])
    assert (companion.clues().elsewhere, companion.clues().excluded) == ({"ij": (1,)}, ("s",))
    companion.play("bij", "00")
    assert "square 2 (ij) of row 2 is green" in companion.conflict().message


def test_a_digraph_is_renamed_as_one_letter():
    game = load_game(["ija", "aij", "aa", "ijij"], digraphs=["ij"])
    assert are_equivalent(game, "aa", "ijij")
    assert not are_equivalent(game, "aa", "aij")


def test_hard_mode_counts_tiles():
    companion = Companion(load_game(DUTCH, digraphs=["ij"], mode="hard"), [("bij", "02")])
    assert companion.position().guesses == ("bij", "zij")


def test_the_board_lines_up(run):
    words = "日本,ab,ก็ก,本a"
    out = run("play", words, "--letters", "graphemes", typed="ก็ก 00\nab 00\n").out
    rows = [line for line in out.splitlines() if line.endswith(" 00")][-2:]
    assert rows == ["  1  ก็  ก  00", "  2  a  b  00"]
    out = run("play", words, "--letters", "graphemes", typed="ab 00\n日本 00\n").out
    assert [line for line in out.splitlines() if line.endswith(" 00")][-2:] == [
        "  1  a   b   00",
        "  2  日  本  00",
    ]


def test_tables_line_up():
    assert {wcswidth(line) for line in table([("日本", "x"), ("ก็", "x"), ("abc", "x")]).splitlines()} == {7}


def test_the_squares_of_a_long_word_are_no_share(run):
    outcome = run("play", "abcdefghij,klmnopqrst", typed="⬛" * 10 + "\nwin\n")
    assert outcome.out.endswith("Solved in 2 guesses: klmnopqrst\n")
