"""Find any tree within a cap, or show that there is none."""

from collections import Counter, deque

import numpy as np

from guesstree.compiler.kernels.total.state import COST, INFINITE, NO_GUESS
from guesstree.compiler.runtime.agenda import Exhaustive
from guesstree.compiler.search.engine import TreeEngine
from guesstree.compiler.search.ledger import Ledger
from guesstree.compiler.search.plan import Plan
from guesstree.compiler.search.unit import ANY_TREE_CUTOFF, Finding, Openers, Outcome, Unit

_OPENERS_AT_ONCE = 256  # columns of the table to copy at a time, which bounds the memory

# The least size of a witness adapts as the search goes. These numbers affect only its speed.
_FIRST_SIZE = 0.7  # as a share of the smallest of the openers' largest parts
_RETRY_GROWTH = 1.1  # for one opener, each time that its witness has failed
_AFTER_SUCCESS = 0.97  # for all openers, when the first witness of one rules it out
_AFTER_FAILURE = 1.005  # and when it fails. The step is smaller, as a witness that fails costs far less.
_SMALLEST_WITNESS = 3  # the kernel's positions have at least this many candidates


class _Witnesses:
    """Sets of answers that may rule out many openers at once.

    A tree for some candidates serves every subset of them, with no fewer legal guesses. So if a set cannot be
    finished in one guess less than the cap, no opener that keeps it within one part can work. A witness is
    what the largest parts of several openers have in common. The smaller it is, the more openers it rules out
    and the likelier it is to fail, in which case a larger one is tried.
    """

    def __init__(self, engine: TreeEngine, openers: list[int]) -> None:
        cells = engine.table.cells
        self._openers = np.array(openers)
        self._parts = np.zeros((len(openers), (len(cells) + 63) // 64), np.uint64)
        for start in range(0, len(openers), _OPENERS_AT_ONCE):
            for row, replies in enumerate(cells[:, self._openers[start : start + _OPENERS_AT_ONCE]].T, start):
                bits = np.packbits(replies == np.bincount(replies).argmax())
                self._parts[row].view(np.uint8)[: len(bits)] = bits
        self._failures = Counter[int]()
        self._least_size = _FIRST_SIZE * np.bitwise_count(self._parts).sum(axis=1).min()

    def propose(self, opener: int) -> tuple[np.ndarray, list[int]] | None:
        """Some answers, and two or more openers that keep them together, the given one among them."""
        least_size = max(self._least_size * _RETRY_GROWTH ** self._failures[opener], _SMALLEST_WITNESS)
        common, others = self._parts[self._openers == opener][0], self._parts
        while True:
            overlap = np.bitwise_count(others & common).sum(axis=1)
            useful = (overlap >= least_size) & (overlap < np.bitwise_count(common).sum())
            if not useful.any():
                break
            others = others[useful]
            common = common & others[overlap[useful].argmax()]
        openers = self._openers[~(common & ~self._parts).any(axis=1)].tolist()
        members = np.flatnonzero(np.unpackbits(common.view(np.uint8))).astype(np.int32)
        return (members, openers) if len(openers) > 1 and len(members) >= least_size else None

    def learn(self, opener: int, succeeded: bool) -> None:
        if not self._failures[opener]:
            self._least_size *= _AFTER_SUCCESS if succeeded else _AFTER_FAILURE
        self._failures[opener] += not succeeded

    def forget(self, openers: list[int]) -> None:
        remain = ~np.isin(self._openers, openers)
        self._openers, self._parts = self._openers[remain], self._parts[remain]


class Feasibility(Exhaustive[Unit, Outcome]):
    """An agenda that ends with a plan, or with every opener ruled out."""

    def __init__(self, engine: TreeEngine, cap: int, openers: Openers, ledger: Ledger) -> None:
        self._engine, self._cap, self._ledger, self.units = engine, cap, ledger, len(openers.bounds)
        self._waiting = deque(g for g in openers.bounds if ledger.recall(cap, g).bound < INFINITE)
        self._open = set(self._waiting)
        self._witnesses: _Witnesses | None = None
        self._running: dict[Unit, tuple[int, list[int]]] = {}  # with its opener, and all it would rule out
        # A family's search plays no withheld word, so it says nothing of a tree that must open with one.
        forces_withheld = engine.table.withheld[list(openers.bounds)].any()
        self._families = [
            Unit(members, cap, ANY_TREE_CUTOFF, any_tree=True, kind=COST)
            for members in ([] if forces_withheld else engine.suspect_sets(cap))
        ]
        self.plan: Plan | None = None

    @property
    def units_left(self) -> int:
        return 0 if self.plan else len(self._open)

    def take(self) -> Unit | None:
        if self._families and self._open:
            unit = self._families.pop()
            self._running[unit] = NO_GUESS, list(self._open)
            return unit
        while self._waiting:
            opener = self._waiting.popleft()
            if opener in self._open:
                if witness := self._witness(opener):
                    members, openers = witness
                    unit = Unit(members, self._cap - 1, ANY_TREE_CUTOFF, any_tree=True, kind=COST)
                else:
                    members, openers = self._engine.everyone, [opener]
                    unit = Unit(members, self._cap, ANY_TREE_CUTOFF, opener=opener, any_tree=True)
                self._running[unit] = opener, openers
                return unit
        return None

    def _witness(self, opener: int) -> tuple[np.ndarray, list[int]] | None:
        # Witnesses are for when the best openers have failed and many are left.
        if not self._witnesses and self._engine.witness_openers(self._cap) <= len(self._open) < self.units:
            self._witnesses = _Witnesses(self._engine, sorted(self._open))
        return self._witnesses.propose(opener) if self._witnesses else None

    def settle(self, unit: Unit, outcome: Outcome) -> None:
        opener, openers = self._running.pop(unit)
        ruled_out = outcome.finding is Finding.LOWER_BOUND
        if ruled_out:
            self._open.difference_update(openers)
            self._ledger.record(self._cap, openers, INFINITE)
        elif opener == NO_GUESS:
            self._families += [unit] * outcome.interrupted
        elif outcome.plan:
            self.plan = outcome.plan
        else:
            self._waiting.appendleft(opener)
        if self._witnesses and opener != NO_GUESS and not outcome.interrupted:
            if ruled_out:
                self._witnesses.forget(openers)
            if unit.opener == NO_GUESS:
                self._witnesses.learn(opener, ruled_out)
