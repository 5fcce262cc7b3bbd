"""The guess for several boards: from the exact search where that ends in time, and else by rollouts.

Effort is a count of work that follows from the time limit, never the clock. So the same position and limit
give the same advice on a busy machine as on an idle one.
"""

import threading
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from guesstree.compiler.kernels.boards.state import LOST_GAME, SCORE_UNIT, UNCAPPED, Search
from guesstree.compiler.runtime.single import Caller
from guesstree.compiler.search.boards.endgame import Endgame, Found
from guesstree.compiler.search.boards.lookahead import SHORTLIST, best_scored, look_ahead
from guesstree.compiler.search.boards.position import Groups, Position, Tuning
from guesstree.compiler.search.boards.replies import Replies
from guesstree.compiler.tables.asked_replies import ReplyStore
from guesstree.player import Game

KERNEL = "compiler/kernels/boards"
WORK_A_SECOND = 500_000_000

_LEAST_RISK = 1e-9  # so that no risk is rounded away
_LONGEST = 86_400  # seconds, so that an endless limit is a count too
# The work that there must be for each set of secrets, to try an exact search before rollouts, or after them.
_EXACT_AT_ONCE, _EXACT_AFTER = 40_000, 600
_MOST_EXACT_ROWS = 1_000
_FIRST_TRIED = 4
# Among many candidates rollouts are few, and the number of a guess's parts says as much as its entropy does.
_MANY_CANDIDATES, _PARTS_GAIN = 500, 0.6 * SCORE_UNIT
_WHOLE_TABLE_CELLS = 100_000_000


class Verdict(NamedTuple):
    """The fields are those of `guesstree.companion.BoardsAdvice`."""

    guess: str
    expected: float
    guaranteed: int | None
    proven: bool
    within_cap: bool
    chance: float
    cap_ruled_out: bool


class Adviser:
    """It keeps the reply table of its last game. Threads may share it."""

    def __init__(self, on_note: Callable[[str], None] | None = None, tuning: Tuning | None = None) -> None:
        self._on_note, self._tuning = on_note, tuning or Tuning()
        self._replies: Replies | None = None
        self._store, self._lock = ReplyStore(), threading.Lock()

    def advise(
        self, game: Game, groups: Groups, left: int, withheld: frozenset[str], time_limit: float
    ) -> Verdict:
        """No group may have more boards than candidates. `left` is the guesses left under the cap."""
        replies = self._table(game, {word for weights, _ in groups for word in weights})
        boards = sum(count for _, count in groups)
        spare, barred = max(left - boards, UNCAPPED), replies.barred(withheld)
        sure = next(
            (replies.column[min(weights)] for weights, count in groups if len(weights) == count), None
        )
        work = int(min(time_limit, _LONGEST) * WORK_A_SECOND)
        caller = Caller(KERNEL, Search(), replies.cells.dtype, _MOST_EXACT_ROWS + boards**2, self._on_note)
        line, proven, ruled_out = caller.run(
            lambda worker: _search(Position(worker, replies, groups, spare, barred, self._tuning), sure, work)
        )
        is_exact, within_cap = line.worst is not None, line.worst is not None and line.worst <= spare
        loss = max(line.loss, _LEAST_RISK) if is_exact and not within_cap else line.loss
        return Verdict(
            guess=game.guesses[line.guess],
            expected=round(boards + line.cost - LOST_GAME * line.loss * is_exact, 9),
            guaranteed=None if line.worst is None else boards + line.worst,
            proven=proven,
            within_cap=within_cap,
            chance=0.0 if spare == UNCAPPED else round(1 - loss, 9),
            cap_ruled_out=ruled_out or spare == UNCAPPED or (spare == 0 and sure is None),
        )

    def _table(self, game: Game, candidates: set[str]) -> Replies:
        """One game needs only its own candidates. At a second game, a table of all the answers pays."""
        with self._lock:
            replies = self._replies
            if replies is None or not replies.covers(game, candidates):
                is_second = replies is not None and replies.covers(game, ())
                if is_second and len(game.answers) * len(game.guesses) <= _WHOLE_TABLE_CELLS:
                    candidates = candidates.union(game.answers)
                with self._store.in_use():
                    replies = self._replies = Replies(game, candidates)
            return replies


def _search(position: Position, sure: int | None, work: int) -> Found:
    """Rollouts rank the guesses, and the exact search takes them in that order for as long as it can."""
    scores = position.scores()
    guesses = _shortlist(position, scores) if sure is None else np.array([sure])
    if sure is None and min(position.sizes) > _MANY_CANDIDATES:
        scores[guesses] -= (np.log2([*map(position.count_parts, guesses)]) * _PARTS_GAIN).astype(np.int32)
        guesses = guesses[np.argsort(scores[guesses], kind="stable")]
    work, sets = max(work - position.work, work // 4), position.secret_sets
    if sets * _EXACT_AFTER > work or sum(position.sizes) > _MOST_EXACT_ROWS:
        return Found(look_ahead(position, scores, guesses, work if sure is None else work // 16)[0])
    endgame, start = Endgame(position, work), position.work
    if sure is not None or sets * _EXACT_AT_ONCE <= work:
        found = endgame.solve(guesses[:_FIRST_TRIED].tolist(), work // 3 if sure is None else work)
        if found and not position.stopped:
            return found
    rollouts = work // 3 if sure is None else work // 16
    lines = look_ahead(position, scores, guesses, rollouts)
    left = work - rollouts - (position.work - start)
    return endgame.solve([line.guess for line in lines], left) or Found(lines[0])


def _shortlist(position: Position, scores: np.ndarray) -> np.ndarray:
    """The guesses that are worth a closer look. Each of them tells something."""
    if position.spare == 0:  # Only a candidate can keep the cap, so one is named even if it is withheld.
        order = np.argsort((scores - position.barred)[position.columns], kind="stable")
        return position.columns[order[:SHORTLIST]]
    for count in SHORTLIST, len(scores):  # Rounding can hide what a guess tells of a very light candidate.
        guesses = best_scored(scores, count)
        if len(guesses := guesses[position.splits(guesses)]):
            return np.asarray(guesses[:SHORTLIST])
    return position.columns[:SHORTLIST]  # Only withheld words are left to tell anything.
