"""A game in progress on several boards, with a `Companion` for each. It prints nothing."""

import copy
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from guesstree.companion.boards.advice import BoardsAdvice
from guesstree.companion.boards.moves import BoardsMove, Replies, list_replies, spread_replies
from guesstree.companion.boards.rules import cap_for, check_count, check_rules
from guesstree.companion.boards.solver import BoardsSolver
from guesstree.companion.boards.turn import BoardsTurn
from guesstree.companion.companion import TIME_LIMIT, Companion, check_time_limit
from guesstree.companion.conflicts import Conflict
from guesstree.companion.hints import Hints
from guesstree.companion.words import Words, require_rule
from guesstree.player import Game, InputError, NoMatchError, Tree
from guesstree.player.lists.reader import WordSource
from guesstree.player.rules.game import contains
from guesstree.player.rules.replies import read_listed
from guesstree.player.rules.rule import WIN

_MANY_ANSWERS = 500  # Among more, a move's search finds no better opener than the one of a tree.


class Boards:
    """`count` games with the same guesses and different secrets. Boards and rows are counted from 1.

    The cap is `max_guesses`, where 0 means none, or else five more than the boards. A cap that the source has
    is for one board, and is not used. A refused change changes nothing. Threads may share a game.
    """

    def __init__(
        self,
        source: Tree | Game,
        count: int,
        history: Iterable[tuple[str, Replies]] = (),
        *,
        max_guesses: int | None = None,
        exclude: WordSource | None = None,
        suggest: WordSource | None = None,
        avoid: WordSource | None = None,
        solver: BoardsSolver | None = None,
    ) -> None:
        single = Companion(source, exclude=exclude, suggest=suggest, avoid=avoid)
        check_rules(single.game)
        check_count(single.game, count)
        require_rule(single.game, "the replies on several boards")
        self.tree, self.count, self.max_guesses = single.tree, count, cap_for(count, max_guesses)
        board = Companion(replace(single.game, max_guesses=self.max_guesses))
        self._solver = solver or BoardsSolver()
        self._states = [
            BoardsTurn((board,) * count, Words(board.game), self.max_guesses)
        ]  # Undo drops the last.
        self._lock = threading.Lock()
        for guess, replies in history:
            self.play(guess, replies)

    @property
    def game(self) -> Game:
        """The game of each board, less what has been excluded or dropped."""
        return self._turn.boards[0].game

    @property
    def boards(self) -> tuple[Companion, ...]:
        """A copy of each board, for its clues, hints and the like. A move on one changes nothing here."""
        return tuple(board.fork() for board in self._turn.boards)

    @property
    def history(self) -> tuple[BoardsMove, ...]:
        """Each guess so far with the reply of each board, which is None once the board is finished."""
        return self._turn.history

    @property
    def candidates(self) -> tuple[tuple[str, ...], ...]:
        """The candidates of each board. A finished board has its secret, and one in conflict has none."""
        return tuple(board.candidates for board in self._turn.boards)

    @property
    def unlisted(self) -> tuple[bool, ...]:
        """For each board, whether no answer fits, so that its candidates are from the guess list."""
        return tuple(board.unlisted for board in self._turn.boards)

    @property
    def open(self) -> tuple[int, ...]:
        """The numbers of the boards that are not finished."""
        return tuple(number for number, board in enumerate(self._turn.boards, 1) if not board.over)

    @property
    def crowded(self) -> tuple[int, ...]:
        """The numbers of boards with the same replies, and too few candidates for a different secret each."""
        return self._turn.crowded

    @property
    def over(self) -> bool:
        """Whether every secret is found. Neither a conflict nor the cap ends a game."""
        return not self.open

    @property
    def guesses_left(self) -> int | None:
        """The guesses left under the cap, or None if there is no cap."""
        return self._turn.left

    def conflicts(self) -> dict[int, Conflict]:
        """Why no word fits, by the number of each board where none does."""
        return _conflicts(self._turn)

    def advice(self, time_limit: float = TIME_LIMIT) -> BoardsAdvice | None:
        """What to play, or None once the game is over. Raises NoMatchError in a conflict."""
        check_time_limit(time_limit)
        turn = _fitting(self._turn)
        if not turn.position.groups:
            return None
        return self._opening(turn) or turn.advice(self._solver, time_limit)

    def known_advice(self) -> BoardsAdvice | None:
        """The guess that `advice` gives, if that is known without a search. It may lack the figures."""
        turn = _fitting(self._turn)
        return (self._opening(turn) or turn.known_advice()) if turn.position.groups else None

    def hints(self, count: int = 3) -> dict[int, Hints]:
        """The hints for each open board alone, by its number. Raises NoMatchError in a conflict."""
        boards = _fitting(self._turn).boards
        found = {board.history: board for board in boards if not board.over}
        hints = {history: board.hints(count) for history, board in found.items()}
        return {number: hints[board.history] for number, board in enumerate(boards, 1) if not board.over}

    def read_guess(self, text: str) -> str:
        """A typed guess as the game stores it. Raises InputError with the reason if it cannot be played."""
        return _read_guess(self._turn, text)

    def play(self, guess: str, replies: Replies) -> None:
        """Make a move, as typed. A reply that no word fits is taken, and starts a conflict on its board.

        `replies` has one for each board, with None for a finished one, or one for each open board. It may
        be a text, such as 01000/-/00200.
        """
        with self._lock:
            turn = self._turn
            guess, boards = _read_guess(turn, guess), [board.fork() for board in turn.boards]
            spread = spread_replies(self.game, replies, [not board.over for board in boards])
            for number, (board, reply) in enumerate(zip(boards, spread, strict=True), 1):
                if reply is not None:
                    with _naming(number):
                        board.play(guess, reply)
            self._enter(boards)

    def correct(self, row: int, board: int, reply: int | Replies) -> None:
        """Change one board's reply in a row, and keep the later moves.

        Several replies go into the rows from that one down. A board whose win is taken back needs them all.
        """
        with self._lock:
            history, boards = self.history, list(self._turn.boards)
            if type(row) is not int or not 1 <= row <= len(history):
                raise InputError(f"there is no row {row!r:.40}")
            if type(board) is not int or not 1 <= board <= self.count:
                raise InputError(f"there is no board {board!r:.40}")
            if row > (played := len(boards[board - 1].history)):
                raise InputError(f"board {board} was finished in row {played}, so it has no row {row}")
            rows = history[row - 1 :]
            given = list_replies(self.game, [reply] if isinstance(reply, int) else reply, (1, len(rows)))
            if not 1 <= len(given) <= len(rows):
                raise InputError(
                    f"give 1 reply for row {row}, or one for each row from there, not {len(given)}"
                )
            boards[board - 1] = mended = boards[board - 1].fork(row - 1)
            for index, (guess, replies) in enumerate(rows):
                if mended.history and mended.history[-1][1] == WIN:
                    break
                if (heard := given[index] if index < len(given) else replies[board - 1]) is None:
                    raise InputError(
                        f"board {board} would be open again, so give its replies for rows {row} to "
                        f"{len(history)}, with / between them"
                    )
                with _naming(board):
                    mended.play(guess, heard)
            self._enter(boards)

    def drop(self, word: str) -> None:
        """Take a word out of the game, so that it is neither a candidate nor a guess."""
        with self._lock:
            if (word := read_listed(self.game, word)) in dict(self.history):
                raise InputError(f"{word} has been played; undo that move before you drop it")
            start = self._turn.boards[0].fork(0)
            start.drop(word)
            check_count(start.game, self.count)
            boards = [start.fork(0) for _ in self._turn.boards]
            for board, old in zip(boards, self._turn.boards, strict=True):
                for move in old.history:
                    board.play(*move)
            self._enter(boards)

    def reset(self) -> None:
        """Go back to the first guess."""
        with self._lock:
            if self.history:
                self._states.append(self._after(0))

    def undo(self) -> None:
        """Take back the last move, correction, drop or reset."""
        with self._lock:
            if len(self._states) == 1:
                raise InputError("there is nothing to undo")
            self._states.pop()

    def fork(self, rows: int | None = None, *, solver: BoardsSolver | None = None) -> "Boards":
        """A copy that moves on its own, of the game as it is now or as it was after so many rows."""
        other = copy.copy(self)
        other._lock, other._solver = threading.Lock(), solver or self._solver
        with self._lock:
            if rows is not None and (type(rows) is not int or not 0 <= rows <= len(self.history)):
                raise InputError(f"there is no row {rows!r:.40}")
            other._states = self._states.copy() if rows is None else [*map(self._after, range(rows + 1))]
        return other

    @property
    def _turn(self) -> BoardsTurn:
        return self._states[-1]

    def _enter(self, boards: list[Companion]) -> None:
        words = self._turn.words if boards[0].game is self.game else Words(boards[0].game)
        self._states.append(BoardsTurn(tuple(boards), words, self.max_guesses))

    def _after(self, rows: int) -> BoardsTurn:
        """The game after its first rows. A turn that has been met before keeps its advice."""
        for turn in self._states:
            if turn.history == self.history[:rows] and turn.boards[0].game is self.game:
                return turn
        boards = (board.fork(min(rows, len(board.history))) for board in self._turn.boards)
        return BoardsTurn(tuple(boards), self._turn.words, self.max_guesses)

    def _opening(self, turn: BoardsTurn) -> BoardsAdvice | None:
        """The next word of an opening that is fixed in the tree, or the tree's opener for a long list."""
        if self.tree is None:
            return None
        game, result, played = turn.position.game, self.tree.result, tuple(move[0] for move in turn.history)
        words = tuple(result.opening) or (self.tree.nodes[0]["guess"],)
        if len(played) >= len(words) or played != words[: len(played)]:
            return None
        word = words[len(played)]
        is_good = result.forced_first or (
            len(game.answers) > _MANY_ANSWERS and word not in turn.words.withheld
        )
        return BoardsAdvice(word) if is_good and contains(game.guesses, word) else None


@contextmanager
def _naming(board: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"board {board}: {error}") from None


def _conflicts(turn: BoardsTurn) -> dict[int, Conflict]:
    found = ((number, board.conflict()) for number, board in enumerate(turn.boards, 1))
    return {number: conflict for number, conflict in found if conflict}


def _fitting(turn: BoardsTurn) -> BoardsTurn:
    for number, conflict in _conflicts(turn).items():
        raise NoMatchError(f"board {number}: {conflict.message}")
    return turn


def _read_guess(turn: BoardsTurn, text: str) -> str:
    """A board that was won by a word that does not fit it takes no guess, and says why."""
    for number, board in enumerate(turn.boards, 1):
        if not board.over and board.history and board.history[-1][1] == WIN:
            with _naming(number):
                board.read_guess(text)
    return next((board for board in turn.boards if not board.over), turn.boards[0]).read_guess(text)
