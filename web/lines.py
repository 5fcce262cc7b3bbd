"""Lines of play, kept so that a request repeats neither the moves nor the searches of an earlier one."""

import copy
import threading
from collections.abc import Iterable
from functools import partial

from guesstree.companion.advice import Solver
from guesstree.companion.companion import Companion
from guesstree.companion.conflicts import Conflict
from guesstree.compiler.hints import Hints
from guesstree.player import Game, InputError, Tree
from guesstree.player.rules.replies import read_reply, read_word
from guesstree.player.rules.rule import Move
from guesstree.web.cache import Kept


class Line(Companion):
    """A companion that requests share. They branch off it, and never move it."""

    def __init__(self, source: Tree | Game) -> None:
        super().__init__(source)
        self._forget()

    def _forget(self) -> None:
        self.working = threading.Lock()
        """Held while something slow is worked out for this line, so that it is worked out once."""
        self.known_hints: Hints | None = None
        self.known_conflict: Conflict | None = None

    def fork(self, solver: Solver | None = None) -> "Line":
        """A line that moves on its own, and shares the turns so far with all that they have solved."""
        other = copy.copy(self)
        other._states, other._lock, other.solver = [self.turns], threading.Lock(), solver
        other._forget()
        return other

    def after(self, guess: str, reply: str) -> "Line":
        other = self.fork()
        other.play(guess, reply)
        return other


class Lines:
    """One game, and its most recent lines. Costs count words held, which is what takes the memory."""

    def __init__(self, source: Tree | Game) -> None:
        self.tree = source if isinstance(source, Tree) else None
        self._start = Line(source)
        self.game = self._start.game
        words = len(self.game.answers) + len(self.game.guesses)
        budget = len(self.game.answers) + 20_000
        self.cost = words + budget
        self._kept = Kept(budget, _cost)

    def follow(self, moves: Iterable[Move]) -> Line:
        """The line that these moves, as typed, lead to."""
        line = self._start
        for row, (guess, reply) in enumerate(moves, 1):
            try:
                move = read_word(self.game, guess), read_reply(self.game, reply)
                line = self._kept.get((*line.history, move), partial(line.after, *move))
            except InputError as error:
                raise InputError(f"in row {row}, {error}") from None
        return line


def _cost(line: Line) -> int:
    legal = 0 if line.game.mode == "normal" or line.on_tree else len(line.game.guesses) // 50
    return 5 + len(line.history) + len(line.candidates) + legal
