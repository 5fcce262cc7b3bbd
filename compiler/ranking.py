"""The proven totals of many openers."""

from bisect import insort
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from guesstree.compiler.kernel.state import COST, INFINITE
from guesstree.compiler.search.agenda import Exhaustive
from guesstree.compiler.search.clock import Stopped
from guesstree.compiler.search.opener_queue import OpenerQueue
from guesstree.compiler.search.session import Session, open_session
from guesstree.compiler.search.unit import Finding, Outcome, Unit
from guesstree.compiler.settings import Progress, SearchOptions, Settings, no_tree_error, takes_game_and
from guesstree.compiler.tables.reply_table import Table
from guesstree.player import Game, InputError, SearchStoppedError
from guesstree.player.tree.last_resort import LastResort
from guesstree.player.tree.opening import read_opener

_TIES_NAMED = 5


@dataclass(frozen=True)
class RankedOpener:
    """`total` is None if no tree within the cap opens with the word. `worst` is given under minimax only."""

    word: str
    total: int | None
    worst: int | None = None


class RankingStoppedError(SearchStoppedError):
    """A ranking was stopped. `proven` has the openers whose totals are known, best first.

    `bounds` has a lower bound on the total of each other opener that may have a tree, lowest first. It is
    empty if the search had not got as far as that.
    """

    def __init__(
        self, message: str, proven: Iterable[RankedOpener] = (), bounds: Mapping[str, int] | None = None
    ) -> None:
        super().__init__(message)
        self.proven, self.bounds = list(proven), dict(bounds or {})


class _Totals(Exhaustive):
    """An agenda that solves each opener, or shows that it is not among the best `top` below a total."""

    def __init__(self, session: Session, cap: int, words: Iterable[str], top: int | None, below: int) -> None:
        self._ledger, self._cap, self._top, self._below = session.ledger, cap, top, below
        openers, engine = session.openers_within(cap), session.engine
        words_of: dict[int, list[str]] = {opener: [] for opener in openers.every_bound}
        for word in words:
            guess = engine.table.guess_id(word)
            words_of.get(openers.twins.get(guess, guess), []).append(word)  # dropped if it has no tree
        self._words = {opener: twins for opener, twins in words_of.items() if twins}
        self.solved: list[tuple[int, str]] = []
        known = {opener: self._ledger.recall(cap, opener) for opener in self._words}
        self._bounds = {g: max(openers.every_bound[g], fact.bound) for g, fact in known.items()}
        for opener, fact in known.items():
            if fact.exact:
                self._place(opener, fact.bound)
        self._queue = OpenerQueue(
            engine.everyone, cap, self._bounds, lambda _: self._cutoff, engine.survey_size
        )
        self._queue.fill(opener for opener in session.arrange(known) if not known[opener].exact)

    @property
    def units(self) -> int:
        return len(self._words)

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
        return [(total, word) for total, word in self.solved if total < self._cutoff]

    def bounds(self) -> dict[str, int]:
        return {word: self._bounds[opener] for opener, words in self._words.items() for word in words}

    @property
    def _cutoff(self) -> int:
        if self._top is None or len(self.solved) < self._top:
            return self._below
        return self.solved[self._top - 1][0] + 1

    def _place(self, opener: int, total: int) -> None:
        for word in self._words[opener] if total < self._below else []:
            insort(self.solved, (total, word))

    def take(self) -> Unit | None:
        return self._queue.take(COST)

    def is_outdated(self, unit: Unit) -> bool:
        return self._queue.is_outdated(unit)

    def settle(self, unit: Unit, outcome: Outcome) -> None:
        if exact := outcome.finding is Finding.EXACT:
            self._place(unit.opener, outcome.cost)
        for opener, bound in self._queue.settle(unit, outcome).items():
            self._ledger.record(self._cap, [opener], bound, exact=exact)


class _Ranking:
    """Owns the proven totals and the bounds, which are valid whenever `run` ends, also by raising Stopped."""

    def __init__(self, session: Session, words: list[str], top: int | None, below: int) -> None:
        self._session, self._words, self._top, self._below = session, words, top, below
        self._bounds: dict[str, int] = {}  # under the game's own cap; a tighter one never lowers a total
        self.proven: list[RankedOpener] = []

    def run(self) -> list[RankedOpener]:
        """The ranking, which may go past `top`, and has every opener that ties with the last within it."""
        session, words, top, below = self._session, self._words, self._top, self._below
        totals = _Totals(session, session.cap, words, None if self._is_minimax else top, below)
        self._bounds = totals.bounds()
        if not self._is_minimax:
            self._solve(totals, session.cap, keep=True)
            return [RankedOpener(word, total) for total, word in totals.best]
        if below < INFINITE:
            self._solve(totals, session.cap, keep=False)
            words = [word for _, word in totals.best]
        for cap in range(max(session.openers_within(session.cap).least_worst, 1), session.cap + 1):
            if not words or len(self.proven) >= (top or INFINITE):
                break
            wanted = None if top is None or below < INFINITE else top - len(self.proven)
            self._solve(totals := _Totals(session, cap, words, wanted, INFINITE), cap, keep=True)
            words = sorted(set(words).difference(word for _, word in totals.solved))
        return self.proven

    def open_bounds(self) -> dict[str, int]:
        """The bounds of the openers that are not proven, lowest first."""
        proven = {opener.word for opener in self.proven}
        rest = sorted((bound, word) for word, bound in self._bounds.items() if word not in proven)
        return {word: bound for bound, word in rest if bound < INFINITE}

    @property
    def _is_minimax(self) -> bool:
        return self._session.engine.table.game.objective == "minimax"

    def _solve(self, totals: _Totals, cap: int, *, keep: bool) -> None:
        """With `keep`, the totals under this cap are those of the ranking."""
        session = self._session
        least = min(session.openers_within(cap).bounds.values(), default=0)

        def progress() -> Progress:
            best = totals.solved[0][0] if totals.solved else None
            return session.progress("ranking", best, None, least, totals)

        try:
            session.work(totals, progress)
        finally:
            if cap == session.cap:
                self._bounds |= totals.bounds()
            if keep:
                worst = cap if self._is_minimax else None
                self.proven += [
                    RankedOpener(w, total, worst) for total, w in totals.solved if total < self._below
                ]


def _cut(ranked: list[RankedOpener], top: int | None, on_note: Callable[[str], None]) -> list[RankedOpener]:
    """The best `top`, with a note if that parts openers which are as good as each other."""
    kept = ranked[:top]
    tied = [r.word for r in ranked[len(kept) :] if (r.total, r.worst) == (kept[-1].total, kept[-1].worst)]
    if tied:
        more = f" and {len(tied) - _TIES_NAMED:,} more" if len(tied) > _TIES_NAMED else ""
        names = ", ".join(tied[:_TIES_NAMED]) + more
        on_note(f"The top {top} cuts a tie at {kept[-1].total}, and leaves out {names}.")
    return kept


def _rank_for_one_answer(table: Table, words: list[str], below: int) -> list[RankedOpener]:
    game, weight = table.game, int(table.weights[0])
    taken = sorted((0 if game.finish == "identify" else 1 + (word != table.words[0]), word) for word in words)
    return [
        RankedOpener(word, worst * weight, worst if game.objective == "minimax" else None)
        for worst, word in taken
        if worst <= (game.max_guesses or worst) and worst * weight < below
    ]


def rank(
    game: Game, settings: Settings, top: int | None, openers: Iterable[str] | None, below: int | None
) -> list[RankedOpener]:
    for name, count in ("top", top), ("below", below):
        if count is not None and not (isinstance(count, int) and count > 0):
            raise InputError(f"{name} must be a positive whole number, not {count!r}")
    if game.objective == "wins":
        raise InputError(
            "openers are ranked by their totals, and not under the objective wins; "
            "for one opener's wins, compile with it as the first guess"
        )
    given = [openers] if isinstance(openers, str) else openers
    if given is None:
        last_resort = LastResort(game)
        words = [word for word in game.guesses if not last_resort.why_not(word, game.answers, ())]
    else:
        words = sorted({read_opener(game, word) for word in given})
    limit = min(below or INFINITE, INFINITE)
    purpose = {"command": "rank", "top": top, "below": below, "openers": None if given is None else words}
    with open_session(game, settings, purpose) as (table, session):
        if session is None:
            ranked = _rank_for_one_answer(table, words, limit)
        else:
            ranking = _Ranking(session, words, top, limit)
            try:
                ranked = ranking.run()
            except Stopped as stop:
                cause = str(stop.before("the ranking was proven"))
                raise RankingStoppedError(cause, ranking.proven, ranking.open_bounds()) from None
    ranked = _cut(ranked, top, settings.on_note)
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

    Best first, ties alphabetically. At the time limit or Ctrl-C it raises SearchStoppedError, which is a
    RankingStoppedError with what has been proven once the search has begun.
    """
    return rank(game, options.settings(), options.top, options.openers, options.below)
