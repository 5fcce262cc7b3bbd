"""A mistake of the search is an internal error. It is never a tree, a proof or a trusted checkpoint."""

import pytest
from long_game import database

from guesstree.compiler import compile_game
from guesstree.compiler.runtime import journal
from guesstree.compiler.search import result
from guesstree.compiler.search.coordinator import Coordinator
from guesstree.player import load_game

SMALL = load_game("mastermind-3x4")


def assert_internal_error(run, tmp_path, cause):
    (tmp_path / "tree.json").write_text("mine")
    status, out, err = run("compile", "mastermind-2x3", "-o", "tree.json")
    assert (status, out, (tmp_path / "tree.json").read_text()) == (2, "", "mine")
    assert err.splitlines()[-1].startswith(f"guesstree: internal error: {cause}")


def test_a_faulty_tree_is_not_written(run, tmp_path, monkeypatch):
    publish = result.publish

    def lose_a_branch(*arguments):
        nodes, counts = publish(*arguments)
        nodes[0]["next"].popitem()
        return nodes, counts

    monkeypatch.setattr(result, "publish", lose_a_branch)
    assert_internal_error(run, tmp_path, "the search gave a faulty tree")


def test_no_tree_without_a_cap_is_no_proof(run, tmp_path, monkeypatch):
    monkeypatch.setattr(Coordinator, "run", lambda _: None)
    assert_internal_error(run, tmp_path, "the search found no tree")


def test_another_revision_keeps_the_tree_and_proves_its_bounds_again(tmp_path, monkeypatch):
    def resume():
        notes = []
        assert compile_game(SMALL, jobs=1, checkpoint=tmp_path, on_note=notes.append).tree == expected
        return " ".join(notes)

    expected = compile_game(SMALL, jobs=1, checkpoint=tmp_path).tree
    assert "with 0 results" not in resume()
    monkeypatch.setattr(journal, "REVISION", journal.REVISION + 1)
    notes = resume()
    assert "Another revision of the search" in notes and "with 0 results and a tree of total 206" in notes
    assert "with 0 results" not in resume()
    with database(tmp_path) as stored:
        assert stored.execute("PRAGMA user_version").fetchone() == (2,)


@pytest.mark.parametrize("revision", [1, 2])
def test_a_checkpoint_that_names_no_revision_is_of_the_first(tmp_path, monkeypatch, revision):
    with journal.open_journal(tmp_path, {}) as opened:
        for name, value in ("search", {}), ("tree", "kept"), ("bound", 7):
            opened.put(name, value)
    monkeypatch.setattr(journal, "REVISION", revision)
    for _ in range(2):
        with journal.open_journal(tmp_path, {}) as opened:
            assert opened.records == {"tree": "kept", **({"bound": 7} if revision == 1 else {})}
