"""--exclude, --suggest, --avoid and drop, and what advice says of the words that it leaves out."""

import json
from pathlib import Path

import pytest
from sample_trees import ILLS

from guesstree.player import load_tree


@pytest.mark.parametrize(
    "options",
    [
        ["--exclude", "KRILL, drill"],
        ["--exclude", "past.txt,drill"],
        ["--exclude", "krill", "--exclude", "drill"],
    ],
)
def test_words_and_files_are_joined(run, ills_file, options):
    Path("ills.txt").write_text("\n".join(ILLS))
    Path("past.txt").write_text("krill\n")
    assert run("compile", "ills.txt", *options).status == 0
    assert load_tree("ills.tree.json").game.answers == ("frill", "grill", "prill")
    assert json.loads(run("next", ills_file, *options, "--json").out)["remaining"] == 3


@pytest.mark.parametrize("flag", ["--exclude", "--suggest", "--avoid"])
@pytest.mark.parametrize("name", ["past.txt", "pasts", "past", ""])
@pytest.mark.parametrize("command", ["next", "compile"])
def test_a_mistyped_file_is_not_taken_for_a_word(run, flag, name, command):
    Path("ills.txt").write_text("\n".join(ILLS))
    error = f"guesstree: {flag} {name!r} is not a file, a bundled list or one of the guesses\n"
    assert run(command, "ills.txt", flag, name) == (2, "", error)


def test_a_tree_takes_words_to_suggest_and_to_avoid(run, ills_file):
    assert run("next", ills_file, "fudgy:00000").out == "krill\n"
    assert run("next", ills_file, "fudgy:00000", "--avoid", "krill").out == "prill\n"
    assert run("next", ills_file, "fudgy:00000", "--suggest", "fudgy,prill").out == "prill\n"


def test_next_and_review_take_a_list_and_its_options(run):
    assert run("next", "wordle", "salet:00011", "--mode", "hard") == run("next", "wordle-hard", "salet:00011")
    assert "letter 1 must be s" in run("review", "wordle", "salet", "crony", "sadly", "--mode", "hard").err


@pytest.mark.parametrize("line", ["drop KRILL", "drop", "\ndrop"])
def test_drop_and_its_undo(run, ills_file, line):
    shown = run("play", ills_file, typed=f"00000\n{line}\nundo\n").out
    headings = [line for line in shown.splitlines() if line.startswith("Guess 2")]
    both = "Guess 2: krill  (2 candidates)"
    assert headings == [both, "Guess 2: prill  (1 candidate)", both]


def test_drop_is_still_a_guess_where_it_is_a_word(run):
    assert run("play", "jotto-4", typed="drop\nwin\n").out.endswith("in 1 guess: dorp or drop or prod\n")


def test_a_guarantee_says_which_words_it_leaves_out(run):
    game = load_tree("wordle").game
    others = [word for word in set(game.guesses) - set(game.answers) if game.reply("salet", word) == "01002"]
    caveat = f"holds for the listed answers; {len(others)} other legal words also fit"
    report = json.loads(run("next", "wordle", "salet:01002", "--json").out)
    assert report["also_fit"] == len(others)
    outcome = run("next", "wordle", "salet:01002")
    assert outcome.out == f"{report['guess']}\n"
    assert caveat in outcome.err
    assert caveat in run("play", "wordle", typed="01002\n").err


def test_the_last_candidate_is_not_named_as_a_fact(run, ills_file):
    assert "It is prill, if your word is on the list." in run("play", ills_file, typed="00000\n02222\n").err


def test_a_cap_that_is_ruled_out_is_not_blamed_on_the_search(run):
    warning = run("play", "wordle", "--max-guesses", 3).err
    assert "It is proven impossible" in warning
    assert "short a search" not in warning


def test_fix_keeps_later_guesses_in_hard_mode(run):
    outcome = run("play", "wordle-hard", typed="00000\ncrony 00000\nfix 1 20000\n")
    assert "not legal" not in outcome.err
    assert "  1  s  a  l  e  t  20000\n  2  c  r  o  n  y  00000\n" in outcome.out


def test_slips_of_a_hurried_player(run, ills_file):
    assert "now play fudgy, and type its reply" in run("play", ills_file, typed="\n\n").err
    assert run("play", ills_file, typed="\nkrill\nwin\n").out.endswith("Solved in 1 guess: krill\n")
    assert "taken for fudgy, as 'krll' was refused" in run("play", ills_file, typed="krll\n00000\n").err
