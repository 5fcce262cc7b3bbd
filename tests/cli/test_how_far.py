"""What a search says of how far it is, while it runs and when it is stopped."""

import json
import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from guesstree.cli.terminal.progress import ProgressDisplay, duration, how_far
from guesstree.compiler import Progress, RankingStoppedError, compile_game, rank_openers
from guesstree.compiler.runtime.clock import Stopped
from guesstree.compiler.search.ledger import Ledger
from guesstree.player import load_game

PROVING = Progress("proving", 7920, 5, 6800, 1, 4, 3, 57, 999, 1000, 200, 60)


@pytest.fixture
def stop_after(monkeypatch):
    """Let time run out once so many openers have been solved."""

    def stop_after(count):
        solved, record = [], Ledger.record

        def counting(self, *given, exact=False, **more):
            record(self, *given, exact=exact, **more)
            solved.extend([exact] * exact)
            if len(solved) == count:
                raise Stopped("time limit")

        monkeypatch.setattr(Ledger, "record", counting)

    return stop_after


def test_a_pipe_gets_a_line_for_a_better_tree_and_every_few_seconds(capsys):
    display = ProgressDisplay()
    for progress in PROVING, replace(PROVING, seconds=7), replace(PROVING, seconds=8, seconds_needed=None):
        display.show(progress)
    start = "proving: best 7920 (worst 5), bound 6800, 99% of openers ruled out"
    assert capsys.readouterr().err.splitlines() == [
        f"{start}, needs about 3 min; 3/60 s spent",
        f"{start}, no estimate yet; 8/60 s spent",
    ]


def test_the_bar_fits_eighty_columns(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "80")
    display = ProgressDisplay()
    display.show(PROVING)
    display.close()
    assert (
        "proving: best 7920, 99% of openers ruled out, needs about 3 min; 3/60 s |" in capsys.readouterr().err
    )


def test_the_last_message_gives_an_estimate_only_if_there_is_one():
    assert "99% of openers ruled out, the proof needed about 3 min more" in how_far(PROVING)
    assert "no estimate" in how_far(replace(PROVING, seconds_needed=None))
    assert "no estimate" in how_far(None)


def test_durations():
    assert list(map(duration, (0.1, 119, 120, 7200, 1e9))) == ["1 s", "119 s", "2 min", "2 h", "11,574 days"]


def test_a_proof_counts_its_openers_unless_one_is_forced(monkeypatch):
    monkeypatch.setattr("guesstree.compiler.runtime.session.REPORT_SECONDS", 0)
    for first, rivals in (None, 2), ("112", 0):  # The kinds of opener are 111, 112 and 123.
        reports = []
        compile_game(load_game("mastermind-3x4"), first=first, on_progress=reports.append)
        assert max(report.openers for report in reports) == rivals
        assert all(0 <= report.openers_settled <= report.openers for report in reports)


@pytest.mark.posix  # The command is split as a POSIX shell would.
@pytest.mark.parametrize("kept", [[], ["--checkpoint", "it's $kept"]])
def test_the_command_that_goes_on_does(run, monkeypatch, kept):
    given = [
        "mastermind-4x5",
        "--first",
        "1122",
        "--first",
        "1234",
        "--json",
        *kept,
        "--output",
        "--time-limit",
    ]

    def run_out_of_time(coordinator, _):
        coordinator._clock.stopped = "time limit"
        coordinator._clock.check()

    with monkeypatch.context() as patch:
        patch.setattr("guesstree.compiler.search.coordinator.Coordinator._prove", run_out_of_time)
        *_, promise, command = run("compile", *given, "--time-limit=99").err.splitlines()
    assert promise.startswith("To resume" if kept else "Only a search with --checkpoint")
    assert sorted(shlex.split(command)) == sorted(["guesstree", "compile", *given, "--prove"])
    again = run(*shlex.split(command)[1:])
    assert json.loads(again.out)["proven"] and Path("--time-limit").exists()
    assert ("Resuming from" in again.err) == bool(kept)


@pytest.mark.parametrize("objective", ["average", "minimax"])
def test_a_stopped_ranking_has_true_totals_and_bounds(stop_after, objective):
    game = load_game("mastermind-3x4", objective=objective)
    truth = {opener.word: opener for opener in rank_openers(game)}
    stop_after(1)
    with pytest.raises(RankingStoppedError, match="time ran out") as stop:
        rank_openers(game, jobs=1)
    proven, bounds = stop.value.proven, stop.value.bounds
    assert proven and all(opener == truth[opener.word] for opener in proven)
    assert bounds and all(0 < bound <= truth[word].total for word, bound in bounds.items())
    assert sorted([*bounds, *(opener.word for opener in proven)]) == sorted(truth)


def test_a_stopped_rank_prints_what_it_has(run, stop_after):
    command = "rank", "mastermind-3x4", "--openers", "111,112,123", "--jobs", "1"
    stop_after(1)
    status, out, err = run(*command, "--time-limit", 99)
    _, solved, *rest = (line.split() for line in out.splitlines())
    assert (status, solved[0], len(rest)) == (3, "?", 2) and solved[2].isdecimal()
    assert all(row[2].startswith(">=") for row in rest)
    assert f"  guesstree {' '.join(command)}\n" in err
    stop_after(1)
    rows = json.loads(run(*command, "--json").out)
    assert [row["total"] or f">={row['lower_bound']}" for row in rows] == [
        int(solved[2]),
        *(r[2] for r in rest),
    ]


def test_a_piped_compile_loads_neither_the_bar_nor_the_companion(tmp_path):
    script = "import sys, guesstree.cli.app as a; a.main(['compile', 'mastermind-2x2']); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    ).stdout
    assert {"tqdm", "guesstree.companion", "guesstree.compiler"} & set(loaded.split()) == {
        "guesstree.compiler"
    }
