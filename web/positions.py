"""What the API says about a line of play. Only what needs a search waits for one."""

import hashlib
import heapq

from guesstree.companion.advice import Advice
from guesstree.companion.companion import TIME_LIMIT
from guesstree.companion.conflicts import Conflict
from guesstree.companion.review import Grade, replay, review
from guesstree.compiler.hints import Hints
from guesstree.player import Game, InputError, NoMatchError, Tree
from guesstree.player.rules.replies import read_listed
from guesstree.web.limits import cells
from guesstree.web.lines import Line
from guesstree.web.searches import Searches

CANDIDATES_SHOWN = 500
_REVIEW_SECONDS = 1.0
_QUICK_CELLS = 20_000_000  # Above this, a second search of a solved position is not worth the wait.


class _SearchNeeded(Exception):
    pass


class _NoSearch:
    def solve(self, position: Game, first: str | None, time_limit: float) -> Tree:
        raise _SearchNeeded


def describe(line: Line, searches: Searches) -> dict[str, object]:
    conflict = _conflict(line, searches)
    return {
        "moves": line.history,
        "remaining": len(line.candidates),
        "candidates": line.candidates[:CANDIDATES_SHOWN],
        "unlisted": line.unlisted,
        "over": line.over,
        "on_tree": line.on_tree,
        "advice": None if conflict or line.over else _advice(line, searches),
        "clues": None if conflict else line.clues(),
        "conflict": conflict,
    }


def hints(line: Line, searches: Searches) -> Hints:
    _refuse_conflict(line, searches)
    if line.over:
        return Hints([], [])
    if line.known_hints is None:
        with searches.admit() as searcher, searcher.holding(line.working):
            line.known_hints = line.known_hints or searcher.hints(line.position())
    return line.known_hints


def grades(line: Line, secret: str | None, searches: Searches) -> list[Grade]:
    """With a secret, an unfinished game is ended by playing it."""
    _refuse_conflict(line, searches)
    game = line.game
    if secret is not None and not game.fits(secret := read_listed(game, secret), line.history):
        raise InputError(f"the secret {secret!r} does not fit the replies")
    with searches.admit() as searcher:
        played = line.fork(searcher)
        if secret is not None and len(line.history) != game.max_guesses:
            replay(played, [], secret)
        large = cells(game) > searches.limits.large_cells
        return list(review(played, TIME_LIMIT if large else _REVIEW_SECONDS))


def samples(line: Line, limit: int) -> list[dict[str, object]]:
    """Each turn's first words in one fixed shuffle, so a sampled word stays until it is ruled out."""
    return [
        {"count": len(turn.candidates), "words": sorted(heapq.nsmallest(limit, turn.candidates, _shuffled))}
        for turn in line.turns
    ]


def _shuffled(word: str) -> bytes:
    return hashlib.blake2b(word.encode(), digest_size=8).digest()


def _advice(line: Line, searches: Searches) -> Advice:
    turn = line.turns[-1]
    if turn.inherited and len(turn.candidates) * len(turn.game.guesses) > _QUICK_CELLS:
        return turn.advice(None, TIME_LIMIT)
    try:
        return turn.advice(_NoSearch(), TIME_LIMIT)
    except _SearchNeeded:
        pass
    with searches.admit() as searcher, searcher.holding(line.working):
        return turn.advice(searcher, TIME_LIMIT)


def _conflict(line: Line, searches: Searches) -> Conflict | None:
    """Finding one scores every word against every row, so it counts as a search."""
    if not line.candidates and line.known_conflict is None:
        with searches.admit() as searcher, searcher.holding(searches.running):
            line.known_conflict = line.known_conflict or line.conflict()
    return line.known_conflict


def _refuse_conflict(line: Line, searches: Searches) -> None:
    if conflict := _conflict(line, searches):
        raise NoMatchError(conflict.message)
