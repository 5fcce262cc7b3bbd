"""Commands under other locales, short of memory, and on a slow machine."""

import json
import os
import subprocess
import sys
import threading
from unittest.mock import Mock

import pytest

from guesstree.cli.terminal import waiting
from guesstree.companion import Solver
from guesstree.web.library import Library
from guesstree.web.limits import Limits
from guesstree.web.store import Store

LOCALES = [{"PYTHONIOENCODING": "cp1251"}, {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}]


@pytest.mark.parametrize("locale", LOCALES, ids=["cp1251", "C"])
def test_json_and_piped_input_are_utf8(run, tmp_path, locale):
    def output(*arguments, typed=""):
        command = [sys.executable, "-m", "guesstree.cli", *arguments]
        return subprocess.check_output(command, input=typed.encode(), env=os.environ | locale).decode()

    (tmp_path / "words.txt").write_text("école\nétude\nélève\n", "utf-8")
    assert run("compile", "words.txt", "--first", "école", "-o", "tree.json").status == 0
    assert json.loads(output("next", "tree.json", "--json"))["guess"] == "école"
    assert "école" in output("review", "tree.json", "--json", typed="école\n")


@pytest.mark.linux
def test_a_file_name_that_is_not_utf8_is_listed(ills_file, tmp_path):
    name = ills_file.rename(tmp_path / os.fsdecode(b"caf\xe9.json"))
    assert Library(str(name), Store(tmp_path), Limits()).listing()[0]["title"] == "caf\ufffd.json"


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (MemoryError(), "out of memory"),
        (ImportError("lib.so: failed to map segment from shared object"), "out of memory"),
        (RuntimeError("can't start new thread"), "cannot start a thread"),
    ],
)
def test_a_shortage_is_one_line_and_status_2(run, monkeypatch, error, cause):
    def fail(_):
        raise error

    monkeypatch.setattr(threading.Thread, "start", fail)
    for command in "compile mastermind-2x3", "rank mastermind-2x3", "next wordle crane:00000":
        status, _, err = run(*command.split())
        assert (status, err.count("\n")) == (2, 1)
        assert err.startswith(f"guesstree: {cause}")


def test_a_long_first_search_says_that_it_is_working(run, monkeypatch):
    noted, note, search = threading.Event(), waiting.note, Solver.search
    monkeypatch.setattr(waiting, "_PATIENCE_SECONDS", 0.001)
    monkeypatch.setattr(waiting, "note", lambda text: (note(text), noted.set()))
    monkeypatch.setattr(Solver, "search", lambda *arguments: noted.wait(60) and search(*arguments))
    status, _, err = run("next", "mastermind-2x3")
    assert status == 0
    assert "Searching 9 answers...\n" in err


def test_the_study_says_that_numpy_is_missing(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    status, _, err = run("study", "jotto")
    assert (status, err.count("\n")) == (2, 1)
    assert "needs NumPy" in err


def test_the_server_says_that_numba_is_missing(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    server = Mock(address="127.0.0.1")
    monkeypatch.setattr("guesstree.web.server.Server", lambda *_: server)
    assert run("serve").err.startswith("Numba is not installed, so the page plays")
