"""What the API says about a line of play. Only what needs a search waits for one."""

import hashlib
import heapq
from collections.abc import Sequence

from guesstree.companion import Advice, Conflict, Grade, Hints, Host, Solver
from guesstree.companion.advice import split
from guesstree.companion.companion import TIME_LIMIT
from guesstree.player import Game, InputError, NoMatchError, Tree
from guesstree.player.lists.familiar import fit_to_show
from guesstree.player.rules.typed import in_order
from guesstree.web.limits import cells
from guesstree.web.lines import Line
from guesstree.web.searches import Searches

CANDIDATES_SHOWN = 500
_REVIEW_SECONDS = 1.0
_QUICK_CELLS = 20_000_000  # Above this, a second search of a solved position is not worth the wait.


class _SearchNeeded(Exception):
    pass


class _NoSearch(Solver):
    def solve(self, position: Game, first: str | None, time_limit: float) -> Tree:
        raise _SearchNeeded


def describe(line: Line, searches: Searches) -> dict[str, object]:
    companion, conflict = line.companion, _conflict(line, searches)
    advice = None if conflict else _advice(line, searches)
    return {
        "moves": companion.history,
        "remaining": len(companion.candidates),
        "candidates": fit_to_show(companion.game, companion.candidates)[:CANDIDATES_SHOWN],
        "also_fit": companion.also_fit,
        "unlisted": companion.unlisted,
        "over": companion.over,
        "on_tree": companion.on_tree,
        "advice": advice,
        "clues": None if conflict else companion.clues(),
        "conflict": conflict,
        "choices": _choices(line, advice),
    }


def _choices(line: Line, advice: Advice | None) -> list[Sequence[str]] | None:
    """Without a built-in rule: the replies to choose from in each row, and then for the advice."""
    companion, game = line.companion, line.companion.game
    if game.rule.by_features:
        return None
    guesses = [guess for guess, _ in companion.history] + ([advice.guess] if advice else [])
    if game.table is not None:
        return [game.replies(guess) for guess in guesses]
    return [in_order(split(game, guess, companion.fork(row).candidates)) for row, guess in enumerate(guesses)]


def hints(line: Line, searches: Searches) -> Hints:
    _refuse_conflict(line, searches)
    if line.companion.over:
        return line.companion.hints()
    if line.known_hints is None:
        with searches.admit() as searcher, searcher.holding(line.working):
            line.known_hints = line.known_hints or line.companion.fork(solver=searcher).hints()
    return line.known_hints


def grades(line: Line, secret: str | None, searches: Searches) -> list[Grade]:
    """With a secret, an unfinished game is ended by playing it."""
    _refuse_conflict(line, searches)
    game, history = line.companion.game, line.companion.history
    host = None if secret is None else Host(game, secret)
    if host and not game.fits(host.secret, history):
        raise InputError(f"the secret {host.secret!r} does not fit the replies")
    with searches.admit() as searcher:
        played = line.companion.fork(solver=searcher)
        if host and not played.over and len(history) != game.max_guesses:
            played.play(host.secret, host.reply(host.secret))
        return played.review(TIME_LIMIT if cells(game) > searches.limits.large_cells else _REVIEW_SECONDS)


def samples(line: Line, limit: int) -> list[dict[str, object]]:
    """Each turn's first words in one fixed shuffle, so a sampled word stays until it is ruled out."""
    companion = line.companion

    def sample(candidates: Sequence[str]) -> list[str]:
        return sorted(heapq.nsmallest(limit, fit_to_show(companion.game, candidates), _shuffled))

    turns = (companion.fork(rows).candidates for rows in range(len(companion.history) + 1))
    return [{"count": len(each), "words": sample(each)} for each in turns]


def _shuffled(word: str) -> bytes:
    return hashlib.blake2b(word.encode(), digest_size=8).digest()


def _advice(line: Line, searches: Searches) -> Advice | None:
    companion = line.companion
    is_large = len(companion.candidates) * len(companion.game.guesses) > _QUICK_CELLS
    if is_large and (known := companion.known_advice()):
        return known
    try:
        return companion.fork(solver=_NoSearch()).advice()
    except _SearchNeeded:
        pass
    with searches.admit() as searcher, searcher.holding(line.working):
        return companion.fork(solver=searcher).advice()


def _conflict(line: Line, searches: Searches) -> Conflict | None:
    """Finding one scores every word against every row, so it counts as a search."""
    if not line.companion.candidates and line.known_conflict is None:
        with searches.admit() as searcher, searcher.holding(searches.running):
            line.known_conflict = line.companion.conflict()
    return line.known_conflict


def _refuse_conflict(line: Line, searches: Searches) -> None:
    if conflict := _conflict(line, searches):
        raise NoMatchError(conflict.message)
