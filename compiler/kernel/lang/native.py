"""Give the kernel single LLVM instructions to call."""

from collections.abc import Callable
from typing import Any, TypeVar

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import lower_builtin
from numba.core.types.misc import VarArg, unliteral
from numba.core.typing.templates import AbstractTemplate, infer_global, signature

T = TypeVar("T")

I1, I8, I32, I64 = (ir.IntType(bits) for bits in (1, 8, 32, 64))


def _plain(kind: Any) -> Any:
    return types.int64 if isinstance(kind, types.Integer) else unliteral(kind)


def define_with_context(
    name: Any, typer: Callable[..., Any], lower: Callable[..., Any], *operands: Any
) -> None:
    """Teach Numba a function, or an operator on the given kinds of operand.

    `typer` maps the operands' types to the result's type, or to None if it does not apply. Every integer
    operand arrives as 64 bits.
    """

    def generic(self: Any, args: Any, keywords: Any) -> Any:
        args = [*map(_plain, args)]
        result = typer(*args) if all(map(isinstance, args, operands)) else None
        return None if result is None else signature(result, *args)

    template = type("Template", (AbstractTemplate,), {"key": name, "generic": generic})
    infer_global(name, types.Function(template))
    lower_builtin(name, *(operands or [VarArg(types.Any)]))(lower)


def define(name: Any, typer: Callable[..., Any], emit: Callable[..., Any], *operands: Any) -> None:
    """As above, where `emit` gets an IR builder, the call's signature and the operands."""

    def lower(context: Any, builder: Any, call: Any, args: Any) -> Any:
        value = emit(builder, call, *args)
        return context.get_dummy_value() if call.return_type == types.none else value

    define_with_context(name, typer, lower, *operands)


def instruction(_shown_as: type[T], result: Any) -> Callable[[Callable[..., Any]], Callable[..., T]]:
    """Make an IR emitter callable from the kernel. `result` is a Numba type, or a typer as in `define`."""

    def decorate(emit: Callable[..., Any]) -> Callable[..., T]:
        define(emit, (lambda *_: result) if isinstance(result, types.Type) else result, emit)
        return emit

    return decorate


def call_llvm(builder: Any, name: str, result: Any, *args: Any) -> Any:
    """Call one of LLVM's portable intrinsics."""
    kind = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}"), args)


@instruction(int, types.int64)
def bit_count(builder: Any, call: Any, word: Any) -> Any:
    """How many bits are set."""
    return builder.ctpop(word)


@instruction(int, types.int64)
def lowest_bit(builder: Any, call: Any, word: Any) -> Any:
    """The index of the lowest set bit."""
    return builder.cttz(word, I1(0))
