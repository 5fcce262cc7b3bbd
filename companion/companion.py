"""A game in progress that takes any legal guess and survives any mistake. It prints nothing."""

import threading
from collections.abc import Iterable

from guesstree.companion.advice import Advice, Branch, Solver
from guesstree.companion.clues import Clues, read_clues
from guesstree.companion.conflicts import Conflict, find_conflict
from guesstree.companion.turn import Turn
from guesstree.player.errors import InputError, NoMatchError
from guesstree.player.lists.game_loader import without_answers
from guesstree.player.lists.reader import WordSource
from guesstree.player.rules.game import Game
from guesstree.player.rules.modes import MODES
from guesstree.player.rules.replies import check_possible, read_listed, read_reply
from guesstree.player.rules.rule import WIN, Move
from guesstree.player.tree.model import Tree

TIME_LIMIT = 0.4
"""Seconds of search for a position off the tree. With the compiler's start, that answers within two."""


class Companion:
    """The history, the candidates and undo, for a tree or for a game that has none.

    `solver` is asked only for advice that the tree does not hold, so replaying a history searches nothing.
    A refused change changes nothing. Threads may share a tree, a solver, and a companion too.
    """

    def __init__(
        self,
        source: Tree | Game,
        history: Iterable[Move] = (),
        *,
        solver: Solver | None = None,
        exclude: WordSource | None = None,
    ) -> None:
        whole, branch = (source.game, Branch(source)) if isinstance(source, Tree) else (source, None)
        self.game = whole if exclude is None else without_answers(whole, exclude)
        self.solver = solver
        excluded = () if exclude is None else tuple(set(whole.answers).difference(self.game.answers))
        self._states: list[tuple[Turn, ...]] = [
            (Turn(self.game, (), self.game.answers, branch=branch, excluded=excluded),)
        ]
        self._lock = threading.Lock()
        for guess, reply in history:
            self.play(guess, reply)

    @property
    def turns(self) -> tuple[Turn, ...]:
        """The game before each move, and now."""
        return self._states[-1]

    @property
    def history(self) -> tuple[Move, ...]:
        return self.turns[-1].history

    @property
    def candidates(self) -> tuple[str, ...]:
        """The answers that fit the replies, or failing those the guesses. Empty in a conflict."""
        return self.turns[-1].candidates

    @property
    def unlisted(self) -> bool:
        """Whether no answer fits, so that the candidates are from the guess list."""
        return self.turns[-1].unlisted

    @property
    def over(self) -> bool:
        """Whether the secret is found. Neither a conflict nor the cap ends a game."""
        return self.turns[-1].over

    @property
    def on_tree(self) -> bool:
        """Whether every guess so far was the tree's own, and an answer still fits."""
        *earlier, turn = self.turns
        if earlier and turn.over and not turn.unlisted:  # A win has no node.
            branch = earlier[-1].branch
            return branch is not None and branch.guess == turn.history[-1][0]
        return turn.branch is not None

    def clues(self) -> Clues | None:
        """What is known of the letters, under `wordle` feedback."""
        return read_clues(self.game, self.history)

    def conflict(self) -> Conflict | None:
        """Why no word fits, if none does."""
        turn = self.turns[-1]
        return None if turn.candidates else find_conflict(self.game, turn.history)

    def position(self) -> Game:
        """What is left of the game, as a game. Raises NoMatchError in a conflict."""
        return self._fitting_turn().position

    def advice(self, time_limit: float = TIME_LIMIT) -> Advice | None:
        """What to play, or None once the game is over. Raises NoMatchError in a conflict."""
        check_time_limit(time_limit)
        turn = self._fitting_turn()
        return None if turn.over else turn.advice(self.solver, time_limit)

    def read_guess(self, text: str) -> str:
        """A typed guess as the game stores it. Raises InputError with the reason if it cannot be played."""
        return _read_guess(self.turns[-1], text)

    def play(self, guess: str, reply: str) -> None:
        """Make a move, both parts as typed. A reply that no word fits is taken, and starts a conflict."""
        with self._lock:
            self._states.append(_extend(self.turns, guess, reply))

    def correct(self, row: int, reply: str) -> None:
        """Change the reply in a row, counted from 1, and keep the moves after it."""
        with self._lock:
            history = self.history
            if not 1 <= row <= len(history):
                raise InputError(f"there is no row {row}")
            turns = _extend(self.turns[:row], history[row - 1][0], reply)
            for move in history[row:]:
                turns = _extend(turns, *move)
            self._states.append(turns)

    def reset(self) -> None:
        """Go back to the first guess."""
        with self._lock:
            if self.history:
                self._states.append(self.turns[:1])

    def undo(self) -> None:
        """Take back the last move, correction or reset."""
        with self._lock:
            if len(self._states) == 1:
                raise InputError("there is nothing to undo")
            self._states.pop()

    def _fitting_turn(self) -> Turn:
        turn = self.turns[-1]
        if not turn.candidates and (conflict := find_conflict(self.game, turn.history)):
            raise NoMatchError(conflict.message)
        return turn


def check_time_limit(seconds: float) -> None:
    if not seconds > 0:
        raise InputError(f"the time limit must be a positive number of seconds, not {seconds!r}")


def _read_guess(turn: Turn, text: str) -> str:
    if turn.over:
        raise InputError(f"the game is already over, so there is no use for the guess {text[:40]!r}")
    if turn.history and turn.history[-1][1] == WIN:
        raise InputError(f"no guess follows the win in row {len(turn.history)}; correct a reply, or undo")
    word = read_listed(turn.game, text)
    if cause := MODES[turn.game.mode].why_illegal(word, turn.history, turn.game.reply):
        raise InputError(f"{word} is not legal in {turn.game.mode} mode: {cause}")
    return word


def _extend(turns: tuple[Turn, ...], guess: str, reply: str) -> tuple[Turn, ...]:
    turn = turns[-1]
    guess, reply = _read_guess(turn, guess), read_reply(turn.game, reply)
    check_possible(turn.game, guess, reply)
    return (*turns, turn.after(guess, reply))
