"""Games on several boards, kept as `lines.py` keeps those on one, and what the API says about them."""

import threading
from collections.abc import Iterable
from functools import partial

from guesstree.companion import Boards, Companion
from guesstree.companion.boards.advice import BoardsAdvice, Position
from guesstree.companion.boards.moves import Replies
from guesstree.companion.boards.rules import MOST_BOARDS, check_rules
from guesstree.companion.boards.solver import BoardsSolver
from guesstree.player import Game, InputError, Tree
from guesstree.player.lists.familiar import fit_to_show
from guesstree.player.rules.rule import WIN
from guesstree.web.cache import Kept
from guesstree.web.searches import Searcher, Searches

CANDIDATES_SHOWN = 100


class BoardsLine:
    """A game that requests share. They fork it, and never move it."""

    def __init__(self, boards: Boards) -> None:
        self.boards = boards
        self.working = threading.Lock()
        self.known: dict[str, object] | None = None

    @property
    def has_false_win(self) -> bool:
        boards = self.boards
        return any(replies[number - 1] == WIN for _, replies in boards.history[-1:] for number in boards.open)

    def after(self, guess: str, replies: Replies) -> "BoardsLine":
        boards = self.boards.fork()
        boards.play(guess, replies)
        return BoardsLine(boards)


class BoardsLines:
    """One game's most recent lines, on any number of boards."""

    def __init__(self, source: Tree | Game, budget: int) -> None:
        self._source = source
        self._kept = Kept(budget, _cost)

    def follow(
        self, count: int, cap: int | None, moves: Iterable[tuple[str, Replies]], played: int
    ) -> BoardsLine:
        """The first `played` rows are a record, in which a correction can have ruled out a board's win.

        No move follows that, so the line ends there, with the conflict.
        """
        line = self._kept.get((count, cap), lambda: BoardsLine(Boards(self._source, count, max_guesses=cap)))
        for row, move in enumerate(moves, 1):
            if row <= played and line.has_false_win:
                continue
            try:
                line = self._kept.get((count, cap, line.boards.history, move), partial(line.after, *move))
            except InputError as error:
                raise InputError(f"in row {row}, {error}") from None
        return line


def _cost(line: BoardsLine) -> int:
    """Before the first move the boards share the game's own list."""
    boards = line.boards
    held = sum(map(len, boards.candidates)) if boards.history else len(boards.game.answers)
    return held + boards.count * (20 + len(boards.history))


def most_boards(game: Game) -> int:
    """How many boards a game can be played on."""
    try:
        check_rules(game)
    except InputError:
        return 1
    return min(MOST_BOARDS, len(game.answers)) if game.rule.by_features else 1


class _Admitted(BoardsSolver):
    """One request's way to the server's solver. It waits for room among the searches."""

    def __init__(self, solver: BoardsSolver, searcher: Searcher) -> None:
        super().__init__()
        self._solver, self._searcher = solver, searcher

    def solve(self, position: Position, time_limit: float) -> BoardsAdvice:
        with self._searcher.room_for(position.game):
            return self._solver.solve(position, time_limit)


def describe(line: BoardsLine, searches: Searches) -> dict[str, object]:
    """Worked out once for a line, so that a reload shows the same advice."""
    if line.known is None:
        with searches.admit() as searcher, searcher.holding(line.working):
            solver = _Admitted(searches.boards, searcher)
            line.known = line.known or _describe(line.boards.fork(solver=solver))
    return line.known


def _describe(boards: Boards) -> dict[str, object]:
    return {
        "moves": boards.history,
        "max_guesses": boards.max_guesses,
        "over": boards.over,
        "crowded": boards.crowded,
        "advice": None if boards.conflicts() else boards.advice(),
        "boards": [_describe_board(board) for board in boards.boards],
    }


def _describe_board(board: Companion) -> dict[str, object]:
    return {
        "remaining": len(board.candidates),
        "candidates": fit_to_show(board.game, board.candidates)[:CANDIDATES_SHOWN],
        "unlisted": board.unlisted,
        "over": board.over,
        "conflict": board.conflict(),
    }
