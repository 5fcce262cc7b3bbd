"""The code of each operation on pointers and records."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import types
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr

from guesstree.compiler.lang import memory
from guesstree.compiler.lang.lowering.native import I8, I32, I64, call_llvm, define, lowers
from guesstree.compiler.lang.lowering.types import AddressType, PointerType, RecordType, type_of


def _element(builder: Any, address: Any, index: Any, kind: Any) -> Any:
    return builder.gep(builder.bitcast(address, kind.as_pointer()), [index], inbounds=True)


def _read(builder: Any, call: Any, address: Any, index: Any) -> Any:
    bits = call.args[0].bits
    value = builder.load(_element(builder, address, index, ir.IntType(bits)))
    return builder.zext(value, I64) if bits <= 16 else builder.sext(value, I64)


def _write(builder: Any, call: Any, address: Any, index: Any, value: Any) -> None:
    kind = ir.IntType(call.args[0].bits)
    builder.store(builder.trunc(value, kind), _element(builder, address, index, kind))


def _advance(builder: Any, call: Any, address: Any, count: Any) -> Any:
    return builder.gep(address, [builder.mul(count, I64(call.args[0].step))])


define(operator.getitem, lambda *_: types.int64, _read, PointerType, types.Integer)
define(operator.setitem, lambda *_: types.none, _write, PointerType, types.Integer, types.Integer)
define(operator.add, lambda address, _: address, _advance, AddressType, types.Integer)


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = RecordType

    def generic_resolve(self, record: RecordType, name: str) -> Any:
        return record.field(name)[1]


def _slot(builder: Any, record: Any, index: int, kind: Any) -> Any:
    """A field's address. Each has 64 bits, of which a pointer in WebAssembly takes the low 32."""
    return builder.bitcast(_element(builder, record, I64(index), I64), kind.as_pointer())


def _get_field(context: Any, builder: Any, record: RecordType, address: Any, name: str) -> Any:
    index, kind = record.field(name)
    return builder.load(_slot(builder, address, index, context.get_value_type(kind)))


def _set_field(context: Any, builder: Any, call: Any, args: Any, name: str) -> None:
    index, kind = call.args[0].field(name)
    value = context.cast(builder, args[1], call.args[1], kind)
    builder.store(value, _slot(builder, args[0], index, value.type))


lower_getattr_generic(RecordType)(_get_field)
lower_setattr_generic(RecordType)(_set_field)


def _claim(builder: Any, call: Any, owner: Any, count: Any) -> Any:
    top, limit, overran = (
        _element(builder, owner, I64(call.args[0].field(name)[0]), I64)
        for name in ("top", "limit", "overran")
    )
    start = builder.load(top)
    size = builder.mul(count, I64(call.return_type.step))
    end = builder.add(start, builder.and_(builder.add(size, I64(63)), I64(-64)))
    builder.store(end, top)
    with builder.if_then(builder.icmp_signed(">", end, builder.load(limit)), likely=False):
        builder.store(I64(1), overran)
    return builder.inttoptr(start, I8.as_pointer())


def define_claimer(claim: Callable[..., Any], kind: type) -> None:
    """Teach Numba a function that `claimer` made."""
    define(claim, lambda owner, _: type_of(kind, owner), _claim)


@lowers(memory.read_shared, types.int64)
def _read_shared(builder: Any, call: Any, words: Any, index: Any) -> Any:
    return builder.load_atomic(_element(builder, words, index, I64), "monotonic", 8)


@lowers(memory.write_shared, types.none)
def _write_shared(builder: Any, call: Any, words: Any, index: Any, value: Any) -> None:
    builder.store_atomic(value, _element(builder, words, index, I64), "monotonic", 8)


@lowers(memory.prefetch, types.none)
def _prefetch(builder: Any, call: Any, address: Any) -> None:
    call_llvm(builder, "prefetch.p0", ir.VoidType(), address, I32(0), I32(3), I32(1))


@lowers(memory.clear, types.none)
def _clear(builder: Any, call: Any, address: Any, count: Any) -> None:
    size = builder.mul(count, I64(call.args[0].step))
    call_llvm(builder, "memset.p0.i64", ir.VoidType(), address, I8(0), size, ir.IntType(1)(0))
