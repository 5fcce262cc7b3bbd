"""Typed lines that can be read in two ways."""

import json
from pathlib import Path

import pytest


@pytest.mark.parametrize("typed", ["1,0", "1 0"])
def test_a_reply_of_pegs_is_no_code_of_two(run, typed):
    outcome = run("play", "01,02,10,12,20,21", "--feedback", "pegs", "--first", "01", typed=typed)
    assert "  1  01  1,0\n" in outcome.out


def test_a_move_is_no_word_of_two_letters(run):
    Path("rule.py").write_text("def rule(guess, secret):\n    return int(int(secret) < int(guess))\n")
    outcome = run("play", "1,2,10", "--feedback", "rule.py:rule", typed="1 0\n")
    assert "  1  1  0\n" in outcome.out


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1 1 2", "'1 1 2' has length"),
        ("re re gr", "length"),
        ("1 1 2 7", "'1127' is not in"),
        ("red red gren blue", "gren"),
    ],
)
def test_a_mistyped_code_is_refused_as_a_code(run, typed, cause):
    outcome = run("play", "mastermind-4x6", typed=typed)
    assert cause in outcome.err
    assert "Guess 2" not in outcome.out


def test_three_counts_are_a_reply_where_they_are_no_pegs(run):
    assert "  1  1123  1,1\n" in run("play", "mastermind-4x6", typed="\n1 1 2\n").out
    assert "  1,1\n" in run("play", "abc,acd", "--feedback", "pegs", typed="1,1,1\n").out


def test_a_question_that_starts_with_drop_is_asked(run):
    Path("t.csv").write_text("name,Colour?,Drop shaped?\na,red,yes\nb,blue,no\nc,green,no\n")
    outcome = run("play", "t.csv", "--feedback", "table", typed="drop shaped?\nyes\n")
    assert "  1  Drop shaped?  yes\n" in outcome.out


def test_a_host_warns_of_a_question_that_is_a_command_and_knows_its_secret(run):
    Path("t.csv").write_text("name,Undo\na,yes\nb,no\n")
    outcome = run("play", "t.csv", "--feedback", "table", "--host", typed="undo\n")
    assert "Here undo is a question" in outcome.err
    assert "Identified in 1 question" in outcome.out and "if yours" not in outcome.out


def test_what_a_rule_prints_stays_out_of_the_results(run, tmp_path):
    (tmp_path / "loud.py").write_text("def same(guess, secret):\n    print('asked')\n    return 0\n")
    status, out, err = run("compile", "a,b,c", "--feedback", "loud.py:same", "--json")
    assert (status, json.loads(out)["total"]) == (0, 6) and "asked" in err


def test_words_that_are_too_long_for_a_rule_are_not_cut_short(run, tmp_path):
    (tmp_path / "rule.py").write_text("def same(guess, secret):\n    return 0\n")
    (tmp_path / "long.txt").write_text(f"{'a' * 250}b\n{'a' * 250}c\n")
    status, _, err = run("compile", "long.txt", "--feedback", "rule.py:same")
    assert status == 2 and "at most 200 characters" in err
