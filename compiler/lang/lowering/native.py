"""Teach Numba functions and operators that stand for a few LLVM instructions."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import lower_builtin
from numba.core.types.misc import VarArg, unliteral
from numba.core.typing.templates import AbstractTemplate, infer_global, signature

from guesstree.compiler.lang import native

I1, I8, I32, I64 = (ir.IntType(bits) for bits in (1, 8, 32, 64))
FOR_WASM = ContextVar("FOR_WASM", default=False)  # whether the code in hand is for WebAssembly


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


def lowers(declared: Callable[..., Any], result: Any) -> Callable[[Callable[..., Any]], None]:
    """Mark the emitter of a declared instruction. `result` is a Numba type, or a typer as in `define`."""
    typer = (lambda *_: result) if isinstance(result, types.Type) else result
    return lambda emit: define(declared, typer, emit)


def call_llvm(builder: Any, name: str, result: Any, *args: Any) -> Any:
    """Call one of LLVM's portable intrinsics."""
    kind = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}"), args)


@lowers(native.bit_count, types.int64)
def _bit_count(builder: Any, call: Any, word: Any) -> Any:
    return builder.ctpop(word)


@lowers(native.lowest_bit, types.int64)
def _lowest_bit(builder: Any, call: Any, word: Any) -> Any:
    return builder.cttz(word, I1(0))
