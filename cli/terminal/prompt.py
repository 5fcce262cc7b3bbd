"""Read a line from a person or from a pipe."""

import sys
from contextlib import suppress

from guesstree.cli.terminal.output import note, printable


def ask(prompt: str) -> str | None:
    """A line of standard input, or None at its end. Only a terminal is prompted."""
    if sys.stdin is None:
        return None
    if not sys.stdin.isatty():
        line = sys.stdin.readline()
        return line.lstrip("\ufeff").strip() if line else None
    try:
        return _ask_terminal(printable(prompt)).strip()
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
