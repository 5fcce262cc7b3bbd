"""Pointers and records for the kernel.

A pointer or a record is one machine word, so passing it costs nothing, and Numba compiles code that uses
them several times faster than code that uses arrays. Every value read from memory is a signed 64-bit
integer. No index is checked: Python sizes the buffers, and the kernel asks for more when it runs short.

The reply table's cells are 8 or 16 bits wide. A record's type carries that width, so the kernel is written
once and compiled for each width when a game first needs it.
"""

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

import numpy as np
from llvmlite import ir
from numba.core import types
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import models, register_model

from guesstree.compiler.kernel.lang.native import I8, I32, I64, call_llvm, define, instruction

T = TypeVar("T", bound="Pointer | Record")
NONE = type(None)
ADDRESS = I8.as_pointer()


class Pointer:
    """An address of integers: `p[i]` reads or writes one, and `p + i` moves along."""

    bits: ClassVar[int] = 0  # or 0 for as wide as a cell

    @classmethod
    def numba_type(cls, record: "RecordType") -> Any:
        return PointerType(cls.bits or record.cell_bits)

    if TYPE_CHECKING:

        def __getitem__(self, index: int) -> int: ...
        def __setitem__(self, index: int, value: int) -> None: ...
        def __add__(self, count: int) -> Self: ...


class Cells(Pointer):
    """Reply ids, unsigned, as wide as the game needs."""


class U16s(Pointer):
    """Unsigned 16-bit integers."""

    bits = 16


class I32s(Pointer):
    """Signed 32-bit integers."""

    bits = 32


class I64s(Pointer):
    """Signed 64-bit integers."""

    bits = 64


class Record:
    """A record of 64-bit fields, declared by annotation. `r + i` is the i-th record after `r`.

    An instance made in Python owns its memory, and keeps alive the arrays and records assigned to it.
    """

    kinds: ClassVar[dict[str, type["Record"]]] = {}
    fields: ClassVar[dict[str, tuple[int, type]]]
    size_in_bytes: ClassVar[int]

    def __init_subclass__(cls) -> None:
        cls.fields = {name: (i, kind) for i, (name, kind) in enumerate(cls.__annotations__.items())}
        cls.size_in_bytes = 8 * len(cls.fields)
        Record.kinds[cls.__name__] = cls

    @classmethod
    def numba_type(cls, record: "RecordType") -> Any:
        return RecordType(cls.__name__, record.cell_bits)

    @classmethod
    def array(cls, count: int) -> np.ndarray:
        """Room for some records in a row. Python reads a field of them all as `array["name"]`."""
        return np.empty(count, [(name, np.int64) for name in cls.fields])

    def __init__(self, **values: Any) -> None:
        vars(self).update(_words=np.zeros(len(self.fields), np.int64), _owned={})
        self.assign(**values)

    def assign(self, **values: Any) -> None:
        """Set fields from integers, arrays and records."""
        for name, value in values.items():
            if isinstance(value, Record | np.ndarray):
                vars(self)["_owned"][name] = value
                value = value.address if isinstance(value, Record) else value.ctypes.data
            vars(self)["_words"][self.fields[name][0]] = value

    @property
    def address(self) -> int:
        return int(vars(self)["_words"].ctypes.data)

    if TYPE_CHECKING:

        def __add__(self, count: int) -> Self: ...
    else:

        def __getattr__(self, name):
            if name not in self.fields:
                raise AttributeError(name)
            return int(self._words[self.fields[name][0]])

        def __setattr__(self, name, value):
            self.assign(**{name: value})


class AddressType(types.Type):
    """Numba's view of a pointer or a record. `step` is the distance in bytes between neighbours."""

    step: int


class PointerType(AddressType):
    def __init__(self, bits: int) -> None:
        self.bits, self.step = bits, bits // 8
        super().__init__(f"pointer{bits}")


class RecordType(AddressType):
    def __init__(self, kind: str, cell_bits: int) -> None:
        self.kind, self.cell_bits, self.step = kind, cell_bits, Record.kinds[kind].size_in_bytes
        super().__init__(f"{kind}{cell_bits}")

    def field(self, name: str) -> tuple[int, Any]:
        """A field's index and its Numba type."""
        index, kind = Record.kinds[self.kind].fields[name]
        return index, kind.numba_type(self) if issubclass(kind, Record | Pointer) else types.int64


for _type in (PointerType, RecordType):
    register_model(_type)(models.OpaqueModel)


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


def _get_field(context: Any, builder: Any, record: RecordType, address: Any, name: str) -> Any:
    index, kind = record.field(name)
    return builder.load(_element(builder, address, I64(index), context.get_value_type(kind)))


def _set_field(context: Any, builder: Any, call: Any, args: Any, name: str) -> None:
    index, kind = call.args[0].field(name)
    value = context.cast(builder, args[1], call.args[1], kind)
    builder.store(value, _element(builder, args[0], I64(index), value.type))


lower_getattr_generic(RecordType)(_get_field)
lower_setattr_generic(RecordType)(_set_field)


def claimer(kind: type[T]) -> Callable[..., T]:
    """Make `claim(owner, count)`, which takes whole cache lines from the stack whose top is `owner.top`.

    Setting `owner.top` back releases them. A claim that passes `owner.limit` sets `owner.overran`.
    """

    @instruction(kind, lambda owner, _: kind.numba_type(owner))
    def claim(builder: Any, call: Any, owner: Any, count: Any) -> Any:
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
        return builder.inttoptr(start, ADDRESS)

    return claim


claim_cells, claim_u16s, claim_i32s, claim_i64s = claimer(Cells), claimer(U16s), claimer(I32s), claimer(I64s)


def record_opener(kind: type[T]) -> Callable[..., T]:
    """Make `open(address, cells)`: the record at an address, for cells as wide as those of the array."""

    @instruction(kind, lambda _, cells: RecordType(kind.__name__, cells.dtype.bitwidth))
    def open_record(builder: Any, call: Any, address: Any, cells: Any) -> Any:
        return builder.inttoptr(address, ADDRESS)

    return open_record


@instruction(int, types.int64)
def read_shared(builder: Any, call: Any, words: Any, index: Any) -> Any:
    """Read a word that other threads write. A plain read could be hoisted out of a loop, or repeated."""
    return builder.load_atomic(_element(builder, words, index, I64), "monotonic", 8)


@instruction(NONE, types.none)
def write_shared(builder: Any, call: Any, words: Any, index: Any, value: Any) -> None:
    """Write a word that other threads read."""
    builder.store_atomic(value, _element(builder, words, index, I64), "monotonic", 8)


@instruction(NONE, types.none)
def prefetch(builder: Any, call: Any, address: Any) -> None:
    """Start loading a cache line. Any address is safe."""
    call_llvm(builder, "prefetch.p0", ir.VoidType(), address, I32(0), I32(3), I32(1))


@instruction(NONE, types.none)
def clear(builder: Any, call: Any, address: Any, count: Any) -> None:
    """Set `count` elements to zero."""
    size = builder.mul(count, I64(call.args[0].step))
    call_llvm(builder, "memset.p0.i64", ir.VoidType(), address, I8(0), size, ir.IntType(1)(0))
