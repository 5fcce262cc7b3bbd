"""What differs on Windows and macOS. A test plays the system's part, so these run everywhere."""

import os
import sys
from pathlib import Path
from types import SimpleNamespace

import platformdirs
import pytest
import typer
from platformdirs.macos import MacOS
from platformdirs.unix import Unix
from platformdirs.windows import Windows

from guesstree.cli.options.memory import Habit, Memory
from guesstree.cli.terminal import views
from guesstree.cli.terminal.widths import width

CONSOLE = SimpleNamespace(isatty=lambda: True)


@pytest.mark.posix
@pytest.mark.parametrize("chosen", [None, "", "relative"])
@pytest.mark.parametrize(
    ("system", "folder"),
    [(Unix, ".config"), (MacOS, "Library/Application Support"), (Windows, "AppData/Roaming")],
)
def test_a_habit_is_found_where_the_first_release_put_it(tmp_path, monkeypatch, system, folder, chosen):
    known = {"CSIDL_APPDATA": "AppData/Roaming", "CSIDL_LOCAL_APPDATA": "AppData/Local"}
    monkeypatch.setattr("platformdirs.windows.get_win_folder", lambda name: str(tmp_path / known[name]))
    monkeypatch.setattr(platformdirs, "PlatformDirs", system)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME")
    if chosen is not None:
        monkeypatch.setenv("XDG_CONFIG_HOME", chosen)
    (stored := tmp_path / folder / "guesstree").mkdir(parents=True)
    (stored / "today.json").write_text('{"first":["crane"],"mode":"hard"}\n')
    assert Memory().habit() == Habit(("crane",), "hard")


def test_this_systems_folder_is_the_one_that_the_first_release_took_from_typer(monkeypatch):
    monkeypatch.delenv("XDG_CONFIG_HOME")
    assert Memory().folder == Path(typer.get_app_dir("guesstree"))


def test_xdg_config_home_counts_on_windows(config_folder, monkeypatch):
    monkeypatch.setattr(platformdirs, "PlatformDirs", Windows)
    assert Memory().folder == config_folder


@pytest.mark.posix
def test_a_user_without_a_home_can_play(run, monkeypatch):
    monkeypatch.delenv("XDG_CONFIG_HOME")
    monkeypatch.delenv("HOME", raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    outcome = run("today", "--mode", "hard", "--remember", typed="win\n")
    assert outcome.status == 0 and "could not be remembered" in outcome.err
    assert not os.listdir()


def test_escape_codes_are_turned_on_before_windows_is_sent_any(monkeypatch):
    calls = []
    monkeypatch.setattr("colorama.just_fix_windows_console", lambda: calls.append("on"))
    monkeypatch.setattr(views, "sys", SimpleNamespace(platform="win32", stdout=CONSOLE))
    monkeypatch.setenv("TERM", "")
    monkeypatch.setenv("NO_COLOR", "")
    assert (views.paint("a"), calls) == ("a", [])
    assert (views.paint("a", bold=True), calls) == ("\x1b[1ma\x1b[0m", ["on"])


def test_text_is_wrapped_by_its_width_on_screen(monkeypatch):
    text = " ".join(["abcd"] * 12 + ["一二三四"] * 6 + ["e\u0301" * 4] * 6 + ["--max-guesses", "a/b/c/d/e/f"])
    assert views.wrap(text, "  ") == [f"  {text}"]
    monkeypatch.setattr(views, "sys", SimpleNamespace(platform=sys.platform, stdout=CONSOLE))
    monkeypatch.setenv("COLUMNS", "33")
    lines = views.wrap(text, "  ")
    assert [width(line) for line in lines] == [31, 31, 28, 28, 31, 27]
    assert " ".join(lines).split() == text.split()
