"""Grade each move of a game against the best one, and tell skill from luck."""

from dataclasses import dataclass, replace

from guesstree.companion.advice import Advice, split
from guesstree.companion.equivalence import are_equivalent
from guesstree.companion.solver import Solver
from guesstree.companion.turn import Turn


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


def grade(turn: Turn, after: Turn, solver: Solver, time_limit: float) -> Grade:
    """The move that led from one turn to the next."""
    guess, reply = after.history[-1]
    objective = turn.game.objective
    played = best = turn.advice(solver, time_limit)
    if objective == "minimax" and best.on_tree and turn.history and not best.proven and turn.game.has_rule:
        # The tree spends here any depth that its worst branch needs anyway, so it may not hold the best move.
        played = best = turn.solve(solver, None, time_limit).advice
    if guess != best.guess and are_equivalent(turn.position, guess, best.guess):
        # A search that ran out of time would charge a loss to a move that is just as good.
        played = replace(best, guess=guess, on_tree=False)
    elif guess != best.guess:
        played = turn.solve(solver, guess, time_limit).advice
        may_be_best = not best.proven and turn.left != 1 and guess not in turn.words.slurs
        if may_be_best and played.cost(objective) < best.cost(objective):
            best = replace(played, proven=False)
    sizes = len(turn.candidates), len(after.candidates)
    return Grade(guess, reply, *sizes, after.unlisted, played, best, _luck(turn, guess, reply))


def _luck(turn: Turn, guess: str, reply: str) -> float | None:
    parts = split(turn.game, guess, turn.candidates)
    if len(parts) == 1 or reply not in parts:
        return None
    left = {each: 0 if turn.game.is_win(each) else len(part) for each, part in parts.items()}
    weight = {each: sum(turn.weights[word] for word in part) for each, part in parts.items()}
    worse = sum(weight[each] for each in parts if left[each] > left[reply])
    same = sum(weight[each] for each in parts if left[each] == left[reply])
    return (worse + same / 2) / sum(weight.values())
