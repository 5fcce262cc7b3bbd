"""The commands that read a tree: next, solve, verify and list."""

import json
import os
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "guesstree.cli"]


def test_next_prints_the_guess_alone(run, ills_file):
    assert run("next", ills_file) == (0, "fudgy\n", "")
    assert run("next", ills_file, "FUDGY:00000", "krill:02222") == (0, "prill\n", "")


def test_next_as_json(run, ills_file):
    outcome = run("next", ills_file, "fudgy:00000", "--json")
    assert json.loads(outcome.out) == {
        "guess": "krill",
        "remaining": 2,
        "on_tree": True,
        "expected": 1.5,
        "guaranteed": 2,
        "proven": True,
        "claim": "proven optimal",
        "within_cap": True,
        "chance": 1.0,
        "cap_ruled_out": False,
        "unlisted": False,
        "also_fit": 0,
    }


def test_next_after_a_win_has_no_guess(run, ills_file):
    assert run("next", ills_file, "fudgy:00000", "krill:22222") == (0, "", "Solved in 2 guesses: krill\n")


def test_solve_prints_each_move(run, ills_file):
    assert run("solve", ills_file, "PRILL")[:2] == (0, "fudgy 00000\nkrill 02222\nprill win\n")


def test_verify_says_what_it_checks(run, ills_file):
    outcome = run("verify", ills_file)
    assert outcome.status == 0
    assert "total    11\n" in outcome.out
    assert "      3        1  ##########\n" in outcome.out
    assert "The file claims: proven optimal." in outcome.out


def test_verify_as_json(run, ills_file):
    counts = {"answers": 5, "first": "fudgy", "total": 11, "average": 2.2, "worst": 3}
    assert json.loads(run("verify", ills_file, "--json").out) == {**counts, "histogram": {"2": 4, "3": 1}}


def test_list_shows_lists_and_trees(run):
    rows = [line.split()[:3] for line in run("list").out.splitlines()]
    assert ["wordle-nyt", "2309", "14855"] in rows
    assert ["wordle", "salet", "7920"] in rows


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ("next tree.json fudgy:11111", 1, "no answer fits fudgy:11111"),
        ("next tree.json fudgy:0000", 2, "write 5 digits"),
        ("next tree.json fudgy", 2, "write GUESS:REPLY"),
        ("next tree.json trill:02222", 2, "'trill' is not in this game's list"),
        ("next tree.json drill:22221", 2, "no other place for the yellow l"),
        ("next tree.json --time-limit nan", 2, "positive number of seconds"),
        ("next tree.json --exclude jotto-3", 2, "words have length 5"),
        ("next wordle --exclude wordle", 2, "every answer is excluded"),
        ("review tree.json drill trill", 2, "'trill' is not in this game's list"),
        ("review tree.json drill frill drill", 2, "already over"),
        ("review wordle-hard salet crony sadly", 2, "letter 1 must be s"),
        ("play tree.json --mode hard", 2, "--mode is for a word list"),
        ("play tree.json --seed 1", 2, "--host"),
        ("play absent.txt", 2, "'absent.txt' is neither a file"),
        ("next tree.json fudgy:00000 krill:win prill:win", 2, "already over"),
        ("next absent.json", 2, "'absent.json' is neither a file"),
        ("next", 2, "Missing argument 'TREE'"),
        ("solve tree.json fudgy", 2, "not one of this tree's answers"),
        ("verify tree.json --max-guesses 2", 1, "the secret prill fails"),
        ("verify tree.json --max-guesses two", 2, "'two'"),
        ("verify tree.json --answers wordle", 1, "the secret "),
        ("verify tree.json --guesses words.txt", 1, "'fudgy' is illegal"),
        ("verify words.txt", 2, "not UTF-8 JSON"),
        ("verify .", 2, "cannot read '.'"),
        ("frobnicate", 2, "No such command"),
    ],
)
def test_a_failure_is_one_line_and_a_status(run, ills_file, command, status, cause):
    ills_file.with_name("words.txt").write_text("drill")
    outcome = run(*command.split())
    assert (outcome.status, outcome.out) == (status, "")
    assert outcome.err.count("\n") == 1
    assert cause in outcome.err


def test_a_closed_pipe_ends_quietly(ills_file):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "verify", ills_file], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(
    "command", ["next tree.json", "solve tree.json drill", "play tree.json", "verify tree.json", "list"]
)
def test_reading_a_tree_imports_nothing_heavy(ills_file, command):
    script = "import sys; from guesstree.cli import main; assert main() == 0; print(*sys.modules)"
    output = subprocess.check_output(
        [sys.executable, "-c", script, *command.split()],
        cwd=ills_file.parent,
        input="\n00000\nshow\nundo\nhelp\n11111\n",
        text=True,
    )
    modules = set(output.splitlines()[-1].split())
    assert "guesstree.player" in modules
    assert modules.isdisjoint({"numba", "numpy", "pydantic", "rich", "tqdm"})
