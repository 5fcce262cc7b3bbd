"""The server deletes no tree unasked: it refuses when it is full, and lets the user remove trees."""

import os
import threading

import pytest
from api_client import client_for, refusal

from guesstree.player import load_game, load_tree, verify
from guesstree.web import compiles
from guesstree.web.server import Server

SLOW = "\n".join(load_game("wordle").answers[::4]).encode()


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "uploads"


@pytest.fixture
def client(folder):
    with client_for(folder, compiles=3, kept_uploads=2, kept_compiles=1) as client:
        yield client


@pytest.fixture
def gate(monkeypatch):
    """Searches wait for this to be set."""
    gate, search = threading.Event(), compiles.compile_game
    monkeypatch.setattr(compiles, "compile_game", lambda *a, **k: gate.wait(120) and search(*a, **k))
    yield gate
    gate.set()


def status_of(client, path):
    return client.http.get(f"/api/{path}").status_code


def owners_list(client):
    headers = {"Authorization": f"Bearer {client.api.owner_key}"}
    return client.http.get("/api/uploads", headers=headers).json["uploads"]


def test_a_full_server_refuses_before_it_searches_and_keeps_all(client, monkeypatch):
    kept = [client.outcome(client.upload(first=word)) for word in ("bills", "fills")]
    with monkeypatch.context() as patch:
        patch.setattr(compiles, "compile_game", None)
        for _ in range(4):  # A refusal gives its place back.
            assert "DELETE /api/games/ID" in refusal(client.upload(), 409)
    assert [client.ask("position", game=done["game"])["advice"]["guess"] for done in kept] == [
        "bills",
        "fills",
    ]
    assert client.http.delete(f"/api/games/{kept[1]['game']}").json == {"removed": kept[1]["game"]}
    assert client.outcome(client.upload())["state"] == "done"
    assert client.http.get(f"/api/compiles/{kept[0]['id']}").json == kept[0]


def test_a_running_compile_has_its_room_until_it_is_cancelled(client, gate):
    first, second = client.upload(), client.upload()
    assert "full" in refusal(client.upload(), 409)
    client.http.delete(f"/api/compiles/{first.json['id']}")
    third = client.upload()
    gate.set()
    assert [client.outcome(each)["state"] for each in (first, second, third)] == ["cancelled", "done", "done"]
    assert len(owners_list(client)) == 2


def test_a_tree_is_stored_though_another_server_has_filled_the_folder(client, folder, gate):
    started = client.upload()
    for name in "ab":
        (folder / f"upload-{name}.json").write_text("{}")
    gate.set()
    assert client.outcome(started)["state"] == "done"
    assert len(list(folder.glob("upload-*"))) == 3


def test_removing_takes_a_tree_and_its_report_and_spares_an_equal_upload(client, folder):
    gone, other = (client.outcome(client.upload()) for _ in range(2))
    client.ask("position", game=gone["game"])
    assert client.http.delete(f"/api/games/{gone['game']}").status_code == 200
    assert "no game" in refusal(client.post("position", game=gone["game"]), 404)
    assert (
        status_of(client, f"games/{gone['game']}/tree") == status_of(client, f"compiles/{gone['id']}") == 404
    )
    assert "no game" in refusal(client.http.delete(f"/api/games/{gone['game']}"), 404)
    assert sorted(os.listdir(folder)) == [f"compile-{other['id']}.json", f"{other['game']}.json"]


def test_only_an_upload_can_be_removed_and_not_by_another_site(folder, ills_file):
    with client_for(folder, str(ills_file)) as client:
        done = client.outcome(client.upload())
        for game in "wordle", "jotto-3", client.api.library.default:
            assert "not an upload" in refusal(client.http.delete(f"/api/games/{game}"))
        for game in "upload-*", f"compile-{done['id']}", "..%5Ctree":
            refusal(client.http.delete(f"/api/games/{game}"), 404)
        refusal(
            client.http.delete(f"/api/games/{done['game']}", headers={"Sec-Fetch-Site": "cross-site"}), 403
        )
    assert ills_file.exists() and len(os.listdir(folder)) == 2


def test_only_the_owner_can_list_the_uploads(client, folder, ills_file):
    done = client.outcome(client.upload(name="mine.txt"))
    os.utime(ills_file.rename(folder / "upload-0123.json"), (0, 0))  # An old one, whose report is gone.
    for key in "", "Bearer ", "Bearer 0123", "Bearer é":
        assert "key" in refusal(client.http.get("/api/uploads", headers={"Authorization": key}), 403)
    assert "upload-" not in client.http.get("/api/games").text + refusal(client.upload(), 409)
    listed = [(each["game"], each["compile"], each["name"]) for each in owners_list(client)]
    assert listed == [(done["game"], done["id"], "mine.txt"), ("upload-0123", None, None)]
    assert client.ask("position", game="upload-0123")["remaining"] == 5


def test_a_folder_that_cannot_be_written_is_refused_before_the_search(client, folder):
    folder.write_text("a file is in the way")
    assert "cannot write" in refusal(client.upload())


def test_a_tree_that_cannot_be_saved_can_still_be_played_and_downloaded(client, gate, monkeypatch, tmp_path):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    started = client.upload()
    monkeypatch.setattr(os, "fsync", full_disk)
    gate.set()
    done = client.outcome(started)
    assert done["state"] == "done" and "Download the tree" in done["notes"][-1]
    assert client.ask("position", game=done["game"])["remaining"] == 5
    (tmp_path / "got.json").write_bytes(client.http.get(f"/api/games/{done['game']}/tree").data)
    assert verify(load_tree(tmp_path / "got.json")).total == done["result"]["total"]
    assert client.http.delete(f"/api/games/{done['game']}").status_code == 200
    assert not owners_list(client)


@pytest.mark.parametrize("rules", [{}, {"objective": "wins", "max_guesses": "5"}], ids=["average", "wins"])
def test_stopping_the_server_keeps_a_compiles_best_tree(folder, monkeypatch, rules):
    has_tree, report = threading.Event(), compiles.Compile.report

    def watch(job, progress):
        report(job, progress)
        if progress.total or progress.wins:
            has_tree.set()

    monkeypatch.setattr(compiles.Compile, "report", watch)
    with client_for(folder) as client:
        started = client.upload(SLOW, feedback="jotto", time_limit="600", **rules)
        assert has_tree.wait(120)
    with client_for(folder) as restarted:
        done = restarted.http.get(f"/api/compiles/{started.json['id']}").json
    assert (done["state"], done["result"]["proven"]) == ("done", False)
    assert "shut down" in done["notes"][-1]
    assert verify(load_tree(folder / f"{done['game']}.json")).total == done["result"]["total"]


@pytest.mark.parametrize("trees", [0, 1])
def test_without_a_data_folder_the_trees_still_outlive_the_server(tmp_path, monkeypatch, ills_tree, trees):
    (tmp_path / "file").touch()
    monkeypatch.setenv("GUESSTREE_CACHE", str(tmp_path / "file"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    server = Server()
    if trees:
        server.api.store.add("upload-0", ills_tree)
    server.stop()
    server.run()
    assert len(list(tmp_path.glob("guesstree-uploads-*"))) == len(list(tmp_path.glob("*/upload-*"))) == trees
