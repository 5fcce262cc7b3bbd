"""Lines of play, kept so that a request repeats neither the moves nor the searches of an earlier one."""

import threading
from collections.abc import Iterable
from functools import partial

from guesstree.companion import Companion, Conflict, Hints
from guesstree.player import Game, InputError, RuleNeededError, Tree
from guesstree.player.rules.replies import read_listed, read_reply, read_word
from guesstree.player.rules.rule import Move
from guesstree.web.boards import BoardsLines
from guesstree.web.cache import Kept
from guesstree.web.no_code import RULE_NEEDED


class Line:
    """A companion that requests share. They fork it, and never move it."""

    def __init__(self, companion: Companion) -> None:
        self.companion = companion
        self.working = threading.Lock()
        """Held while something slow is worked out for this line, so that it is worked out once."""
        self.known_hints: Hints | None = None
        self.known_conflict: Conflict | None = None

    def after(self, guess: str, reply: str) -> "Line":
        companion = self.companion.fork()
        companion.play(guess, reply, check_mode=False)
        return Line(companion)


class Lines:
    """One game, and its most recent lines. Costs count words held, which is what takes the memory."""

    def __init__(self, source: Tree | Game) -> None:
        start = Companion(source)
        self.tree = source if isinstance(source, Tree) else None
        self.game, self._start = self.tree.game if self.tree else start.game, Line(start)
        words = len(self.game.answers) + len(self.game.guesses)
        budget = len(self.game.answers) + 20_000
        self.cost = words + 2 * budget
        self.boards = BoardsLines(source, budget)
        self._kept = Kept(budget, _cost)

    def follow(self, moves: Iterable[Move], played: int = 0) -> Line:
        """The line that these moves, as typed, lead to.

        The first `played` rows are a record, in which a correction can have made a guess illegal, or ended
        the game sooner. The mode is checked here, since a kept line may have come from such a record.
        """
        line = self._start
        for row, (guess, reply) in enumerate(moves, 1):
            if row <= played and line.companion.over:
                continue
            try:
                word = (read_word if self.game.rule.by_features else read_listed)(self.game, guess)
                if row > played or not self.game.has_rule:
                    line.companion.read_guess(word)
                move = word, read_reply(self.game, reply, word)
                line = self._kept.get((*line.companion.history, move), partial(line.after, *move))
            except RuleNeededError:
                raise InputError(f"in row {row}, {RULE_NEEDED}") from None
            except InputError as error:
                raise InputError(f"in row {row}, {error}") from None
        return line


def _cost(line: Line) -> int:
    companion, game = line.companion, line.companion.game
    legal = len(game.guesses) // 50 if game.mode.restricts and not companion.on_tree else 0
    return 5 + len(companion.history) + len(companion.candidates) + legal + companion.also_fit // 50
