"""Compile the kernel's functions as one unit.

Numba would optimise each function and generate its machine code again for every caller above it, and its
cache cannot hold mutual recursion. Here a function's result type comes from its annotation, so a call is only
a name. Each function is lowered once into the entry point's module, which LLVM then optimises as a whole.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from llvmlite import ir
from numba.core import cgutils, compiler, types

from guesstree.compiler.kernel.lang.native import define_with_context

F = TypeVar("F", bound=Callable[..., Any])

_PLAIN_TYPES = {int: types.int64, bool: types.boolean, None: types.none}

# While the entry point's one call is being lowered: every function reached so far. Numba holds a global lock.
_reached: dict[str, tuple[Callable[..., Any], Any, str]] = {}


def _declare(context: Any, module: Any, name: str, call: Any) -> Any:
    kinds = [context.get_value_type(kind) for kind in (call.return_type, *call.args)]
    return cgutils.get_or_insert_function(module, ir.FunctionType(kinds[0], kinds[1:]), name)


def _lower(context: Any, library: Any, name: str) -> None:
    """Lower a function, and wrap it in one that takes and returns plain values."""
    function, call, attribute = _reached[name]
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.forceinline = flags.no_rewrites = True
    flags.nrt, flags.error_model = False, "numpy"
    lowered = compiler.compile_extra(
        context.typing_context, context, function, call.args, call.return_type, flags, {}, library
    )
    module = context.create_module(name)
    wrapper = _declare(context, module, name, call)
    wrapper.attributes.add(attribute)
    builder = ir.IRBuilder(wrapper.append_basic_block())
    builder.ret(context.call_internal_no_propagate(builder, lowered.fndesc, call, wrapper.args)[1])
    library.add_ir_module(module)


def _lower_all(context: Any, root: str) -> None:
    library, done = context.active_code_library, 0
    try:
        while done < len(_reached):
            _lower(context, library, list(_reached)[done])
            done += 1
    finally:
        _reached.clear()
    for function in library.get_defined_functions():
        if function.name != root:
            function.linkage = "internal"


def _register(function: F, attribute: str) -> F:
    def typer(*args: Any) -> Any:
        result = function.__annotations__["return"]
        return _PLAIN_TYPES[result] if result in _PLAIN_TYPES else result.numba_type(args[0])

    def emit(context: Any, builder: Any, call: Any, args: Any) -> Any:
        name = f"{function.__module__}.{function.__name__}.{'.'.join(map(str, call.args))}"
        is_root = not _reached
        _reached.setdefault(name, (function, call, attribute))
        if is_root:
            _lower_all(context, name)
        return builder.call(_declare(context, builder.module, name, call), args)

    define_with_context(function, typer, emit)
    return function


def kernel(function: F) -> F:
    """Make a function of the kernel. It takes integers, truth values, lanes, pointers and records."""
    return _register(function, "noinline")


def inlined(function: F) -> F:
    """As `kernel`, but compiled into each of its callers."""
    return _register(function, "alwaysinline")
