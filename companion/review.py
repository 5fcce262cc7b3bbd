"""Grade each move of a game against the best one, and tell skill from luck."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from guesstree.companion.advice import Advice, Solver, split
from guesstree.companion.companion import Companion, check_time_limit
from guesstree.companion.turn import Turn
from guesstree.player.errors import InputError, NoMatchError
from guesstree.player.rules.replies import read_listed
from guesstree.player.rules.rule import WIN

TIME_LIMIT = 3.0
"""Seconds for each search. A move takes up to two: one for itself, and one for the best."""


@dataclass(frozen=True)
class Grade:
    """One move. `played` and `best` count the guesses from before it, with the best play after it."""

    guess: str
    reply: str
    before: int
    after: int
    unlisted: bool
    """Whether the candidates after it are from the guess list, as no answer fits."""
    played: Advice
    best: Advice
    luck: float | None
    """The share of secrets that would have left more candidates, and half the share that would have left as
    many: 0.5 is middling. None if only one reply was possible, or if no candidate gave this one."""


def replay(companion: Companion, guesses: Sequence[str], secret: str) -> None:
    """Play the guesses against a secret, and then the secret, unless the game has ended or used its cap."""
    game = companion.game
    secret = read_listed(game, secret)
    for text in guesses:
        guess = companion.read_guess(text)
        companion.play(guess, game.reply(guess, secret))
    if not companion.over and len(guesses) != game.max_guesses:
        companion.play(secret, game.reply(secret, secret))


def review(companion: Companion, time_limit: float = TIME_LIMIT) -> Iterator[Grade]:
    """A grade for each move so far, as it is worked out. Raises NoMatchError in a conflict."""
    check_time_limit(time_limit)
    turns = companion.turns
    if conflict := companion.conflict():
        raise NoMatchError(conflict.message)
    if len(turns) == 1:
        raise InputError("there is no move to review")
    return (_grade(turns[i], after, companion.solver, time_limit) for i, after in enumerate(turns[1:]))


def _grade(turn: Turn, after: Turn, solver: Solver | None, time_limit: float) -> Grade:
    guess, reply = after.history[-1]
    objective = turn.game.objective
    played = best = turn.advice(solver, time_limit)
    if guess != best.guess:
        if objective == "minimax" and best.on_tree and turn.history:
            # The tree spends here any depth that its worst branch needs anyway; the move played may not.
            best, _ = turn.solve(solver, None, time_limit)
        played, _ = turn.solve(solver, guess, time_limit)
        if not best.proven and turn.left != 1 and played.cost(objective) < best.cost(objective):
            best = replace(played, proven=False)
    sizes = len(turn.candidates), len(after.candidates)
    return Grade(guess, reply, *sizes, after.unlisted, played, best, _luck(turn, guess, reply))


def _luck(turn: Turn, guess: str, reply: str) -> float | None:
    parts = split(turn.game, guess, turn.candidates)
    if len(parts) == 1 or reply not in parts:
        return None
    left = {each: 0 if each == WIN else len(part) for each, part in parts.items()}
    weight = {each: sum(turn.weights[word] for word in part) for each, part in parts.items()}
    worse = sum(weight[each] for each in parts if left[each] > left[reply])
    same = sum(weight[each] for each in parts if left[each] == left[reply])
    return (worse + same / 2) / sum(weight.values())
