"""The ways into the compiled code."""

from typing import Any

import numpy as np

from guesstree.checker.cache import cached
from guesstree.checker.claims import check_claim
from guesstree.checker.counting import counted_floors
from guesstree.checker.positions import legal_guesses, position
from guesstree.checker.table import Table


@cached
def faults(t: Table, claims: Any, subsets: Any, uses: Any, starts: Any, indexes: Any, skipped: Any) -> Any:
    """For each of some claims, its fault or HOLDS. A claim's uses begin at its place in `starts`."""
    found = [check_claim(t, claims, subsets, i, uses[starts[i] : starts[i + 1]], skipped) for i in indexes]
    return np.array(found, np.int64)


@cached
def members_and_legal(t: Table, claims: Any, subsets: Any, index: int) -> Any:
    members, demands = position(t, claims, subsets, index)
    return members, legal_guesses(t, demands, members[0] if len(members) else 0)


@cached
def by_counting(t: Table, claims: Any, subsets: Any, indexes: Any) -> Any:
    return counted_floors(t, claims, subsets, indexes)
