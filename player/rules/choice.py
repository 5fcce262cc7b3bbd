"""The base of `Mode`, `Finish` and `Objective`."""

from enum import StrEnum
from typing import Protocol, TypeVar, cast


class Choice(StrEnum):
    """One of a few ways to play. It is equal to its name, and is printed and stored as that."""

    def __repr__(self) -> str:
        return repr(self.value)


C = TypeVar("C", bound=Choice)
C_co = TypeVar("C_co", bound=Choice, covariant=True)


class Named(Protocol[C_co]):
    """For type checkers: a field of a dataclass that is given a choice or its name, and holds the choice."""

    def __get__(self, instance: object, owner: object) -> C_co: ...
    def __set__(self, instance: object, name: str) -> None: ...


def named(default: C) -> Named[C]:
    return cast(Named[C], default)
