"""Checkpoints: resuming, and refusing."""

import random
import shutil
from dataclasses import replace

import pytest
from long_game import (
    GAME,
    database,
    game_arguments,
    log_size,
    running,
    unbroken_bytes,
    unbroken_tree,
    wait_until,
)
from random_games import random_game

from guesstree.compiler import compile_game, compile_tree, rank_openers
from guesstree.compiler.runtime import clock, journal
from guesstree.player import InputError, NoTreeError, SearchStoppedError, load_game, verify

SMALL = load_game("mastermind-3x4")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_ten_kills_at_random_moments_all_resume_to_the_same_bytes(run, tmp_path):
    rng, expected, resumed = random.Random(8), unbroken_bytes(tmp_path), 0
    for kill in range(10):
        folder, tree = tmp_path / f"checkpoint-{kill}", tmp_path / f"tree-{kill}.json"
        command = ["compile", *game_arguments(tmp_path), "--prove", "--checkpoint", folder, "-o", tree]
        size = int(1_000_000 ** rng.uniform(0.6, 1))
        with running("-m", "guesstree.cli", *command) as process:
            assert wait_until(lambda: log_size(folder) > size, process)  # noqa: B023
        assert not tree.exists()
        status, _, notes = run(*command)
        assert (status, tree.read_bytes()) == (0, expected)
        resumed += "Resuming from" in notes
    assert resumed >= 8


def test_a_ranking_resumes_after_a_kill(run, tmp_path):
    command = ["rank", *game_arguments(tmp_path), "--top", 4, "--json"]
    with running("-m", "guesstree.cli", *command, "--checkpoint", tmp_path / "saved") as process:
        assert wait_until(lambda: log_size(tmp_path / "saved") > 125_000, process)
    status, ranking, notes = run(*command, "--checkpoint", tmp_path / "saved")
    assert (status, ranking) == run(*command)[:2]
    assert "Resuming from" in notes


def stop_after(monkeypatch, checks):
    """Make the time limit fall at a given look at the clock. `checks` is a list of one number."""

    def check(self):
        checks[0] -= 1
        if checks[0] < 0:
            self.stopped = "time limit"
            raise clock.Stopped(self.stopped)

    monkeypatch.setattr(clock.Clock, "check", check)


def test_runs_that_each_reach_the_time_limit_add_up_to_the_proof(tmp_path, monkeypatch):
    expected, checks, runs = unbroken_tree(), [0], []
    stop_after(monkeypatch, checks)
    while not runs or runs[-1].stopped or runs[-1].tree != expected:
        checks[0] = 10 + 3 * len(runs)
        runs.append(compile_game(GAME, jobs=1, checkpoint=tmp_path))
        assert len(runs) < 100
    results = [search.tree.result for search in runs]
    assert len(runs) > 1
    assert [result.total for result in results] == sorted((result.total for result in results), reverse=True)
    assert [result.lower_bound for result in results] == sorted(result.lower_bound for result in results)


def test_every_kind_of_game_resumes_to_the_same_tree(tmp_path, monkeypatch):
    checks = [0]
    stop_after(monkeypatch, checks)
    for seed in range(60):
        game, first = random_game(seed)
        outcomes = []
        for checks[0], folder in (10**9, None), *((n, tmp_path / str(seed)) for n in (1, 2, 10**9, 10**9)):
            try:
                outcomes.append(compile_game(game, first=first, jobs=1, checkpoint=folder).tree)
            except (NoTreeError, SearchStoppedError) as error:
                outcomes.append(type(error))
        assert outcomes[0] == outcomes[-2] == outcomes[-1], f"seed {seed}"


@pytest.mark.parametrize("option", ["suggest", "avoid"])
def test_withheld_words_make_another_search(tmp_path, option):
    choosy = replace(SMALL, **{option: SMALL.guesses[:40]})
    for name, game, other in ("plain", SMALL, choosy), ("choosy", choosy, SMALL):
        compile_game(game, checkpoint=tmp_path / name)
        with pytest.raises(InputError, match=f"other {option}"):
            compile_game(other, checkpoint=tmp_path / name)


def test_a_checkpoint_of_format_1_opens_whole(tmp_path, repository):
    """The stored folder is of `compile mastermind-3x4`. It must never be made anew."""
    shutil.copytree(repository / "tests/released/checkpoint-format-1", tmp_path / "saved")
    with database(tmp_path / "saved") as stored:
        (records,) = stored.execute("SELECT count(*) FROM records").fetchone()
    notes = []
    resumed = compile_game(SMALL, jobs=1, checkpoint=tmp_path / "saved", on_note=notes.append)
    assert f"with {records - 2} results and a tree of total 206" in notes[0]
    assert resumed.tree == compile_game(SMALL).tree


@pytest.fixture
def saved(tmp_path):
    compile_game(SMALL, checkpoint=tmp_path / "saved")
    return tmp_path / "saved"


def assert_refused(saved, reason, search=None):
    before = contents(saved)
    with pytest.raises(InputError, match=reason):
        search() if search else compile_game(SMALL, checkpoint=saved)
    assert contents(saved) == before


def test_the_checkpoint_of_another_search_is_refused(saved):
    assert_refused(saved, "other answers", lambda: compile_tree("mastermind-3x3", checkpoint=saved))
    assert_refused(
        saved,
        "mode normal, not strict",
        lambda: compile_game(replace(SMALL, mode="strict"), checkpoint=saved),
    )
    assert_refused(saved, "first unset, not 112", lambda: compile_game(SMALL, first="112", checkpoint=saved))
    assert_refused(saved, "command compile, not rank", lambda: rank_openers(SMALL, checkpoint=saved))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ("UPDATE records SET value = '[999,false]' WHERE name LIKE '[%'", "does not match its checksum"),
        ("DELETE FROM records WHERE name = 'search'", "damaged"),
        ("DROP TABLE records", "damaged"),
        ("PRAGMA application_id = 1", "not a guesstree checkpoint"),
        ("PRAGMA user_version = 3", "format version 3"),
    ],
)
def test_a_changed_checkpoint_is_refused(saved, change, reason):
    with database(saved) as stored:
        stored.execute(change)
    assert_refused(saved, reason)


def test_damaged_bytes_are_refused_or_do_no_harm(saved):
    file, rng, expected, refused = saved / journal.FILE_NAME, random.Random(1), compile_game(SMALL).tree, 0
    whole = file.read_bytes()
    used = [place for place, byte in enumerate(whole) if byte]
    flipped = (
        whole[:i] + bytes([whole[i] ^ 1 << rng.randrange(8)]) + whole[i + 1 :] for i in rng.sample(used, 120)
    )
    for damaged in b"", whole[:100], whole[:-1000], b"not a database" * 99, *flipped:
        file.write_bytes(damaged)
        try:
            assert compile_game(SMALL, jobs=1, checkpoint=saved).tree == expected
        except InputError:
            assert file.read_bytes() == damaged
            refused += 1
    assert refused >= 100


def test_a_checkpoint_in_use_by_another_process_is_refused(tmp_path):
    folder = tmp_path / "busy"
    with running("-m", "guesstree.cli", "rank", "wordle", "--jobs", 1, "--checkpoint", folder) as process:
        assert wait_until(lambda: log_size(folder), process)
        with pytest.raises(InputError, match="in use by another search"):
            rank_openers(load_game("wordle"), top=10, checkpoint=folder)
        assert process.poll() is None


def test_a_checkpoint_in_use_by_this_process_is_refused_until_it_is_closed(tmp_path):
    with (
        journal.open_journal(tmp_path, {}),
        pytest.raises(InputError, match="in use by another search"),
        journal.open_journal(tmp_path, {}),
    ):
        pass
    with journal.open_journal(tmp_path, {}):
        assert (tmp_path / "lock").stat().st_size == 0


def test_a_file_is_no_checkpoint(run, tmp_path):
    (tmp_path / "file").write_text("mine")
    status, _, error = run("compile", "mastermind-2x2", "--checkpoint", "file")
    assert (status, error) == (2, "guesstree: cannot use the checkpoint 'file': it is not a folder\n")


def test_a_checkpoint_that_can_no_longer_be_written_stops_the_search_with_its_tree(tmp_path, monkeypatch):
    put, notes = journal.Journal.put, []

    def put_until_full(self, *record):
        self._database.execute("PRAGMA max_page_count = 32")
        put(self, *record)

    monkeypatch.setattr(journal.Journal, "put", put_until_full)
    search = compile_game(GAME, checkpoint=tmp_path, on_note=notes.append)
    assert (search.stopped, search.tree.result.proven) == ("failure", False)
    assert len(notes) == 1
    assert "disk is full" in notes[0]
    verify(search.tree)
