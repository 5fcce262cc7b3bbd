"""A cache with a budget, for any number of threads."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Kept(Generic[Value]):
    """Drops what was used longest ago once the costs pass the budget. The newest value always stays."""

    def __init__(self, budget: int, cost: Callable[[Value], int]) -> None:
        self._left, self._cost = budget, cost
        self._values: OrderedDict[Hashable, Value] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """`make` runs outside the lock. Threads that race for a key all get the first value made."""
        with self._lock:
            if key in self._values:
                self._values.move_to_end(key)
                return self._values[key]
        made = make()
        with self._lock:
            if key not in self._values:
                self._values[key] = made
                self._left -= self._cost(made)
                while self._left < 0 and len(self._values) > 1:
                    self._left += self._cost(self._values.popitem(last=False)[1])
            return self._values[key]
