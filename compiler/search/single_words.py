"""Rank single words: as openers, or as the next word of a fixed opening."""

from collections import deque
from collections.abc import Iterable

from guesstree.compiler.kernels.total.state import COST, INFINITE
from guesstree.compiler.search.opener_queue import OpenerQueue
from guesstree.compiler.search.standings import Standings
from guesstree.compiler.search.tree_search import TreeSearch
from guesstree.compiler.search.unit import Finding, Outcome, Single, Unit


class _SingleWords(Standings):
    """`words` has those that each guess stands for, and `bounds` what a scan has shown of each guess."""

    def __init__(
        self,
        search: TreeSearch,
        cap: int,
        words: dict[int, list[str]],
        bounds: dict[int, int],
        top: int | None,
        below: int,
    ) -> None:
        super().__init__(top, below)
        self._search, self._cap, self._words, self.units = search, cap, words, len(words)
        known = {guess: search.ledger.recall(cap, guess) for guess in bounds if guess in words}
        self._bounds = {guess: max(bounds[guess], fact.bound) for guess, fact in known.items()}
        self._unsolved = [guess for guess, fact in known.items() if not fact.exact]
        for guess in (guess for guess, fact in known.items() if fact.exact):
            self._place_all(guess)

    def bounds(self) -> dict[str, int]:
        return {word: self._bounds[guess] for guess, words in self._words.items() for word in words}

    def _place_all(self, guess: int) -> None:
        for word in self._words[guess]:
            self._place((word,), self._bounds[guess])

    def _learn(self, guess: int, bound: int, *, exact: bool) -> None:
        self._bounds[guess] = max(self._bounds[guess], bound)
        if exact:
            self._place_all(guess)
        self._search.ledger.record(self._cap, [guess], bound, exact=exact)


class FirstWords(_SingleWords):
    def __init__(
        self, search: TreeSearch, cap: int, words: Iterable[str], top: int | None, below: int
    ) -> None:
        openers, engine, words_of = search.openers_within(cap), search.engine, dict[int, list[str]]()
        for guess, alike in search.columns_of(words).items():
            if (twin := openers.twins.get(guess, guess)) in openers.every_bound:  # or else it has no tree
                words_of.setdefault(twin, []).extend(alike)
        super().__init__(search, cap, words_of, openers.every_bound, top, below)
        self._queue = OpenerQueue(
            Unit(engine.everyone, cap, kind=COST),
            self._bounds,
            lambda _: self.cutoff,
            engine.survey_size,
            search.session.threads,
        )
        solves_all = top is None and below >= INFINITE
        self._queue.fill((search.by_letters if solves_all else search.arrange)(self._unsolved))

    @property
    def units_left(self) -> int:
        return len(self._queue)

    def take(self) -> Unit | None:
        return self._queue.take()

    def is_outdated(self, unit: Unit) -> bool:
        return self._queue.is_outdated(unit)

    def settle(self, unit: Unit, outcome: Outcome) -> None:
        for opener, bound in self._queue.settle(unit, outcome).items():
            self._learn(opener, bound, exact=outcome.finding is Finding.EXACT)


class NextWords(_SingleWords):
    """The words go in batches, the lowest bounds first. Making one scans, and so may raise Stopped."""

    def __init__(
        self,
        search: TreeSearch,
        cap: int,
        words: Iterable[str],
        top: int | None,
        below: int,
        path: tuple[int, ...],
    ) -> None:
        words_of, self._path = search.columns_of(words), path
        scan = Single(search.following(path, cap, words_of, 0))
        search.session.work(scan, lambda: search.session.progress("scanning", None))
        bounds = dict(zip(words_of, scan.outcome.bounds, strict=True))
        super().__init__(search, cap, words_of, bounds, top, below)
        self._waiting, self._running = deque(sorted(self._unsolved, key=self._bounds.__getitem__)), 0

    @property
    def units_left(self) -> int:
        return len(self._waiting) + self._running

    def take(self) -> Unit | None:
        batch, cutoff = list[int](), self.cutoff
        while self._waiting and len(batch) < self._batch:
            if self._bounds[guess := self._waiting.popleft()] < cutoff:
                batch.append(guess)
        self._running += len(batch)
        return self._search.following(self._path, self._cap, sorted(batch), cutoff) if batch else None

    def settle(self, unit: Unit, outcome: Outcome) -> None:
        self._running -= len(unit.openers)
        if outcome.interrupted:
            self._waiting.extendleft(unit.openers)
            return
        self._fit_batch(unit, outcome)
        for guess, bound in zip(unit.openers, outcome.bounds, strict=True):
            self._learn(guess, bound, exact=bound < unit.cutoff)
