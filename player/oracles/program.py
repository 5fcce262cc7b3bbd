"""An outside program as the oracle: a guess a line to its input, a reply a line from its output."""

import os
import queue
import shlex
import signal
import subprocess
import sys
import threading
from collections.abc import Generator
from contextlib import closing, suppress

from guesstree.player.errors import InputError
from guesstree.player.rules.rule import Move
from guesstree.player.rules.typed import show
from guesstree.player.tree.player import Player, take_oracle_reply

_LONGEST_LINE = 1 << 20  # A table's reply may be any text.
_SECONDS_TO_EXIT = 1.0


def play_oracle(player: Player, command: str, timeout: float) -> Generator[Move, None, None]:
    """Play to the end against a command, and yield each move. Closing the iterator ends the program."""
    with closing(Oracle(command, timeout)) as oracle:
        while player.guess is not None:
            take_oracle_reply(player, oracle.ask(player.guess))
            yield player.history[-1]


class Oracle:
    """A running program. `command` is split into words as a shell would, but no shell runs it."""

    def __init__(self, command: str, timeout: float) -> None:
        if not timeout > 0:
            raise InputError(f"the timeout must be a positive number of seconds, not {timeout:g}")
        self._timeout = min(timeout, threading.TIMEOUT_MAX)
        self._process = _start(command)
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout

    def ask(self, guess: str) -> str:
        """The program's line in reply to a guess. A question of several lines is sent quoted, as one."""
        # A thread does the waiting, as pipes have no portable timeout.
        lines = queue.SimpleQueue[bytes]()
        threading.Thread(target=lambda: lines.put(self._exchange(guess)), daemon=True).start()
        try:
            line = lines.get(timeout=self._timeout)
        except queue.Empty:
            raise InputError(
                f"the oracle gave no reply to {guess} within {self._timeout:g} s; "
                "make it end and flush each line, or raise --timeout"
            ) from None
        if not line:
            raise InputError(f"the oracle {self._how_it_left()} before it replied to {guess}")
        return line.decode("utf-8-sig", "replace").strip()

    def close(self) -> None:
        """Close the program's input, give it a moment to exit, then end it and whatever it started."""
        try:
            self._input.close()
            self._wait()
        finally:
            _end_with_children(self._process)
            self._process.wait()
            self._output.close()

    def _exchange(self, guess: str) -> bytes:
        """The reply, or nothing if the output has ended. ValueError means that `close` came first."""
        # A program that has stopped reading may still have replied.
        with suppress(OSError, ValueError):
            self._input.write(f"{show(guess)}\n".encode())
        try:
            return self._output.readline(_LONGEST_LINE)
        except (OSError, ValueError):
            return b""

    def _wait(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_EXIT)
        return self._process.returncode

    def _how_it_left(self) -> str:
        status = self._wait()
        if status is None:
            return "closed its output"
        return f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"


def _end_with_children(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        # Windows finds the children only while their parent runs.
        if process.poll() is None:
            with suppress(OSError):
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
            process.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)


def _start(command: str) -> subprocess.Popen[bytes]:
    try:
        # Windows splits a command line itself, and has other rules for quotes and backslashes.
        words = command.strip() if sys.platform == "win32" else shlex.split(command)
        if not words:
            raise InputError("it is empty")
        return subprocess.Popen(
            words,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # A session gathers the program's own children. Windows has none.
        )
    except ValueError as error:
        raise InputError(f"cannot start the oracle {command!r}: {error}") from None
    except OSError as error:
        raise InputError(f"cannot start the oracle {command!r}: {error.strerror}") from None
