"""The proven totals of many openers."""

from bisect import insort
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from guesstree.compiler.kernel.state import COST, INFINITE
from guesstree.compiler.search.agenda import Exhaustive
from guesstree.compiler.search.clock import Stopped
from guesstree.compiler.search.session import Session, open_session
from guesstree.compiler.search.unit import Finding, Outcome, Unit
from guesstree.compiler.settings import Progress, SearchOptions, Settings, no_tree_error, takes_game_and
from guesstree.compiler.tables.reply_table import Table
from guesstree.player import Game, InputError
from guesstree.player.tree.last_resort import LastResort
from guesstree.player.tree.opening import read_opener


@dataclass(frozen=True)
class RankedOpener:
    """`total` is None if no tree within the cap opens with the word. `worst` is given under minimax only."""

    word: str
    total: int | None
    worst: int | None = None


class _Ranking(Exhaustive):
    """An agenda that solves each opener, or shows that it is not among the best `top` below a total."""

    def __init__(self, session: Session, cap: int, words: Iterable[str], top: int | None, below: int) -> None:
        self._everyone, self._cap, self._top, self._below = session.engine.everyone, cap, top, below
        openers = session.openers_within(cap)
        self._words: dict[int, list[str]] = {opener: [] for opener in openers.every_bound}
        for word in words:
            guess = session.engine.table.guess_id(word)
            self._words.get(openers.twins.get(guess, guess), []).append(word)  # dropped if it has no tree
        self._ledger, self._bounds = session.ledger, dict(openers.every_bound)
        self._waiting = deque[int]()
        self.totals: list[tuple[int, str]] = []
        wanted = session.arrange(opener for opener, words in self._words.items() if words)
        self._units, self._running = len(wanted), 0
        for opener in wanted:
            known = self._ledger.recall(cap, opener)
            self._bounds[opener] = max(self._bounds[opener], known.bound)
            if known.exact:
                self._place(opener, known.bound)
        self._waiting.extend(
            g for g in wanted if self._bounds[g] < self._cutoff and not self._ledger.recall(cap, g).exact
        )

    @property
    def units(self) -> int:
        return self._units

    @property
    def units_left(self) -> int:
        return len(self._waiting) + self._running

    @property
    def _cutoff(self) -> int:
        is_full = self._top is not None and len(self.totals) >= self._top
        return self.totals[-1][0] + 1 if is_full else self._below

    def _place(self, opener: int, total: int) -> None:
        for word in self._words[opener] if total < self._below else []:
            insort(self.totals, (total, word))
        self.totals = self.totals[: self._top]

    def take(self) -> Unit | None:
        while self._waiting:
            opener = self._waiting.popleft()
            if self._bounds[opener] < self._cutoff:
                self._running += 1
                return Unit(self._everyone, self._cap, self._cutoff, opener=opener, kind=COST)
        return None

    def is_outdated(self, unit: Unit) -> bool:
        return unit.cutoff > self._cutoff

    def settle(self, unit: Unit, outcome: Outcome) -> None:
        self._running -= 1
        if outcome.interrupted:
            self._waiting.appendleft(unit.opener)
            return
        if exact := outcome.finding is Finding.EXACT:
            self._place(unit.opener, outcome.cost)
        self._ledger.record(self._cap, [unit.opener], outcome.lower_bound, exact=exact)


def _totals(
    session: Session, cap: int, words: Iterable[str], top: int | None, below: int
) -> list[tuple[int, str]]:
    ranking = _Ranking(session, cap, words, top, below)
    least = min(session.openers_within(cap).bounds.values(), default=0)

    def progress() -> Progress:
        best = ranking.totals[0][0] if ranking.totals else None
        return session.progress("ranking", best, None, least, ranking)

    session.work(ranking, progress)
    return ranking.totals


def _rank(session: Session, words: list[str], top: int | None, below: int) -> list[RankedOpener]:
    if session.engine.table.game.objective == "average":
        return [RankedOpener(word, total) for total, word in _totals(session, session.cap, words, top, below)]
    if below < INFINITE:  # a tighter cap never lowers a total
        words = [word for _, word in _totals(session, session.cap, words, None, below)]
    ranked: list[RankedOpener] = []
    for cap in range(max(session.openers_within(session.cap).least_worst, 1), session.cap + 1):
        if not words or len(ranked) >= (top or INFINITE):
            break
        wanted = None if top is None or below < INFINITE else top - len(ranked)
        found = _totals(session, cap, words, wanted, INFINITE)
        ranked += [RankedOpener(word, total, cap) for total, word in found if total < below]
        words = sorted(set(words).difference(word for _, word in found))
    return ranked[:top]


def _rank_for_one_answer(table: Table, words: list[str], top: int | None, below: int) -> list[RankedOpener]:
    game, weight = table.game, int(table.weights[0])
    taken = sorted((0 if game.finish == "identify" else 1 + (word != table.words[0]), word) for word in words)
    return [
        RankedOpener(word, worst * weight, worst if game.objective == "minimax" else None)
        for worst, word in taken
        if worst <= (game.max_guesses or worst) and worst * weight < below
    ][:top]


def rank(
    game: Game, settings: Settings, top: int | None, openers: Iterable[str] | None, below: int | None
) -> list[RankedOpener]:
    for name, count in ("top", top), ("below", below):
        if count is not None and not (isinstance(count, int) and count > 0):
            raise InputError(f"{name} must be a positive whole number, not {count!r}")
    given = [openers] if isinstance(openers, str) else openers
    if given is None:
        last_resort = LastResort(game)
        words = [word for word in game.guesses if not last_resort.why_not(word, game.answers, ())]
    else:
        words = sorted({read_opener(game, word) for word in given})
    limit = min(below or INFINITE, INFINITE)
    purpose = {"command": "rank", "top": top, "below": below, "openers": None if given is None else words}
    with open_session(game, settings, purpose) as (table, session):
        try:
            ranked = (
                _rank(session, words, top, limit)
                if session
                else _rank_for_one_answer(table, words, top, limit)
            )
        except Stopped as stop:
            raise stop.before("the ranking was proven") from None
    if not ranked and below is None and words:
        raise no_tree_error(game, "" if given is None else " with any of these openers")
    if given is not None and top is None and below is None:
        ranked += [RankedOpener(word, None) for word in sorted(set(words).difference(r.word for r in ranked))]
    return ranked


@dataclass(frozen=True, kw_only=True)
class RankOptions(SearchOptions):
    """The keywords of `rank_openers`."""

    top: int | None = None
    openers: Iterable[str] | None = None
    below: int | None = None


@takes_game_and(RankOptions)
def rank_openers(game: Game, options: RankOptions) -> list[RankedOpener]:
    """The best `top` of some `openers` (default all) whose totals are `below` a number, each proven.

    Best first, ties alphabetically. Raises SearchStoppedError at the time limit or Ctrl-C.
    """
    return rank(game, options.settings(), options.top, options.openers, options.below)
