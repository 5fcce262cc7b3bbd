"""Searches on a real Dask scheduler and worker processes, all on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from dataclasses import replace

import pytest
from distributed import Client
from listed_games import larger_table
from long_game import GAME, game_arguments, log_size, running, unbroken_bytes, unbroken_tree, wait_until
from searches import OneUnit, open_search

from guesstree.compiler import compile_game, rank_openers
from guesstree.compiler.compilation import search
from guesstree.compiler.runtime import session
from guesstree.compiler.runtime.settings import Settings
from guesstree.compiler.runtime.splitting import Splitter
from guesstree.compiler.search.unit import Unit
from guesstree.player import InputError, load_game, load_tree, verify


@contextmanager
def scheduler_in(folder):
    file = folder / "scheduler.json"
    options = "--host", "127.0.0.1", "--port", 0, "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
    with running("-m", "distributed.cli.dask_scheduler", *options, "--scheduler-file", file) as process:
        assert wait_until(lambda: file.exists() and file.read_text().endswith("}"), process)
        yield json.loads(file.read_text())["address"], process


def worker_of(address, *more):
    options = "--host", "127.0.0.1", "--nthreads", 1, "--no-nanny", "--no-dashboard", "--memory-limit", 0
    return running(
        "-m", "distributed.cli.dask_worker", address, *options, "--dashboard-address", "127.0.0.1:0", *more
    )


def wait_for_workers(address, count):
    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(count, timeout=120)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """Of a scheduler with two workers."""
    with (
        scheduler_in(tmp_path_factory.mktemp("dask")) as (address, _),
        worker_of(address),
        worker_of(address),
    ):
        wait_for_workers(address, 2)
        yield address


@pytest.fixture
def frequent_reports(monkeypatch):
    monkeypatch.setattr(session, "REPORT_SECONDS", 0)


@pytest.mark.parametrize("first", ["1122", "1122,3344"])
def test_an_opening_of_withheld_words_too(address, first):
    game = load_game("mastermind-4x5", objective="minimax", exclude=["1122", "3344"], avoid=["1122", "3344"])
    assert compile_game(game, first=first, scheduler=address).tree == compile_game(game, first=first).tree


def test_a_table_and_a_users_rule_too_whose_code_stays_here(address):
    lock = threading.Lock()  # It cannot be pickled, and so neither can the rule.

    def rule(guess, secret):
        with lock:
            return (int(guess) * 7 + int(secret) ** 2) % 31 % 3

    numbers = [str(number) for number in range(10, 40)]
    games = [load_game(numbers, feedback=rule, mode=mode) for mode in ("normal", "strict")]
    for game in *games, load_game(numbers, feedback=rule, finish="identify"), larger_table(6)[0]:
        uncapped = replace(game, max_guesses=None, suggest=None, avoid=())
        assert compile_game(uncapped, scheduler=address).tree == compile_game(uncapped).tree
        assert rank_openers(uncapped, scheduler=address) == rank_openers(uncapped)


@pytest.mark.parametrize("options", [{"objective": "minimax"}, {"mode": "strict", "finish": "identify"}])
def test_other_games_and_rankings_too(address, options):
    game = load_game("mastermind-4x5", **options)
    assert compile_game(game, scheduler=address).tree == compile_game(game).tree
    assert rank_openers(game, top=30, scheduler=address) == rank_openers(game, top=30)


def test_a_long_unit_is_split_when_a_worker_is_idle(address, monkeypatch):
    game, split, wholes = load_game("mastermind-3x4", mode="strict"), Splitter.split, []
    monkeypatch.setattr(Splitter, "split", lambda *args: wholes.append(args[1]) or split(*args))
    with open_search(game, Settings(scheduler=address, split_seconds=0)) as (_, started):
        agenda = OneUnit(unit := Unit(started.engine.everyone, started.cap))
        started.session.cluster.run(agenda, lambda: True)
    assert unit in wholes
    assert agenda.plan.cost == compile_game(game).tree.result.total


def test_a_killed_coordinator_resumes_to_the_same_bytes(address, run, tmp_path):
    folder, tree = tmp_path / "saved", tmp_path / "tree.json"
    options = "--prove", "--scheduler", address, "--checkpoint", folder, "-o", tree
    command = ["compile", *game_arguments(tmp_path), *options]
    with running("-m", "guesstree.cli", *command) as process:
        assert wait_until(lambda: log_size(folder) > 125_000, process)
    status, _, notes = run(*command)
    assert (status, tree.read_bytes()) == (0, unbroken_bytes(tmp_path))
    assert "Resuming from" in notes


def test_workers_drop_their_units_when_the_search_stops(address):
    """These units would take years, so the second search ends only if they were dropped."""
    endless = compile_game(load_game("jotto-3"), time_limit=1.5, jobs=1, scheduler=address)
    assert endless.stopped == "time limit"
    assert compile_game(load_game("mastermind-4x4"), scheduler=address).tree.result.proven


def test_the_only_worker_may_be_killed_and_another_join(tmp_path, frequent_reports):
    with scheduler_in(tmp_path) as (address, _), worker_of(address) as first, ExitStack() as later:

        def replace_worker(progress):
            if progress.units_done > 200 and first.poll() is None:
                first.kill()
                first.wait()
                later.enter_context(worker_of(address))

        found = compile_game(GAME, time_limit=None, scheduler=address, on_progress=replace_worker)
        assert first.poll() is not None
    assert found.tree == unbroken_tree()


def test_a_lost_scheduler_stops_the_search_with_its_best_tree(tmp_path, frequent_reports):
    with scheduler_in(tmp_path) as (address, scheduler), worker_of(address):
        wait_for_workers(address, 1)
        notes, kill = [], lambda progress: progress.units_done > 200 and scheduler.kill()
        found = search(
            GAME, Settings(on_progress=kill, on_note=notes.append, scheduler=address, cluster_patience=1)
        )
    assert (found.stopped, found.tree.result.proven) == ("failure", False)
    assert notes[-1].startswith("Stopping: the scheduler")
    verify(found.tree)


def test_no_workers_and_then_one_of_another_version(tmp_path):
    with scheduler_in(tmp_path) as (address, _):
        with pytest.raises(InputError, match="has had no workers for 1 s"):
            search(GAME, Settings(scheduler=address, cluster_patience=1))
        (tmp_path / "other.py").write_text(
            "from guesstree.compiler.runtime import cluster_worker\ncluster_worker.build = lambda: 'older'\n"
        )
        with (
            worker_of(address, "--preload", tmp_path / "other.py"),
            pytest.raises(InputError, match="another version"),
        ):
            compile_game(GAME, scheduler=address)


def test_an_unreachable_scheduler():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="cannot reach the scheduler"):
            search(GAME, Settings(scheduler=f"127.0.0.1:{deaf.getsockname()[1]}", cluster_patience=1))


def test_a_local_cluster_from_the_command_line(tmp_path):
    options = "--prove", "--scheduler", "local", "--jobs", 2, "-o", tmp_path / "tree.json"
    with running("-m", "guesstree.cli", "compile", "mastermind-4x5", *options) as process:
        assert process.wait(120) == 0
    assert load_tree(tmp_path / "tree.json") == compile_game(load_game("mastermind-4x5")).tree


@pytest.mark.parametrize("address", ["bad://127.0.0.1:1", "127.0.0.1:port", "127.0.0.1", "127.0.0.1:99999"])
def test_a_malformed_address_gets_one_line(run, address):
    status, _, error = run("compile", "mastermind-2x2", "--scheduler", address)
    assert (status, len(error.splitlines())) == (2, 1)
    assert "cannot reach the scheduler" in error


@pytest.mark.posix
def test_ctrl_c_at_a_terminal_ends_a_local_cluster_quietly(tmp_path):
    command = [
        sys.executable,
        "-m",
        "guesstree.cli",
        "compile",
        "wordle",
        "--scheduler",
        "local",
        "--jobs",
        "1",
    ]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
    ) as process:
        assert any(": best " in line for line in process.stderr)
        os.killpg(process.pid, signal.SIGINT)
        notes = process.stderr.read()
    assert (process.returncode, "Interrupted" in notes, "Traceback" in notes) == (0, True, False)


def test_another_version_of_dask_is_named(address, run, monkeypatch):
    monkeypatch.setattr("distributed.__version__", "2020.1.0")
    status, _, error = run("compile", "mastermind-2x3", "--scheduler", address)
    assert (status, error.count("\n")) == (2, 1)
    assert f"the scheduler {address!r} has Dask 20" in error
    assert "but this machine has 2020.1.0" in error
