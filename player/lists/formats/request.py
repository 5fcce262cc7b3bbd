"""What every format is asked for, and the little that they all share."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from guesstree.player.lists.options import ListOptions, Note, UnusedOptionError

_T = TypeVar("_T")

Row = tuple[int, list[str]]
"""A line's number, and its cells."""


class Request(NamedTuple):
    """`weighted` says whether weights are needed, not wanted, or (None) taken if there are any."""

    options: ListOptions
    note: Note
    weighted: bool | None

    def one_column(self, what: str, *names: str, has_header: bool = False) -> None:
        """Refuse the options for tables, where `what` is a single run of words that goes by `names`."""
        column = self.options.column
        if column is not None and str(column).lower() not in ("1", "all", *map(str.lower, names)):
            raise UnusedOptionError("column", f"{what}, so there is no {column!r:.40}")
        if self.options.header and not has_header:
            raise UnusedOptionError("header", what)


def sample(items: Sequence[_T]) -> Sequence[_T]:
    """Up to about 400 items, from all over."""
    return items[:: len(items) // 200 or 1]


def mostly(votes: Sequence[object]) -> bool:
    return 2 * sum(map(bool, votes)) > len(votes)
