"""A game of a thousand small units that takes about a second to prove, and ways to run and kill its proof."""

import sqlite3
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import cache

from guesstree.compiler import compile_game
from guesstree.player import load_game, save_tree

WORDLE = load_game("wordle")
GAME = load_game(WORDLE.answers[::2], guesses=WORDLE.guesses[::9])


@cache
def unbroken_tree():
    return compile_game(GAME, time_limit=None, jobs=1).tree


def unbroken_bytes(folder):
    save_tree(unbroken_tree(), folder / "unbroken.json")
    return (folder / "unbroken.json").read_bytes()


def game_arguments(folder):
    (folder / "answers.txt").write_text("\n".join(GAME.answers))
    (folder / "guesses.txt").write_text("\n".join(GAME.guesses))
    return [str(folder / "answers.txt"), "--guesses", str(folder / "guesses.txt")]


@contextmanager
def running(*command):
    """A Python process, which gets SIGKILL at the end of the block."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, *map(str, command)], **quiet) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition, process):
    """Returns whether the process is still running."""
    deadline = time.monotonic() + 120
    while not condition() and process.poll() is None:
        assert time.monotonic() < deadline
        time.sleep(0.002)
    return process.poll() is None


def log_size(checkpoint):
    """Grows by a page or more with each result."""
    try:
        return (checkpoint / "checkpoint.sqlite-wal").stat().st_size
    except FileNotFoundError:
        return 0


@contextmanager
def database(checkpoint):
    connection = sqlite3.connect(checkpoint / "checkpoint.sqlite")
    with connection:
        yield connection
    connection.close()
