"""Vectors of 64 unsigned integers, one lane for each guess.

They are LLVM's portable vector types, which compile to whatever the processor has. Arithmetic wraps. The
second operand of an operation may be a plain integer, which stands for itself in every lane.
"""

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from llvmlite import ir
from numba.core import types
from numba.extending import models, register_model

from guesstree.compiler.kernel.lang.memory import NONE
from guesstree.compiler.kernel.lang.native import I32, I64, call_llvm, define, instruction

LANES = 64


class Lanes:
    """64 integers of one width. A function of the kernel returns them in 16 bits."""

    @staticmethod
    def numba_type(_: Any) -> Any:
        return LanesType(16)

    if TYPE_CHECKING:

        def __add__(self, other: "Lanes | int") -> "Lanes": ...
        def __sub__(self, other: "Lanes | int") -> "Lanes": ...
        def __mul__(self, other: "Lanes | int") -> "Lanes": ...
        def __xor__(self, other: "Lanes | int") -> "Lanes": ...
        def __and__(self, other: "Lanes | int") -> "Lanes": ...
        def __or__(self, other: "Lanes | int") -> "Lanes": ...
        def __rshift__(self, other: "Lanes | int") -> "Lanes": ...


def _vector(bits: int) -> Any:
    return ir.VectorType(ir.IntType(bits), LANES)


class LanesType(types.Type):
    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(f"lanes{bits}")


register_model(LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _vector(kind.bits)))


def _spread(builder: Any, value: Any, kind: Any) -> Any:
    if value.type == kind:
        return value
    first = builder.insert_element(kind(None), builder.trunc(value, kind.element), I32(0))
    return builder.shuffle_vector(first, first, _vector(32)(None))


def _like_first(first: Any, *others: Any) -> Any:
    return LanesType(first.bits)


def _operator(name: str) -> Callable[..., Any]:
    return lambda builder, call, a, b: getattr(builder, name)(a, _spread(builder, b, a.type))


_OPERATORS = {"add": "add", "sub": "sub", "mul": "mul", "xor": "xor", "and_": "and_", "or_": "or_"}
for _python, _llvm in {**_OPERATORS, "rshift": "lshr"}.items():
    define(getattr(operator, _python), _like_first, _operator(_llvm), LanesType, types.Type)


def _pairwise(name: str) -> Callable[..., Lanes]:
    @instruction(Lanes, _like_first)
    def pairwise(builder: Any, call: Any, a: Any, b: Any) -> Any:
        full_name = f"{name}.v{LANES}i{call.args[0].bits}"
        return call_llvm(builder, full_name, a.type, a, _spread(builder, b, a.type))

    return pairwise


def _reducer(name: str) -> Callable[..., int]:
    @instruction(int, types.int64)
    def reduce(builder: Any, call: Any, a: Any) -> Any:
        full_name = f"vector.reduce.{name}.v{LANES}i{call.args[0].bits}"
        return builder.zext(call_llvm(builder, full_name, a.type.element, a), I64)

    return reduce


def _comparer(relation: str) -> Callable[..., int]:
    @instruction(int, types.int64)
    def compare(builder: Any, call: Any, a: Any, b: Any) -> Any:
        return builder.bitcast(builder.icmp_unsigned(relation, a, _spread(builder, b, a.type)), I64)

    return compare


def _widener(bits: int) -> Callable[..., Lanes]:
    @instruction(Lanes, LanesType(bits))
    def widen(builder: Any, call: Any, a: Any) -> Any:
        return a if call.args[0].bits == bits else builder.zext(a, _vector(bits))

    return widen


minimum, maximum, add_saturating = _pairwise("umin"), _pairwise("umax"), _pairwise("uadd.sat")
least, greatest = _reducer("umin"), _reducer("umax")
where_below, where_equal = _comparer("<"), _comparer("==")  # a bit for each lane
widen16, widen32 = _widener(16), _widener(32)


@instruction(Lanes, _like_first)
def load(builder: Any, call: Any, address: Any) -> Any:
    """The 64 elements at an address."""
    return builder.load(builder.bitcast(address, _vector(call.args[0].bits).as_pointer()), align=1)


@instruction(Lanes, LanesType(8))
def load_bits(builder: Any, call: Any, address: Any) -> Any:
    """The 512 bits at an address."""
    return builder.load(builder.bitcast(address, _vector(8).as_pointer()), align=1)


@instruction(NONE, lambda address, a: types.none if address.bits == a.bits else None)
def store(builder: Any, call: Any, address: Any, a: Any) -> None:
    """Write 64 elements to an address."""
    builder.store(a, builder.bitcast(address, a.type.as_pointer()), align=1)


@instruction(Lanes, _like_first)
def filled(builder: Any, call: Any, like: Any, value: Any) -> Any:
    """A value in every lane, as wide as the elements of a pointer or of other lanes."""
    return _spread(builder, value, _vector(call.args[0].bits))


@instruction(Lanes, _like_first)
def add_where_equal(builder: Any, call: Any, count: Any, amount: Any, a: Any, b: Any) -> Any:
    """`count`, plus an amount in the lanes where `a` equals `b`."""
    equal = builder.icmp_unsigned("==", a, _spread(builder, b, a.type))
    return builder.select(equal, builder.add(count, _spread(builder, amount, count.type)), count)


@instruction(Lanes, LanesType(32))
def float_bits(builder: Any, call: Any, a: Any) -> Any:
    """The bits of each 32-bit lane's value as a float: its exponent, then its mantissa."""
    return builder.bitcast(builder.sitofp(a, ir.VectorType(ir.FloatType(), LANES)), a.type)
