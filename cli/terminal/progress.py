"""The search's progress on standard error: a bar on a terminal, and otherwise a line for each better tree."""

import shutil
import sys
from typing import TYPE_CHECKING, NoReturn

from tqdm import tqdm

from guesstree.cli.terminal.output import note

if TYPE_CHECKING:
    from guesstree.compiler import Progress


class ProgressDisplay:
    def __init__(self) -> None:
        self._bar: tqdm[NoReturn] | None = None
        self._best: tuple[int | None, int | None] = (None, None)

    def show(self, progress: "Progress") -> None:
        if sys.stderr.isatty():
            self._draw_bar(progress)
        elif (progress.total, progress.worst) != self._best:
            self._best = (progress.total, progress.worst)
            note(_status(progress))

    def note(self, text: str) -> None:
        if self._bar is not None:
            self._bar.clear()
        note(text)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def _draw_bar(self, progress: "Progress") -> None:
        if self._bar is None:
            # Left to itself, tqdm draws nothing on a terminal that reports no size, as some containers do.
            columns, rows = shutil.get_terminal_size()
            layout = "{desc} {percentage:3.0f}%|{bar}|"
            tqdm.monitor_interval = 0  # Its thread is of no use here, and may not get to start.
            self._bar = tqdm(total=1, bar_format=layout, leave=False, ncols=columns - 1, nrows=rows)
        self._bar.total = max(progress.units, 1)
        self._bar.n = min(progress.units_done, progress.units)
        self._bar.set_description_str(_status(progress))


def _status(progress: "Progress") -> str:
    best = "no tree yet" if progress.total is None else f"best {progress.total}"
    if progress.worst is not None:
        best += f" (worst {progress.worst})"
    if progress.seconds_left is None:
        clock = f"{tqdm.format_interval(progress.seconds)} spent"
    else:
        clock = f"{tqdm.format_interval(max(progress.seconds_left, 0))} left"
    units = f", {progress.units_done}/{progress.units} units" if progress.units else ""
    return f"{progress.stage}: {best}, bound {progress.lower_bound}{units}, {clock}"
