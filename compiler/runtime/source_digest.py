"""A digest of some of guesstree's own source, to tell whether two copies of it are the same."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

PACKAGE = Path(__file__).parents[2]


def source_files(places: Iterable[str]) -> list[Path]:
    """The Python files at or under some paths within the package."""
    paths = [PACKAGE / place for place in places]
    files = (file for path in paths for file in (path.rglob("*.py") if path.is_dir() else [path]))
    return sorted(files, key=Path.as_posix)


def source_digest(places: Iterable[str], *versions: str) -> str:
    """Covers the files' names and text, but not their line endings or where the package is installed."""
    digest = hashlib.sha256(repr(versions).encode())
    for file in source_files(places):
        text = file.read_bytes().replace(b"\r\n", b"\n")
        digest.update(f"{file.relative_to(PACKAGE).as_posix()} {len(text)}\n".encode() + text)
    return digest.hexdigest()[:16]
