import json
import os
import sys
from dataclasses import replace
from pathlib import Path
from string import ascii_lowercase

import pytest
from sample_trees import ILLS

from guesstree.cli.terminal.output import achieved
from guesstree.player import load_game, load_tree, verify


@pytest.fixture(autouse=True)
def lists(tmp_path):
    (tmp_path / "ills.txt").write_text("\n".join(ILLS))
    (tmp_path / "extra.txt").write_text("fudgy")
    (tmp_path / "runs.txt").write_text("\n".join(letter * 6 for letter in ascii_lowercase))


def test_the_tree_is_named_after_the_list(run):
    outcome = run("compile", "ills.txt")
    assert outcome.status == 0
    assert "total    15\n" in outcome.out
    assert outcome.out.endswith("\nproven optimal\n")
    assert "Wrote ills.tree.json\n" in outcome.err
    assert verify(load_tree("ills.tree.json")).worst == 5


def test_json_has_the_counts_and_the_bounds(run):
    report = json.loads(run("compile", "ills.txt", "--guesses", "extra.txt", "--json", "-o", "t.json").out)
    assert json.loads(run("verify", "t.json", "--json").out).items() <= report.items()
    assert (report["total"], report["lower_bound"], report["worst"]) == (11, 11, 3)
    assert (report["proven"], report["forced_first"], report["stopped"]) == (True, False, None)
    assert {"worst_lower_bound", "search_nodes", "search_seconds"} <= report.keys()


def test_the_options_reach_the_game(run):
    options = ["--feedback", "matches", "--objective", "minimax", "--max-guesses", 26, "--prove", "--jobs", 1]
    assert run("compile", "runs.txt", *options).status == 0
    tree = load_tree("runs.tree.json")
    assert tree.game == load_game("runs.txt", feedback="matches", objective="minimax", max_guesses=26)
    assert (tree.result.total, tree.result.worst) == (351, 26)


def test_a_forced_opener_limits_the_proof(run):
    outcome = run("compile", "wordle", "--first", "SALET")
    assert "total    7920\n" in outcome.out
    assert outcome.out.endswith("\nproven optimal for this opener\n")
    assert run("verify", "wordle.tree.json").status == 0


def test_the_time_limit_keeps_the_best_tree(run):
    outcome = run("compile", "wordle", "--max-guesses", 0, "--time-limit", 0.2)
    assert outcome.status == 0
    assert "Stopped at the time limit" in outcome.err
    tree = load_tree("wordle.tree.json")
    assert outcome.out.endswith(f"best found; no tree can do better than {tree.result.lower_bound}\n")
    assert tree.result.lower_bound <= 7920 <= verify(tree).total


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ("--max-guesses 4", 1),
        ("--first zzzzz", 2),
        ("--time-limit -1", 2),
        ("--time-limit nan", 2),
        ("--jobs 0", 2),
    ],
)
def test_a_failed_search_writes_nothing(run, options, status):
    Path("old.json").write_text("old")
    before = sorted(os.listdir())
    outcome = run("compile", "ills.txt", "-o", "old.json", *options.split())
    assert (outcome.status, outcome.out) == (status, "")
    assert outcome.err.splitlines()[-1].startswith("guesstree: ")
    assert (Path("old.json").read_text(), sorted(os.listdir())) == ("old", before)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-o absent/tree.json", "cannot write 'absent/tree.json'"),
        ("-o ills.txt/tree.json", "cannot write 'ills.txt/tree.json'"),
        ("-o .", "names a folder"),
        ("-o trees/", "names a folder"),
        ("-o ./ills.txt", "is also an input"),
        ("--guesses extra.txt -o extra.txt", "is also an input"),
        ("--guesses runs.txt", "has 6 letters"),
        ("--prove --time-limit 5", "give either"),
        ("--feedback colours", "unknown feedback"),
    ],
)
def test_bad_input_fails_before_the_compiler_is_loaded(run, monkeypatch, options, cause):
    monkeypatch.setitem(sys.modules, "guesstree.compiler", None)
    outcome = run("compile", "ills.txt", *options.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert outcome.err.count("\n") == 1
    assert cause in outcome.err


def test_an_unproven_minimax_tree_states_both_bounds(ills_tree):
    game = replace(ills_tree.game, objective="minimax")
    result = replace(ills_tree.result, proven=False, forced_first=True, lower_bound=10)
    assert achieved(replace(ills_tree, game=game, result=result)) == (
        "best found; no tree can do better than worst 2, or than total 10 within 3 guesses for this opener"
    )
