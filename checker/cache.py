"""Keep the compiled checker between runs. This only saves time, and no verdict depends on it.

Numba's own cache has no checksum, so it would run damaged code, and it raises if it cannot save. This one
takes its place. It is all that the checker uses of Numba beyond the public interface.
"""

import hashlib
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import caching, compiler, serialize

from guesstree.player import InputError
from guesstree.player.code_cache import code_file, read_code, write_code

_SOURCE = [file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py"))]
_TOOLS = sys.version, np.__version__, numba.__version__, llvmlite.__version__


class _CheckedCache(caching.NullCache):  # type: ignore[misc]
    """Numba asks this for a function's code before it compiles it, and hands it the code afterwards."""

    def __init__(self, name: str) -> None:
        self._name = name

    def _key(self, signature: Any, codegen: Any) -> bytes:
        parts = _SOURCE, _TOOLS, self._name, signature, codegen.magic_tuple()  # The last names the processor.
        return hashlib.sha256(ascii(parts).encode()).digest()

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        key = self._key(signature, context.codegen())
        if (file := code_file(key)) and (code := read_code(file, key)):
            return compiler.CompileResult._rebuild(context, *pickle.loads(code))
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        key = self._key(signature, result.codegen)
        if file := code_file(key):
            with suppress(InputError):  # The next run compiles it again.
                write_code(file, key, serialize.dumps(result._reduce()))


def cached(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function when it is first called, unless an earlier run did. A call releases the GIL."""
    compiled: Any = numba.njit(nogil=True)(function)
    compiled._cache = _CheckedCache(function.__name__)
    return compiled  # type: ignore[no-any-return]
