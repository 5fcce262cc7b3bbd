"""Read lines from a person or from a pipe."""

import select
import sys
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from guesstree.cli.terminal.output import note, one_line

if TYPE_CHECKING:
    from blessed import Terminal

_PASTE_SECONDS = 0.02  # A terminal delivers the lines of a paste sooner than this, and nobody types so fast.


class Lines:
    """Standard input, where a line can be looked at or handed back."""

    def __init__(self) -> None:
        self._held: list[str | None] = []

    def ask(self, prompt: str) -> str | None:
        return self._held.pop() if self._held else ask(prompt)

    def put_back(self, line: str | None) -> None:
        self._held.append(line)

    def idle(self) -> bool:
        """Whether a person is at the keyboard, and nothing that they pasted is left to read."""
        return is_terminal() and not self._held and not _has_input()

    def peek(self) -> str:
        """The next line of a paste into a terminal, which stays to be read. Otherwise nothing."""
        if is_terminal() and not self._held and _has_input():
            self.put_back(ask(""))
        return (self._held[-1] or "") if self._held else ""


def is_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def _has_input() -> bool:
    if sys.platform == "win32":  # There `select` works only on sockets.
        return _console().kbhit(_PASTE_SECONDS)
    return bool(select.select([sys.stdin], [], [], _PASTE_SECONDS)[0])


@cache
def _console() -> "Terminal":
    """blessed finds the keyboard through an output that is a console. With styles, it would also read it."""
    from blessed import Terminal

    return Terminal(stream=sys.__stdout__ if sys.stdout.isatty() else sys.__stderr__, force_styling=None)


def ask(prompt: str) -> str | None:
    """A line of standard input, or None at its end. Only a terminal is prompted."""
    if sys.stdin is None:
        return None
    if not sys.stdin.isatty():
        line = sys.stdin.readline()
        return line.lstrip("\ufeff").strip() if line else None
    try:
        return _ask_terminal(one_line(prompt)).strip()
    except EOFError:
        note("")  # Ctrl-D and Ctrl-C leave the cursor after the prompt.
        return None
    except KeyboardInterrupt:
        note("")
        raise


def _ask_terminal(prompt: str) -> str:
    if not sys.stdout.isatty():
        print(prompt, end="", file=sys.stderr, flush=True)
        return input()
    with suppress(ImportError):
        import readline  # noqa: F401  # Once it is loaded, `input` has line editing and history.
    return input(prompt)
