"""Instructions: functions that are declared in Python, and stand for a few lines of LLVM's code."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def instruction(declaration: F) -> F:
    """Declare an instruction. A function in `lowering/` that is marked with `@lowers` gives its code."""

    def refuse(*_: Any) -> Any:
        raise TypeError(f"{declaration.__name__} runs only in the compiled kernel")

    refuse.__name__ = refuse.__qualname__ = declaration.__name__
    return cast(F, refuse)


@instruction
def bit_count(word: int) -> int:
    """How many bits are set."""


@instruction
def lowest_bit(word: int) -> int:
    """The index of the lowest set bit."""
