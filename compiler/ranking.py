"""The proven totals, or wins, of many openers."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from guesstree.compiler.kernels.total.state import INFINITE
from guesstree.compiler.keywords import takes_game_and
from guesstree.compiler.runtime.clock import Stopped
from guesstree.compiler.runtime.session import open_session
from guesstree.compiler.runtime.settings import SearchOptions, Settings
from guesstree.compiler.search.engines import engine_for
from guesstree.compiler.search.ranking import Placed, Ranking
from guesstree.compiler.search.result import no_tree_error
from guesstree.compiler.search.tree_search import TreeSearch, open_table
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


@dataclass(frozen=True)
class RankedByWins(RankedOpener):
    """Under `wins` the ranking proves no total. `wins` is None if no tree opens with the word."""

    wins: int | None = None


class RankingStoppedError(SearchStoppedError):
    """A ranking was stopped. `proven` has the openers whose totals are known, best first.

    `bounds` has a lower bound on the total of each other opener that may have a tree, or under `wins` the
    most that it can win, the most promising first. It is empty if the search had not got so far.
    """

    def __init__(
        self, message: str, proven: Iterable[RankedOpener] = (), bounds: Mapping[str, int] | None = None
    ) -> None:
        super().__init__(message)
        self.proven, self.bounds = list(proven), dict(bounds or {})


def _shown(game: Game, cost: int) -> int:
    """A cost as users know it: the total, or the wins."""
    return sum(game.weights or [1] * len(game.answers)) - cost if game.objective.counts_wins else cost


def _ranked(game: Game, word: str, cost: int | None = None, worst: int = 0) -> RankedOpener:
    if game.objective.counts_wins:
        return RankedByWins(word, None, wins=None if cost is None else _shown(game, cost))
    return RankedOpener(word, cost, worst if game.objective.minds_worst and cost is not None else None)


def _cut(game: Game, placed: list[Placed], top: int | None, on_note: Callable[[str], None]) -> list[Placed]:
    """The best `top`, with a note if that parts openers which are as good as each other."""
    kept = placed[:top]
    if tied := [each.word for each in placed[len(kept) :] if each[:2] == kept[-1][:2]]:
        more = f" and {len(tied) - _TIES_NAMED:,} more" if len(tied) > _TIES_NAMED else ""
        names = ", ".join(tied[:_TIES_NAMED]) + more
        on_note(f"The top {top} cuts a tie at {_shown(game, kept[-1].cost)}, and leaves out {names}.")
    return kept


def _rank_for_one_answer(table: Table, words: list[str], below: int) -> list[Placed]:
    game, weight, placed = table.game, int(table.weights[0]), []
    for word in words:
        taken = 1 + (word != table.words[0]) if game.finish.plays_secret else 0
        is_late = taken > (game.max_guesses or taken)
        if game.objective.counts_wins:
            placed.append(Placed(0, weight * is_late, word))
        elif not is_late and taken * weight < below:
            placed.append(Placed(taken, taken * weight, word))
    return sorted(placed)


def rank(
    game: Game, settings: Settings, top: int | None, openers: Iterable[str] | None, below: int | None
) -> list[RankedOpener]:
    for name, count in ("top", top), ("below", below):
        if count is not None and not (isinstance(count, int) and count > 0):
            raise InputError(f"{name} must be a positive whole number, not {count!r}")
    if game.objective.counts_wins and below is not None:
        raise InputError(
            "below is a total, and the objective wins ranks by wins; ask for the top few instead"
        )
    given = [openers] if isinstance(openers, str) else openers
    if given is None:
        last_resort = LastResort(game)
        words = [word for word in game.guesses if not last_resort.why_not(word, game.answers, ())]
    else:
        words = sorted({read_opener(game, word) for word in given})
    limit = min(below or INFINITE, INFINITE)
    purpose = {"command": "rank", "top": top, "below": below, "openers": None if given is None else words}
    with open_session(settings) as session:
        table = open_table(session, game, purpose, () if given is None else words)
        if table.answer_count == 1:
            placed = _rank_for_one_answer(table, words, limit)
        else:
            ranking = Ranking(TreeSearch(session, table, engine_for), words, top, limit)
            try:
                placed = ranking.run()
            except Stopped as stop:
                proven = [_ranked(game, word, cost, worst) for worst, cost, word in ranking.proven]
                bounds = {word: _shown(game, bound) for word, bound in ranking.open_bounds().items()}
                raise RankingStoppedError(
                    str(stop.before("the ranking was proven")), proven, bounds
                ) from None
    ranked = [
        _ranked(game, word, cost, worst) for worst, cost, word in _cut(game, placed, top, settings.on_note)
    ]
    if not ranked and below is None and words:
        raise no_tree_error(game, "" if given is None else " with any of these openers")
    if given is not None and top is None and below is None:
        ranked += [_ranked(game, word) for word in sorted(set(words).difference(r.word for r in ranked))]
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
