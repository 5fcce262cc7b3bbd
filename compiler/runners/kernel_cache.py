"""Compile the kernel, or load it from the cache."""

import os
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, cast

import llvmlite
import numba
import numpy as np
from numba.core.compiler_lock import global_compiler_lock

from guesstree.compiler.kernel import entry
from guesstree.compiler.runners.source_digest import source_digest

Kernel = Callable[[int, int, np.ndarray], None]

# The kernel, and this file, which chooses how it is compiled.
SOURCES = "compiler/kernel", "compiler/runners/kernel_cache.py"

_lock = threading.Lock()


def _cache_home() -> Path:
    if chosen := os.environ.get("GUESSTREE_CACHE"):
        return Path(chosen)
    base = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
    return Path(base or Path.home() / ".cache", "guesstree")


def cache_folder() -> Path | None:
    """A writable folder for this very kernel, if there is one.

    Numba notices edits only to the file of the entry point, so the folder is named after all of the source.
    """
    digest = source_digest(SOURCES, numba.__version__, llvmlite.__version__)
    try:
        folder = _cache_home() / f"kernel-{digest}"
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, RuntimeError):
        return None
    return folder


@cache
def _dispatcher() -> tuple[Any, Path | None]:
    folder = cache_folder()
    before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
    try:
        return numba.njit(nogil=True, cache=folder is not None, _nrt=False, no_cfunc_wrapper=True)(
            entry.run
        ), folder
    finally:
        numba.config.CACHE_DIR = before


def _from_cache(dispatcher: Any, signature: tuple[Any, ...]) -> Any:
    """The cached compilation, or None. Numba's own way first sets up its whole compiler, which is slow."""
    with global_compiler_lock:
        try:
            return dispatcher._cache._load_overload(signature, dispatcher.targetctx)
        except Exception:  # A damaged pickle can raise anything. Forget it, and the kernel is compiled again.
            with suppress(OSError):
                dispatcher._cache.flush()
            return None


def load_kernel(cells: np.ndarray, on_note: Callable[[str], None]) -> Kernel:
    """The kernel for a table with cells of this type."""
    signature = numba.int64, numba.int64, numba.typeof(cells)
    with _lock:
        dispatcher, folder = _dispatcher()
        if signature not in dispatcher.overloads:
            if folder and (cached := _from_cache(dispatcher, signature)):
                dispatcher.add_overload(cached)
            else:
                later = "later runs load it from the cache"
                if folder is None:
                    later = "set GUESSTREE_CACHE to a writable folder to keep it for later runs"
                on_note(f"Compiling the kernel, about 10 s; {later}.")
        return cast(Kernel, dispatcher.compile(signature))
