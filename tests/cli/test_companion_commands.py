"""play, next and review as a daily player uses them, through a pipe."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sample_trees import ILLS

from guesstree.companion import Host
from guesstree.player import load_game, load_tree


@pytest.mark.parametrize(
    "typed",
    [
        "\n00000\n\nwin\n",
        "bbbbb\nggggg\n",
        "FUDGY\n⬛⬛⬛⬛⬛\nkrill\n22222\n",
        "\ufefffudgy 0 0 0 0 0\r\nkrill:win\r\n",
        "drill\nundo\n\nfudgy .....\nreset\nundo\nwin\n",
        "00010\nfix 1 00000\nwin\n",
    ],
)
def test_ways_to_play_one_game(run, ills_file, typed):
    outcome = run("play", ills_file, typed=typed)
    assert outcome.status == 0
    assert "Guess 2: krill  (2 candidates)\n  from here 1.50 guesses expected, 2 at most" in outcome.out
    assert outcome.out.endswith("Solved in 2 guesses: krill\n")


def test_each_mistake_gets_its_reason_and_another_try(run, ills_file):
    outcome = run("play", ills_file, typed="trill\noops\n0000\n22221\n11111\nhint\nundo\n00000\nwin\n")
    for cause in ("not in this game's list", "has length 4", "its length is 4", "cannot get", "fudgy:11111"):
        assert cause in outcome.err
    assert outcome.out.endswith("Solved in 2 guesses: krill\n")


@pytest.mark.parametrize("typed", ["", "quit\n00000\n", "\nEXIT\n00000\n"])
def test_play_leaves_cleanly(run, typed):
    outcome = run("play", "wordle", typed=typed)
    assert outcome.status == 0
    assert outcome.out.startswith("Guess 1: salet  (2315 candidates)\n")
    assert "Guess 2" not in outcome.out


@pytest.mark.parametrize("typed", ["play reset\nwin\n", "reset win\n", "reset:22222\n"])
def test_a_command_that_is_a_word_can_be_played(run, typed):
    assert run("play", typed=typed).out.endswith("Solved in 1 guess: reset\n")


def test_the_board_and_the_clues(run):
    shown = run("play", "wordle", typed="01002\nshow\n").out
    assert "  1  s  a  l  e  t  01002\n" in shown
    assert "  known     _ _ _ _ t\n  elsewhere a (not 2)\n  excluded  e l s\n" in shown
    assert " abbot " in shown
    assert "\x1b" not in shown


def test_the_opening_hints(run):
    hints = json.loads(run("next", "wordle", "--hints", "--json").out)["hints"]
    rows = {key: [(h["word"], round(h["expected"], 2), h["largest"]) for h in hints[key]] for key in hints}
    assert rows["by_expected"] == [("roate", 60.42, 195), ("raise", 61.0, 168), ("raile", 61.33, 173)]
    assert rows["by_largest"] == [("raise", 61.0, 168), ("arise", 63.73, 168), ("aesir", 69.88, 168)]


def test_next_off_the_tree(run, ills_file):
    outcome = run("next", ills_file, "drill:02222", "--time-limit", 30)
    assert outcome == (
        0,
        "fudgy\n",
        "from here 2.25 guesses expected, 3 at most; off the tree, proven optimal\n",
    )
    assert not json.loads(run("next", ills_file, "drill:win", "--json").out)["on_tree"]


def test_next_turns_to_the_guess_list(run):
    outcome = run("next", "wordle-nyt", "crane:00220", "giant:20220", "gland:20220", "--json", "--hints")
    report = json.loads(outcome.out)
    assert (outcome.status, report["remaining"], report["unlisted"], report["on_tree"]) == (0, 4, True, False)
    assert "No answer on the list fits" in outcome.err


def test_a_plain_list_is_played_past_its_cap(run):
    Path("ills.txt").write_text("\n".join(ILLS))
    typed = "".join(f"{word} 02222\n" for word in ILLS[:4]) + "win\n"
    outcome = run("play", "ills.txt", "--max-guesses", 3, "--time-limit", 30, typed=typed)
    assert "cannot be promised; this line of play has a 60% chance" in outcome.err
    assert "The cap of 3 is used up" in outcome.err
    assert outcome.out.endswith("Solved in 5 guesses: prill\n")


def test_options_find_the_bundled_tree_for_them(run):
    assert "3.51 guesses expected, 6 at most; proven optimal" in run("play", "wordle", "--mode", "hard").out


def test_exclude_when_compiling_and_playing(run, ills_file):
    Path("ills.txt").write_text("\n".join(ILLS))
    Path("past.txt").write_text("KRILL\n")
    assert run("compile", "ills.txt", "--exclude", "past.txt").status == 0
    game = load_tree("ills.tree.json").game
    assert ("krill" in game.answers, "krill" in game.guesses) == (False, True)
    assert run("next", ills_file, "fudgy:00000", "--exclude", "past.txt").out == "prill\n"
    assert "Guess 2: prill" in run("play", ills_file, "--exclude", "past.txt", typed="fudgy 00000\n").out


def test_a_hosted_game_keeps_its_secret_and_ends_in_a_review(run, ills_file):
    secret = Host(load_game(ILLS), seed="7").secret
    left = run("play", ills_file, "--host", "--seed", 7, typed="\n")
    assert left.out == f"Guess 1  (5 candidates)\nThe secret was {secret}.\n"
    outcome = run("play", ills_file, "--host", "--seed", 7, typed=f"hint\n\n{secret}\n")
    assert "by largest" in outcome.out
    assert f"Solved in 2 guesses: {secret}\n" in outcome.out
    assert "5 -> " in outcome.out


def test_review_of_a_secret_that_is_no_answer(run, ills_file):
    report = json.loads(run("review", ills_file, "drill", "fudgy", "--json").out)
    assert [(move["after"], move["unlisted"], move["luck"]) for move in report["moves"]] == [
        (1, True, None)
    ] * 2


def test_review_of_a_lost_game(run):
    outcome = run("review", "wordle", *["salet"] * 6, "sadly")
    assert outcome.out.endswith("Not solved within the cap of 6.\n")
    assert "guesstree X/6: skill" in outcome.out
    figures = run("review", "wordle", *["salet"] * 6, "sadly", "--figures")
    assert "! may overrun the cap of 6." in figures.out


def test_a_review_names_the_better_word_and_its_summary_names_none(run, ills_file):
    glance, summary, _ = run("review", ills_file, "drill", "krill").out.split("\n\n")
    # At the start drill takes 2.8 guesses and fudgy 2.2. After it krill takes 2.5 and fudgy 2.25.
    assert [line.split()[6:] for line in glance.splitlines()[1:3]] == [
        ["39", "40", "fudgy"],
        ["74", "87", "fudgy"],
    ]
    assert summary.splitlines() == [
        "guesstree 2: skill 57, luck 64",
        "⬛🟩🟩🟩🟩 skill 39, luck 40",
        "🟩🟩🟩🟩🟩 skill 74, luck 87",
    ]


def test_a_conflict_offers_further_corrections_as_commands(run):
    lines = "salet 22100\nsadly 02222\n"
    command, word = re.findall(r"(fix \d \w+) +\(leaves (\w+)", run("play", "wordle", typed=lines).err)[0]
    assert run("play", "wordle", typed=lines + command).out.endswith(f"Solved in 2 guesses: {word}\n")


def test_a_tree_cannot_steer_the_terminal(run, ills_file):
    ills_file.write_text(ills_file.read_text().replace("fudgy", "f\\u001b[2J"))
    for command in ("next", "play", "verify"):
        outcome = run(command, ills_file)
        assert "\x1b" not in outcome.out + outcome.err


LINES = ["", "undo", "reset", "fix", "fix 1 00000", "fix 9 x", "show", "hint", "help", "play", "play krill"]
LINES += ["win", "00000", "02222", "11111", "drill", "fudgy 00010", ":"]


@settings(max_examples=40, suppress_health_check=list(HealthCheck))
@given(lines=st.lists(st.sampled_from(LINES) | st.text(max_size=6), max_size=12), host=st.booleans())
def test_no_typing_ends_in_an_error(run, ills_file, lines, host):
    options = ["--host", "--seed", "1"] * host
    assert run("play", ills_file, *options, typed="\n".join(lines)).status == 0


def test_the_shell_completes_bundled_names():
    asked = {
        "_GUESSTREE_COMPLETE": "complete_bash",
        "COMP_WORDS": "guesstree next wordle-h",
        "COMP_CWORD": "2",
    }
    command = [sys.executable, "-m", "guesstree.cli"]
    assert subprocess.check_output(command, env=os.environ | asked, text=True).split() == ["wordle-hard"]
