"""The uploads that the release kept in the cache folder move to the data folder."""

import os
import shutil
from pathlib import Path

import pytest

from guesstree.web.server import Server

pytestmark = pytest.mark.posix  # On Windows the two folders are one.
TREE = Path(__file__).parent / "trees" / "wins.json"


@pytest.fixture
def earlier(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in "GUESSTREE_CACHE", "XDG_CACHE_HOME", "XDG_DATA_HOME":
        monkeypatch.delenv(name, raising=False)
    (folder := tmp_path / ".cache/guesstree/uploads").mkdir(parents=True)
    os.utime(shutil.copy(TREE, folder / "upload-0.json"), (1e9, 1e9))
    return folder


def store():
    server = Server()
    server.stop()
    server.run()
    return server.api.store


def test_the_uploads_move_once_and_outlive_the_cache(earlier, tmp_path):
    moved = store()
    assert moved.folder.is_relative_to(tmp_path) and not earlier.exists()
    assert moved.listing()[0]["saved"].startswith("2001-09-09")
    shutil.rmtree(tmp_path / ".cache")
    assert store().tree_file("upload-0") == TREE.read_bytes()


def test_an_upload_that_cannot_be_moved_stays_until_it_can(earlier, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.replace", full)
        assert store().ids() == set()
    assert store().ids() == {"upload-0"}


def test_a_chosen_folder_holds_the_uploads_and_takes_no_others(earlier, tmp_path, monkeypatch):
    monkeypatch.setenv("GUESSTREE_CACHE", str(tmp_path / "chosen"))
    assert store().folder == tmp_path / "chosen" / "uploads"
    assert (earlier / "upload-0.json").exists()
