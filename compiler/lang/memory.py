"""Pointers and records for the kernel.

A pointer or a record is one machine word, so passing it costs nothing, and Numba compiles code that uses
them several times faster than code that uses arrays. Every value read from memory is a signed 64-bit
integer. No index is checked: Python sizes the buffers, and the kernel asks for more when it runs short.

The reply table's cells are 8 or 16 bits wide. A record's type carries that width, so the kernel is written
once and compiled for each width when a game first needs it.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

import numpy as np

from guesstree.compiler.lang.linking import inlined
from guesstree.compiler.lang.native import instruction

T = TypeVar("T", bound="Pointer | Record")

CLAIMERS: dict[Callable[..., Any], type] = {}  # each with what it returns


class Pointer:
    """An address of integers: `p[i]` reads or writes one, and `p + i` moves along."""

    bits: ClassVar[int] = 0  # or 0 for as wide as a cell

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

    A subclass adds its fields after those of its base. An instance made in Python owns its memory, and
    keeps alive the arrays and records assigned to it.
    """

    fields: ClassVar[dict[str, tuple[int, type]]]
    size_in_bytes: ClassVar[int]

    def __init_subclass__(cls) -> None:
        kinds = {name: kind for name, (_, kind) in getattr(cls, "fields", {}).items()} | cls.__annotations__
        cls.fields = {name: (i, kind) for i, (name, kind) in enumerate(kinds.items())}
        cls.size_in_bytes = 8 * len(cls.fields)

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
    def nbytes(self) -> int:
        """The size of the arrays that it keeps alive."""
        return sum(value.nbytes for value in vars(self)["_owned"].values())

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


def claimer(kind: type[T]) -> Callable[[Record, int], T]:
    """Make `claim(owner, count)`, which takes whole cache lines from the stack whose top is `owner.top`.

    Setting `owner.top` back releases them. A claim that passes `owner.limit` sets `owner.overran`.
    """

    @instruction
    def claim(owner: Record, count: int) -> T: ...

    CLAIMERS[claim] = kind
    return claim


claim_cells, claim_u16s, claim_i32s, claim_i64s = claimer(Cells), claimer(U16s), claimer(I32s), claimer(I64s)


@instruction
def read_shared(words: I64s, index: int) -> int:
    """Read a word that other threads write. A plain read could be hoisted out of a loop, or repeated."""


@instruction
def write_shared(words: I64s, index: int, value: int) -> None:
    """Write a word that other threads read."""


@instruction
def prefetch(address: Pointer | Record) -> None:
    """Start loading a cache line. Any address is safe."""


@instruction
def clear(address: Pointer | Record, count: int) -> None:
    """Set `count` elements to zero."""


@inlined
def claim_zeros(owner: Record, count: int) -> I32s:
    """As `claim_i32s`, and all zero."""
    zeros = claim_i32s(owner, count)
    clear(zeros, count)
    return zeros
