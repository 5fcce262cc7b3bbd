"""Words typed in place of a list, as at Fallout's terminal."""

import json
from pathlib import Path

import pytest

from guesstree.player import load_tree

WORDS = "testing,running,hunting,wasting"
FALLOUT = ("--feedback", "matches", "--max-guesses", 4)


def test_play_takes_words(run):
    outcome = run("play", WORDS.upper(), *FALLOUT, typed="running 5\nwin\n")
    assert outcome.out.endswith("Solved in 2 guesses: hunting\n")


def test_next_rank_and_review_take_words(run):
    assert run("next", f" {WORDS.replace(',', ', ')},", "running:5", *FALLOUT).out == "hunting\n"
    assert len(json.loads(run("rank", WORDS, *FALLOUT, "--json").out)) == 4
    assert json.loads(run("review", WORDS, "testing", "hunting", *FALLOUT, "--json").out)["solved"]


def test_compile_takes_words_and_guesses_and_names_its_file(run):
    assert run("compile", "drill,frill,grill,krill,prill", "--guesses", "fudgy,").status == 0
    assert load_tree("words.tree.json").result.total == 11


@pytest.mark.parametrize("name", ["words", "my words", "ab.txt,cd.txt", "a,b.txt", "ab/c,de/f", "~a,bc"])
@pytest.mark.parametrize("command", ["compile", "next"])
def test_a_mistyped_file_is_not_words(run, command, name):
    outcome = run(command, name)
    assert outcome.status == 2
    assert repr(name) in outcome.err
    assert not list(Path().iterdir())


def test_words_that_cannot_be_taken_inline_are_told_how(run):
    assert "put them in a file" in run("next", "4*7=28,8/2=04").err
    assert "put commas between them" in run("next", "testing running").err
    assert "neither a file nor" in run("next", "my words").err


def test_a_file_with_a_comma_in_its_name_comes_first(run):
    Path("ab,cd").write_text("drill\nfrill\n")
    assert run("next", "ab,cd").out == "drill\n"


def test_half_typed_words_and_joined_lists_are_refused(run):
    assert "commas and no spaces" in run("next", "testing,", "running").err
    for name in ("answers", "guesses"):
        Path(name).write_text("drill\nfrill\n")
    assert "names several lists" in run("next", "answers,guesses").err
