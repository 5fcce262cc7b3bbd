"""A count of work done, on standard error: a bar on a terminal, and otherwise a line now and then."""

import sys
import time

from guesstree.cli.terminal.output import note
from guesstree.cli.terminal.progress import ProgressDisplay

_LINE_SECONDS = 5


class Meter:
    def __init__(self) -> None:
        self._display = ProgressDisplay()
        self._start = self._printed = time.monotonic()
        self.note, self.close = self._display.note, self._display.close

    def show(self, stage: str, done: int, total: int) -> None:
        """`total` is 0 if it is not known."""
        now = time.monotonic()
        count = f"{done:,} of {total:,}" if total else f"{done:,}"
        status = f"{stage}: {count}; {now - self._start:.0f} s"
        if sys.stderr.isatty():
            self._display.draw_bar(status, done if total else 0, total)
        elif now - self._printed >= _LINE_SECONDS:
            self._printed = now
            note(status)
