"""Mark the functions of the kernel, which `lowering/linking.py` compiles as one unit."""

from collections.abc import Callable
from typing import Any

from guesstree.compiler.lang.native import F

ENTRY_SYMBOL = "guesstree_kernel"  # the entry point's name in the object code
FUNCTIONS: dict[Callable[..., Any], str] = {}  # each with the attribute that LLVM gets for it


def kernel(function: F) -> F:
    """Make a function of the kernel. It takes integers, truth values, lanes, pointers and records."""
    FUNCTIONS[function] = "noinline"
    return function


def inlined(function: F) -> F:
    """As `kernel`, but compiled into each of its callers."""
    FUNCTIONS[function] = "alwaysinline"
    return function
