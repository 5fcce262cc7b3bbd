"""Totals, wins and certificates all get the clock, Ctrl-C, checkpoints and clusters from the runtime."""

import signal
from dataclasses import replace
from functools import cache

import pytest
from certificates import EAGER

from guesstree.checker import check_certificate
from guesstree.compiler import certify, compile_game, compile_tree, rank_openers
from guesstree.compiler.certification import make_certificate
from guesstree.compiler.runtime import clock, engine
from guesstree.compiler.runtime.settings import Settings
from guesstree.compiler.search.certify.questions import Questions
from guesstree.player import InputError, SearchStoppedError, load_game

CODES = load_game("mastermind-3x4")
WINS = replace(CODES, objective="wins", max_guesses=3)
JOBS = {
    "total": lambda folder, **options: compile_game(CODES, **options).stopped,
    "wins": lambda folder, **options: compile_game(WINS, **options).stopped,
    "rank": lambda folder, **options: rank_openers(WINS, top=1, **options) and None,
    "certify": lambda folder, **options: certify(proven(), folder / "proof", **options) and None,
}


@cache
def proven():
    return compile_game(CODES).tree


def while_loading(monkeypatch, action):
    proven()
    load = engine.load_kernel
    monkeypatch.setattr(engine, "load_kernel", lambda *arguments: action() or load(*arguments))


@pytest.mark.parametrize("job", JOBS)
def test_compiling_a_kernel_counts_against_no_time_limit(job, tmp_path, monkeypatch):
    hours, now = [], clock.time.perf_counter
    monkeypatch.setattr(clock.time, "perf_counter", lambda: now() + 3600 * len(hours))
    while_loading(monkeypatch, lambda: hours.append(1))
    assert JOBS[job](tmp_path, time_limit=600) is None
    assert hours


@pytest.mark.parametrize("job", JOBS)
def test_ctrl_c_while_a_kernel_is_compiled_is_a_stop(job, tmp_path, monkeypatch):
    while_loading(monkeypatch, lambda: signal.raise_signal(signal.SIGINT))
    with pytest.raises(SearchStoppedError, match=r"^interrupted before"):
        JOBS[job](tmp_path)
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


@pytest.mark.parametrize("job", JOBS)
def test_a_budget_below_the_table_is_refused(job, tmp_path):
    with pytest.raises(InputError, match="the memory budget is too small"):
        JOBS[job](tmp_path, memory=100)


def test_a_cluster_proves_wins_and_writes_a_certificate(tmp_path):
    # This takes the search for wins, which ends with batches in flight, and then that for the total.
    fitting = load_game("mastermind-4x6", objective="wins", max_guesses=5)
    assert compile_game(fitting, scheduler="local", jobs=1).tree == compile_game(fitting).tree
    tree = compile_game(replace(CODES, objective="minimax")).tree
    certify(tree, tmp_path / "proof", scheduler="local", jobs=1)
    assert check_certificate(tree, tmp_path / "proof").counts.total == tree.result.total


@pytest.mark.parametrize("objective", ["average", "minimax"])
def test_a_certificate_is_completed_by_runs_that_each_answer_one_question(objective, tmp_path, monkeypatch):
    tree = compile_game(load_game("mastermind-3x5", objective=objective)).tree
    settings = Settings(jobs=1, checkpoint=tmp_path / "saved", tuning=replace(EAGER, share_size=40))
    settle, answered = Questions.settle, []

    def settle_and_stop(agenda, question, found):
        settle(agenda, question, found)
        if not found.interrupted:
            answered.append((question.share, question.claims.tobytes()))
            raise clock.BreakdownError("the plug is pulled")

    monkeypatch.setattr(Questions, "settle", settle_and_stop)
    monkeypatch.setattr("guesstree.compiler.certification._look_for_better", lambda *_: None)
    for _ in range(500):
        try:
            (tmp_path / "proof").write_bytes(make_certificate(tree, False, settings)[1])
            break
        except SearchStoppedError:
            assert len(set(answered)) == len(answered)
    assert len(answered) > 4
    assert check_certificate(tree, tmp_path / "proof").counts.total == tree.result.total


def test_a_checkpoint_of_another_command_is_refused(tmp_path):
    compile_game(CODES, checkpoint=tmp_path / "saved")
    with pytest.raises(InputError, match="command compile, not certify"):
        certify(proven(), tmp_path / "proof", checkpoint=tmp_path / "saved")


def test_a_checkpoint_of_certify_is_refused_once_the_rule_gives_other_replies(tmp_path):
    halves, thirds = (
        compile_tree(list("1234567"), feedback=rule)
        for rule in (lambda guess, secret: guess < secret, lambda guess, secret: int(guess + secret) % 3)
    )
    certify(halves, tmp_path / "proof", checkpoint=tmp_path / "saved")
    with pytest.raises(InputError, match="other replies"):
        certify(thirds, tmp_path / "proof", checkpoint=tmp_path / "saved")


def test_a_sure_win_outlives_a_failure_to_start_the_search_for_its_total(monkeypatch):
    def run_short(*_):
        raise MemoryError

    monkeypatch.setattr("guesstree.compiler.search.engines.TotalEngine", run_short)
    found = compile_game(replace(WINS, max_guesses=6))
    assert (found.tree.result.wins, found.tree.result.proven, found.stopped) == (64, True, "failure")
