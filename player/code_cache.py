"""Keep machine code between runs, for the compiler's kernels and for the checker. The player needs none.

A key is a SHA-256 of all that the code depends on. Each key has one file, which holds a SHA-256 of the key
and the code, and then the code. So a file that is damaged, or that belongs to another key, is never run. A
file is replaced in one step, and any process that writes it writes a sound one, so processes need no lock.
"""

import hashlib
import os
import re
import time
from contextlib import suppress
from pathlib import Path

from guesstree.player.files import write_bytes

KEPT_FILES = 64  # those used last
BARRED = (  # why no such code can run
    "this system does not let a program run machine code that it has made; allow executable memory for "
    "Python, which SELinux or systemd's MemoryDenyWriteExecute may be barring"
)

_CHECKSUM_BYTES = 32
_FILE_NAME = re.compile(r"[0-9a-f]{32}\.kernel")
_DRAFT_SECONDS = 24 * 3600  # A draft this old was left by a process that was killed.


def code_folder() -> Path | None:
    """Where the files are kept, or None for a user without a home. It need not exist yet."""
    if chosen := os.environ.get("GUESSTREE_CACHE"):
        return Path(chosen, "kernels")
    from platformdirs import user_cache_path

    try:
        return user_cache_path("guesstree", appauthor=False, opinion=False) / "kernels"
    except RuntimeError:
        return None


def code_file(key: bytes) -> Path | None:
    folder = code_folder()
    return folder / f"{key.hex()[:32]}.kernel" if folder else None


def read_code(file: Path, key: bytes) -> bytes | None:
    """The code in a file, or None if there is any doubt of it."""
    try:
        content = file.read_bytes() if file.is_file() else b""
    except OSError:
        return None
    checksum, code = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
    if checksum != _checksum(key, code):
        return None
    with suppress(OSError):
        os.utime(file)  # It now counts as used last.
    return code


def write_code(file: Path, key: bytes, code: bytes) -> None:
    """Raises InputError if the file cannot be written."""
    with suppress(OSError):  # If this fails, so does the writing, which says why.
        file.parent.mkdir(parents=True, exist_ok=True)
    try:
        write_bytes(file, _checksum(key, code) + code, disposable=True)
    finally:
        _tidy(file.parent)


def _checksum(key: bytes, code: bytes) -> bytes:
    return hashlib.sha256(key + code).digest()


def _tidy(folder: Path) -> None:
    """Remove the files that have gone unused the longest, and abandoned drafts."""
    with suppress(OSError):  # Another process may be tidying too.
        files = [file for file in folder.iterdir() if _FILE_NAME.fullmatch(file.name)]
        for file in sorted(files, key=os.path.getmtime)[:-KEPT_FILES]:
            file.unlink()
        for draft in folder.glob(".guesstree-*.tmp"):
            if time.time() - draft.stat().st_mtime > _DRAFT_SECONDS:
                draft.unlink()
