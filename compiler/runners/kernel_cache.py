"""Load a kernel from the cache, or else compile it and keep it there.

The search has one kernel. Work that few users need has its own, so that nobody else waits for it to compile.

A key names all that the code depends on: the source, the tools, the processor and the width of a cell. Each
key has one file, which holds a SHA-256 of the key and the code, and then the code. So a file that is damaged,
or that belongs to another key, is never run. A file is replaced in one step, and any process that writes it
writes a sound one, so processes need no lock.
"""

import hashlib
import os
import re
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from guesstree.compiler.requirements import CompilerUnavailableError
from guesstree.compiler.runners import machine_code
from guesstree.compiler.runners.machine_code import Kernel, Processor
from guesstree.compiler.runners.source_digest import source_digest
from guesstree.player import InputError
from guesstree.player.files import write_bytes

SEARCH = "compiler/kernel"
# What every kernel depends on: the search's own, whose language the others share, and how they are compiled.
SOURCES = SEARCH, "compiler/runners/machine_code.py"
ALSO_SHARED = "checker/certificate.py", "checker/table.py"  # the other kernels may use their constants
KEPT_FILES = 64  # those used last

_CHECKSUM_BYTES = 32
_KERNEL_NAME = re.compile(r"[0-9a-f]{32}\.kernel")
_DRAFT_SECONDS = 24 * 3600  # A draft this old was left by a process that was killed.

# Taken on import, so that it stands for the records that this process uses, even if it outlives an upgrade.
_source = source_digest(SOURCES)
_loaded: dict[tuple[str, int], Kernel] = {}
_lock = threading.Lock()


def _folder() -> Path | None:
    if chosen := os.environ.get("GUESSTREE_CACHE"):
        return Path(chosen, "kernels")
    base = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
    try:
        return Path(base or Path.home() / ".cache", "guesstree", "kernels")
    except RuntimeError:  # The user has no home.
        return None


def cache_folder() -> Path | None:
    """The folder of the kernels, if it can be written."""
    if folder := _folder():
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            return folder
    return None


def _key(source: str, cell_bits: int, target: Processor) -> bytes:
    own = () if source == SEARCH else (source_digest([source, *ALSO_SHARED]),)
    parts = _source, *own, machine_code.toolchain(), target, cell_bits
    return hashlib.sha256(ascii(parts).encode()).digest()


def _checksum(key: bytes, code: bytes) -> bytes:
    return hashlib.sha256(key + code).digest()


def _read(file: Path, key: bytes) -> bytes | None:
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


def _tidy(folder: Path) -> None:
    """Remove the kernels that have gone unused the longest, and abandoned drafts."""
    with suppress(OSError):  # Another process may be tidying too.
        kernels = [file for file in folder.iterdir() if _KERNEL_NAME.fullmatch(file.name)]
        for file in sorted(kernels, key=os.path.getmtime)[:-KEPT_FILES]:
            file.unlink()
        for draft in folder.glob(".guesstree-*.tmp"):
            if time.time() - draft.stat().st_mtime > _DRAFT_SECONDS:
                draft.unlink()


def kernel_code(cell_bits: int, on_note: Callable[[str], None], source: str = SEARCH) -> bytes:
    """A kernel's object code for this processor: from the cache, or else compiled and saved."""
    target = machine_code.processor()
    key, folder = _key(source, cell_bits, target), _folder()
    file = folder / f"{key.hex()[:32]}.kernel" if folder else None
    existed = file is not None and os.path.exists(file)
    if file and existed and (code := _read(file, key)):
        return code

    can_save = cache_folder() is not None
    why = ", as its cached copy is damaged or unreadable" if existed else ""
    later = "later runs load it from the cache"
    if not can_save:
        later = "set GUESSTREE_CACHE to a writable folder to keep it for later runs"
    on_note(f"Compiling the kernel{why}, about 10 s; {later}.")
    code = machine_code.build(source, cell_bits, target)
    if source_digest(SOURCES) != _source or _key(source, cell_bits, target) != key:
        raise CompilerUnavailableError(
            "guesstree or Numba was changed while this was running; start it again"
        )
    if file and can_save:
        try:
            write_bytes(file, _checksum(key, code) + code)
        except InputError as error:
            on_note(f"The kernel was not saved, so the next run compiles it again: {error}.")
        _tidy(file.parent)
    return code


def load_kernel(cells: np.ndarray, on_note: Callable[[str], None], source: str = SEARCH) -> Kernel:
    """The kernel whose `entry.py` is in the folder `source`, for a table with cells of this type."""
    cell_bits = 8 * cells.itemsize
    with _lock:
        if (source, cell_bits) not in _loaded:
            _loaded[source, cell_bits] = machine_code.load(kernel_code(cell_bits, on_note, source))
        return _loaded[source, cell_bits]
