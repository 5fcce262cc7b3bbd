"""A game in progress that takes any legal guess and survives any mistake. It prints nothing."""

import copy
import threading
from collections.abc import Iterable
from dataclasses import replace
from itertools import compress, pairwise

from guesstree.companion.advice import Advice
from guesstree.companion.clues import Clues, read_clues
from guesstree.companion.conflicts import Conflict
from guesstree.companion.hints import Hints
from guesstree.companion.review import Grade, grade
from guesstree.companion.solver import Solver
from guesstree.companion.turn import Turn, first_turn
from guesstree.companion.words import excluding, require_rule
from guesstree.player import Game, InputError, NoMatchError, Tree
from guesstree.player.lists.game_loader import withholding
from guesstree.player.lists.reader import WordSource
from guesstree.player.rules import typed
from guesstree.player.rules.game import contains
from guesstree.player.rules.replies import check_possible, read_listed, read_reply, read_word
from guesstree.player.rules.rule import Move
from guesstree.player.tree.slurs import for_play

TIME_LIMIT = 0.4
"""Seconds of search for a position off the tree. With the compiler's start, that answers within two."""

REVIEW_TIME_LIMIT = 3.0
"""Seconds for each search of a review. A move takes up to two: one for itself, and one for the best."""


class Companion:
    """One game, from a tree or from a game that has none. `history` holds moves to start from.

    Only advice that the tree does not hold needs a search, so replaying a history searches nothing.
    A refused change changes nothing. Threads may share a tree, a solver, and a companion too.
    """

    def __init__(
        self,
        source: Tree | Game,
        history: Iterable[Move] = (),
        *,
        exclude: WordSource | None = None,
        suggest: WordSource | None = None,
        avoid: WordSource | None = None,
        solver: Solver | None = None,
    ) -> None:
        if not isinstance(source, Tree | Game):
            raise InputError(f"a companion needs what load_tree or load_game returns, not {source!r:.40}")
        source = for_play(source) if isinstance(source, Tree) else source
        self.tree = source if isinstance(source, Tree) else None
        game = source.game if isinstance(source, Tree) else source
        if self.tree is None or (exclude, suggest, avoid) != (None, None, None):
            require_rule(game, "a strategy for other answers or other words to suggest")
        game = withholding(game, suggest, avoid)
        game = game if exclude is None else excluding(game, exclude)
        self._solver = solver or Solver()
        # Each state is the turns of the game after one change. Undo drops the last.
        self._states: list[tuple[Turn, ...]] = [(first_turn(game, self.tree),)]
        self._lock = threading.Lock()
        for guess, reply in history:
            self.play(guess, reply)

    @property
    def game(self) -> Game:
        """The game as it is played here, less what has been excluded or dropped."""
        return self._turns[0].game

    @property
    def history(self) -> tuple[Move, ...]:
        """Each guess so far with its reply, as the game writes them."""
        return self._turns[-1].history

    @property
    def candidates(self) -> tuple[str, ...]:
        """The answers that fit the replies, or failing those the guesses. Empty in a conflict."""
        return self._turns[-1].candidates

    @property
    def unlisted(self) -> bool:
        """Whether no answer fits, so that the candidates are from the guess list."""
        return self._turns[-1].unlisted

    @property
    def also_fit(self) -> int:
        """How many legal guesses fit the replies and are no candidates. Advice promises nothing for them."""
        return self._turns[-1].also_fit

    @property
    def over(self) -> bool:
        """Whether the secret is found. Neither a conflict nor the cap ends a game."""
        return self._turns[-1].over

    @property
    def guesses_left(self) -> int | None:
        """The guesses left under the cap, or None if there is no cap."""
        return self._turns[-1].left

    @property
    def on_tree(self) -> bool:
        """Whether every guess so far was the tree's own, and an answer still fits."""
        *earlier, turn = self._turns
        if earlier and turn.over and not turn.unlisted:  # A win has no node.
            branch = earlier[-1].branch
            return branch is not None and branch.guess == turn.history[-1][0]
        return turn.branch is not None

    def clues(self) -> Clues | None:
        """What is known of the letters, under `wordle` feedback."""
        return read_clues(self.game, self.history)

    def conflict(self) -> Conflict | None:
        """Why no word fits, if none does."""
        return self._turns[-1].conflict

    def position(self) -> Game:
        """What is left of the game, as a game. Raises NoMatchError in a conflict."""
        return _fitting(self._turns[-1]).position

    def advice(self, time_limit: float = TIME_LIMIT) -> Advice | None:
        """What to play, or None once the game is over. Raises NoMatchError in a conflict."""
        check_time_limit(time_limit)
        turn = _fitting(self._turns[-1])
        return None if turn.over else turn.advice(self._solver, time_limit)

    def known_advice(self) -> Advice | None:
        """The best advice that needs no search, from the tree or from an earlier search, if there is any."""
        turn = _fitting(self._turns[-1])
        return None if turn.over else turn.known_advice()

    def hints(self, count: int = 3) -> Hints:
        """The best guesses by two measures that look one step ahead. Raises NoMatchError in a conflict."""
        if type(count) is not int or count < 1:
            raise InputError(f"the number of hints must be a positive whole number, not {count!r:.40}")
        turn = _fitting(self._turns[-1])
        return Hints([], []) if turn.over else self._solver.hints(turn.position, count)

    def review(self, time_limit: float = REVIEW_TIME_LIMIT) -> list[Grade]:
        """A grade for each move so far. Raises NoMatchError in a conflict."""
        check_time_limit(time_limit)
        turns = self._turns
        if not _fitting(turns[-1]).history:
            raise InputError("there is no move to review")
        return [grade(before, after, self._solver, time_limit) for before, after in pairwise(turns)]

    def read_guess(self, text: str) -> str:
        """A typed guess as the game stores it. Raises InputError with the reason if it cannot be played."""
        return _read_guess(self._turns[-1], text)

    def replies(self, guess: str) -> tuple[str, ...]:
        """The replies that the candidates give to a guess as typed."""
        turn = self._turns[-1]
        return _replies(turn, _read_guess(turn, guess, check_mode=False))

    def play(self, guess: str, reply: str | int, *, check_mode: bool = True) -> None:
        """Make a move, both parts as typed. A reply that no word fits is taken, and starts a conflict.

        Without `check_mode` a guess that the mode forbids is taken too, as one that has already been played.
        """
        with self._lock:
            self._states.append(_extend(self._turns, guess, reply, check_mode))

    def correct(self, row: int, reply: str | int) -> None:
        """Change the reply in a row, counted from 1, and keep the later moves, even if now illegal."""
        with self._lock:
            history = self.history
            if type(row) is not int or not 1 <= row <= len(history):
                raise InputError(f"there is no row {row!r:.40}")
            turns = _extend(self._turns[:row], history[row - 1][0], reply, check_mode=False)
            for move in history[row:]:
                turns = _extend(turns, *move, check_mode=False)
            self._states.append(turns)

    def drop(self, word: str) -> None:
        """Take a word out of the game, so that it is neither a candidate nor a guess. So also a question."""
        with self._lock:
            game, history = self.game, self.history
            require_rule(game, "a strategy without that word")
            name = read_word(game, word)
            word = name if contains(game.answers, name) else read_listed(game, word)
            if word in dict(history):
                raise InputError(f"{word} has been played; undo that move before you drop it")
            if game.answers == (word,):
                raise InputError(f"{word} is the only answer")
            if game.guesses == (word,):
                raise InputError(f"{word} is the only question")
            turns = [first_turn(_without(game, word), self.tree)]
            for move in history:
                turns.append(turns[-1].after(*move))
            self._states.append(tuple(turns))

    def reset(self) -> None:
        """Go back to the first guess."""
        with self._lock:
            if self.history:
                self._states.append(self._turns[:1])

    def undo(self) -> None:
        """Take back the last move, correction, drop or reset."""
        with self._lock:
            if len(self._states) == 1:
                raise InputError("there is nothing to undo")
            self._states.pop()

    def fork(self, rows: int | None = None, *, solver: Solver | None = None) -> "Companion":
        """A copy that moves on its own, of the game as it is now or as it was after so many rows.

        The two share all that has been searched for those rows, so a fork costs next to nothing.
        """
        other = copy.copy(self)
        other._lock, other._solver = threading.Lock(), solver or self._solver
        with self._lock:
            states = self._states.copy()
        if rows is not None:
            if type(rows) is not int or not 0 <= rows < len(states[-1]):
                raise InputError(f"there is no row {rows!r:.40}")
            states = [states[-1][: played + 1] for played in range(rows + 1)]
        other._states = states
        return other

    @property
    def _turns(self) -> tuple[Turn, ...]:
        """The game before each move, and now."""
        return self._states[-1]


def check_time_limit(seconds: float) -> None:
    if not (isinstance(seconds, int | float) and seconds > 0):
        raise InputError(f"the time limit must be a positive number of seconds, not {seconds!r}")


def _without(game: Game, word: str) -> Game:
    kept = [answer != word for answer in game.answers]
    return replace(
        game,
        answers=tuple(compress(game.answers, kept)),
        guesses=tuple(guess for guess in game.guesses if guess != word),
        weights=game.weights and tuple(compress(game.weights, kept)),
    )


def _fitting(turn: Turn) -> Turn:
    if turn.conflict:
        raise NoMatchError(turn.conflict.message)
    return turn


def _read_guess(turn: Turn, text: str, check_mode: bool = True) -> str:
    game = turn.game
    if turn.over:
        raise InputError(f"the game is already over, so there is no use for the guess {text!r:.42}")
    if turn.history and game.is_win(turn.history[-1][1]):
        raise InputError(f"no guess follows the win in row {len(turn.history)}; correct a reply, or undo")
    word = read_listed(game, text)
    if turn.branch and not game.has_rule:
        if word != turn.branch.guess:
            require_rule(game, f"the replies to {word[:60]!r} here, where it plays {turn.branch.guess!r}")
    elif check_mode and (cause := game.why_illegal(word, turn.history)):
        raise InputError(f"{word} is not legal in {game.mode} mode: {cause}")
    return word


def _replies(turn: Turn, guess: str) -> tuple[str, ...]:
    return typed.in_order({turn.game.reply(guess, word) for word in turn.candidates})


def _extend(turns: tuple[Turn, ...], guess: str, reply: str | int, check_mode: bool) -> tuple[Turn, ...]:
    turn = turns[-1]
    guess = _read_guess(turn, guess, check_mode)
    reply = read_reply(turn.game, str(reply), guess)
    check_possible(turn.game, guess, reply)
    # It takes the rule to find which reply was wrong, so without it no conflict is started.
    if not turn.game.has_rule and reply not in (replies := _replies(turn, guess)):
        raise NoMatchError(
            f"no answer that is left gives {typed.show(guess)} the reply {typed.show(reply)}, "
            f"only {typed.listing(replies, 'or')}; check the earlier replies"
        )
    return (*turns, turn.after(guess, reply))
