"""play on a real pseudo-terminal."""

import os
import sys

import pexpect
import pytest

pytestmark = pytest.mark.posix

# The command, with its prompt made to wait for input as it does on Windows.
AS_ON_WINDOWS = """
import sys
from guesstree.cli import main
from guesstree.cli.terminal import prompt
class Windows:
    platform = "win32"
    def __getattr__(self, name):
        return getattr(sys, name)
prompt.sys, prompt.select = Windows(), None
sys.exit(main())
"""
GREEN_T = "\x1b[48;5;28m\x1b[1m t "


@pytest.fixture
def start():
    games = []

    def start(program=("-m", "guesstree.cli"), **variables):
        env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
        games.append(pexpect.spawn(sys.executable, [*program, "play", "wordle"], env=env, encoding="utf-8"))
        games[-1].expect_exact("Your guess [salet]: ")
        return games[-1]

    yield start
    for game in games:
        game.close(force=True)


def answer(game, line, prompt):
    game.sendline(line)
    game.expect_exact(prompt)
    return game.before


def ending(game):
    game.expect(pexpect.EOF)
    return game.wait(), game.before


def test_a_whole_game_with_line_editing(start):
    game = start(LC_ALL="C.UTF-8")
    answer(game, "", "Reply to salet: ")
    assert GREEN_T in answer(game, "⬛🟨⬛⬛🟩", "Your guess [")
    answer(game, "undo", "Your guess [salet]: ")
    answer(game, "ggybx\x7fb", "Your guess [sadly]: ")
    game.sendline("win")
    status, shown = ending(game)
    assert status == 0
    assert "Solved in 2 guesses: sadly" in shown


def test_no_color(start):
    shown = answer(start(NO_COLOR="1"), "01002", "Your guess [")
    assert " s  a  l  e  t  01002" in shown
    assert "\x1b[0m" not in shown


@pytest.mark.parametrize(("key", "status"), [("d", 0), ("c", 130)])
def test_the_keys_that_leave(start, key, status):
    game = start()
    game.sendcontrol(key)
    ended, shown = ending(game)
    assert (ended, shown.replace("^C", "").strip()) == (status, "")


@pytest.mark.parametrize("program", [("-m", "guesstree.cli"), ("-c", AS_ON_WINDOWS)], ids=["here", "windows"])
@pytest.mark.parametrize("title", ["Wordle 1,650 2/6*\n\n", ""])
def test_a_pasted_share_asks_for_its_words(start, title, program):
    game = start(program, LC_ALL="C.UTF-8")
    answer(game, f"{title}⬛⬛🟩🟩⬛\n🟩🟩🟩🟩🟩", "Word of row 1 (00220): ")
    answer(game, "crane", "Word of row 2 (22222): ")
    game.sendline("giant")
    assert "Solved in 2 guesses: giant" in ending(game)[1]
