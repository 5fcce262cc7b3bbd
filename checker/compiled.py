"""The ways into the compiled code, which Numba keeps in its cache between runs."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numba import njit

from guesstree.checker.claims import check_claim
from guesstree.checker.counting import counted_floors
from guesstree.checker.positions import legal_guesses, position
from guesstree.checker.table import Table


def _entry_points(source: str, *, cache: bool) -> list[Callable[..., Any]]:
    """Numba watches only this file for changes. But it files code under the values that it closes over."""

    def faults(
        t: Table, claims: Any, subsets: Any, uses: Any, starts: Any, indexes: Any, skipped: Any
    ) -> Any:
        """For each of some claims, its fault or HOLDS. A claim's uses begin at its place in `starts`."""
        assert source
        found = [
            check_claim(t, claims, subsets, i, uses[starts[i] : starts[i + 1]], skipped) for i in indexes
        ]
        return np.array(found, np.int64)

    def members_and_legal(t: Table, claims: Any, subsets: Any, index: int) -> Any:
        assert source
        members, demands = position(t, claims, subsets, index)
        return members, legal_guesses(t, demands, members[0] if len(members) else 0)

    def by_counting(t: Table, claims: Any, subsets: Any, indexes: Any) -> Any:
        assert source
        return counted_floors(t, claims, subsets, indexes)

    return [njit(nogil=True, cache=cache)(function) for function in (faults, members_and_legal, by_counting)]


_SOURCE = hashlib.sha256(
    b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py"))))
).hexdigest()
try:
    faults, members_and_legal, by_counting = _entry_points(_SOURCE, cache=True)
except RuntimeError:  # There is no folder to keep it in.
    faults, members_and_legal, by_counting = _entry_points(_SOURCE, cache=False)
