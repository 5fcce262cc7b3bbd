"""Keeping a folder of the server's files from growing without end."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


def keep_newest(paths: Iterable[Path], count: int) -> None:
    with suppress(FileNotFoundError):  # Another compile is tidying up too.
        for path in sorted(paths, key=lambda path: path.stat().st_mtime_ns)[:-count]:
            path.unlink()
