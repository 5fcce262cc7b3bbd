"""Prove the costs of many openers, or show that they are not among the best."""

from bisect import insort
from collections.abc import Iterable
from typing import NamedTuple

from guesstree.compiler.kernels.total.state import COST, INFINITE
from guesstree.compiler.runtime.agenda import Exhaustive
from guesstree.compiler.runtime.settings import Progress
from guesstree.compiler.search.opener_queue import OpenerQueue
from guesstree.compiler.search.tree_search import TreeSearch
from guesstree.compiler.search.unit import Finding, Outcome, Unit


class Placed(NamedTuple):
    """An opener and its proven cost. They sort best first. `worst` is 0 unless the objective is minimax."""

    worst: int
    cost: int
    word: str


class _Costs(Exhaustive[Unit, Outcome]):
    """An agenda that solves each opener, or shows that it is not among the best `top` below a cost."""

    def __init__(
        self, search: TreeSearch, cap: int, words: Iterable[str], top: int | None, below: int
    ) -> None:
        self._ledger, self._cap, self._top, self._below = search.ledger, cap, top, below
        openers, engine = search.openers_within(cap), search.engine
        words_of: dict[int, list[str]] = {opener: [] for opener in openers.every_bound}
        for word in words:
            guess = engine.table.guess_id(word)
            words_of.get(openers.twins.get(guess, guess), []).append(word)  # dropped if it has no tree
        self._words = {opener: twins for opener, twins in words_of.items() if twins}
        self.units = len(self._words)
        self.solved: list[tuple[int, str]] = []
        known = {opener: self._ledger.recall(cap, opener) for opener in self._words}
        self._bounds = {g: max(openers.every_bound[g], fact.bound) for g, fact in known.items()}
        for opener, fact in known.items():
            if fact.exact:
                self._place(opener, fact.bound)
        self._queue = OpenerQueue(
            engine.everyone, cap, self._bounds, lambda _: self._cutoff, engine.survey_size
        )
        self._queue.fill(opener for opener in search.arrange(known) if not known[opener].exact)

    @property
    def units_left(self) -> int:
        return len(self._queue)

    @property
    def openers(self) -> int:
        return self.units

    @property
    def openers_left(self) -> int:
        return self.units_left

    @property
    def best(self) -> list[tuple[int, str]]:
        """The best `top` of the solved openers, and any that tie with the last of those."""
        return [(cost, word) for cost, word in self.solved if cost < self._cutoff]

    def bounds(self) -> dict[str, int]:
        return {word: self._bounds[opener] for opener, words in self._words.items() for word in words}

    @property
    def _cutoff(self) -> int:
        if self._top is None or len(self.solved) < self._top:
            return self._below
        return self.solved[self._top - 1][0] + 1

    def _place(self, opener: int, cost: int) -> None:
        for word in self._words[opener] if cost < self._below else []:
            insort(self.solved, (cost, word))

    def take(self) -> Unit | None:
        return self._queue.take(COST)

    def is_outdated(self, unit: Unit) -> bool:
        return self._queue.is_outdated(unit)

    def settle(self, unit: Unit, outcome: Outcome) -> None:
        if exact := outcome.finding is Finding.EXACT:
            self._place(unit.opener, outcome.cost)
        for opener, bound in self._queue.settle(unit, outcome).items():
            self._ledger.record(self._cap, [opener], bound, exact=exact)


class Ranking:
    """Owns the proven costs and the bounds, which are valid whenever `run` ends, also by raising Stopped."""

    def __init__(self, search: TreeSearch, words: list[str], top: int | None, below: int) -> None:
        self._search, self._words, self._top, self._below = search, words, top, below
        self._bounds: dict[str, int] = {}  # under the game's own cap; a tighter one never lowers a cost
        objective = search.engine.table.game.objective
        self._is_minimax, self._counts_wins = objective.minds_worst, objective.counts_wins
        self.proven: list[Placed] = []

    def run(self) -> list[Placed]:
        """The ranking, which may go past `top`, and has every opener that ties with the last within it."""
        search, words, top, below = self._search, self._words, self._top, self._below
        costs = _Costs(search, search.cap, words, None if self._is_minimax else top, below)
        self._bounds = costs.bounds()
        if not self._is_minimax:
            self._solve(costs, search.cap, keep=True)
            return [Placed(0, cost, word) for cost, word in costs.best]
        if below < INFINITE:
            self._solve(costs, search.cap, keep=False)
            words = [word for _, word in costs.best]
        for cap in range(max(search.openers_within(search.cap).least_worst, 1), search.cap + 1):
            if not words or len(self.proven) >= (top or INFINITE):
                break
            wanted = None if top is None or below < INFINITE else top - len(self.proven)
            self._solve(costs := _Costs(search, cap, words, wanted, INFINITE), cap, keep=True)
            words = sorted(set(words).difference(word for _, word in costs.solved))
        return self.proven

    def open_bounds(self) -> dict[str, int]:
        """The bounds of the openers that are not proven, lowest first."""
        proven = {opener.word for opener in self.proven}
        rest = sorted((bound, word) for word, bound in self._bounds.items() if word not in proven)
        return {word: bound for bound, word in rest if bound < INFINITE}

    def _solve(self, costs: _Costs, cap: int, *, keep: bool) -> None:
        """With `keep`, the costs under this cap are those of the ranking."""
        search = self._search
        least = min(search.openers_within(cap).bounds.values(), default=0)

        def progress() -> Progress:
            best = costs.solved[0][0] if costs.solved else None
            standing = search.engine.claims(best, least) | {"total": None if self._counts_wins else best}
            return search.session.progress("ranking", costs, **standing)

        try:
            search.session.work(costs, progress)
        finally:
            if cap == search.cap:
                self._bounds |= costs.bounds()
            if keep:
                worst = cap if self._is_minimax else 0
                self.proven += [Placed(worst, cost, w) for cost, w in costs.solved if cost < self._below]
