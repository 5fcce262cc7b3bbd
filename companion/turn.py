"""One moment of a game. A turn never changes: a move makes another, and what is worked out is kept."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from guesstree.companion.advice import Advice, Branch, sum_up
from guesstree.companion.conflicts import Conflict, find_conflict
from guesstree.companion.solver import Solver
from guesstree.player.rules.game import Game
from guesstree.player.rules.modes import MODES
from guesstree.player.rules.rule import WIN, Move
from guesstree.player.tree.player import damaged


class _Line(NamedTuple):
    advice: Advice
    branch: Branch | None = None
    """The solver's tree that it comes from, if it does."""


@dataclass(eq=False, repr=False)
class Turn:
    game: Game
    history: tuple[Move, ...]
    candidates: tuple[str, ...]
    unlisted: bool = False
    """No answer fits, so the candidates are from the guess list."""
    branch: Branch | None = None
    """Where the game's own tree is, for as long as it has been followed."""
    excluded: tuple[str, ...] = ()
    """The answers of that branch that are no candidates."""
    inherited: Branch | None = None
    """Where the last tree from the solver is, if that has been followed."""
    _found: tuple[_Line, float] | None = None
    """The best line that searching here has given, and the time limit that it had."""

    @property
    def left(self) -> int | None:
        """The guesses left under the cap, if there is one."""
        cap = self.game.max_guesses
        return None if cap is None else max(cap - len(self.history), 0)

    @property
    def over(self) -> bool:
        if self.game.finish == "guess":
            return bool(self.candidates and self.history) and self.history[-1][1] == WIN
        if self.game.rule.sees_order or not self.candidates:
            return len(self.candidates) == 1
        letters = sorted(self.candidates[0])
        return all(sorted(word) == letters for word in self.candidates)

    @cached_property
    def weights(self) -> dict[str, int]:
        if self.game.weights is None or self.unlisted:
            return dict.fromkeys(self.candidates, 1)
        weights = dict(zip(self.game.answers, self.game.weights, strict=True))
        return {word: weights[word] for word in self.candidates}

    @cached_property
    def position(self) -> Game:
        """What is left of the game, as a game. Once the cap is spent it has none."""
        return replace(
            self.game,
            answers=self.candidates,
            guesses=MODES[self.game.mode].legal(self.game.guesses, self.history, self.game.reply),
            max_guesses=self.left or None,
            weights=self.game.weights and tuple(self.weights.values()),
        )

    @cached_property
    def conflict(self) -> Conflict | None:
        return None if self.candidates else find_conflict(self.game, self.history)

    def after(self, guess: str, reply: str) -> "Turn":
        game, history = self.game, (*self.history, (guess, reply))
        candidates = tuple(word for word in self.candidates if game.reply(guess, word) == reply)
        if not candidates and not self.unlisted:
            others = tuple(word for word in game.guesses if game.fits(word, history))
            return Turn(game, history, others, unlisted=True)
        branch = self.branch and self.branch.after(guess, reply)
        if self.branch and self.branch.guess == guess and reply != WIN and not branch:
            raise damaged(f"node {self.branch.node} has no branch for {reply}")
        solved = self._found[0].branch if self._found else self.inherited
        excluded = tuple(word for word in self.excluded if game.reply(guess, word) == reply)
        inherited = solved and solved.after(guess, reply)
        return Turn(game, history, candidates, self.unlisted, branch, excluded, inherited)

    def advice(self, solver: Solver, time_limit: float) -> Advice:
        """The best known here, after a search if that could find better. Only more time repeats it."""
        found = self._found
        if not found or not (found[0].advice.proven or time_limit <= found[1]):
            found = self._found = self._settled() or self._search(solver, time_limit), time_limit
        return found[0].advice

    def known_advice(self) -> Advice | None:
        line = self._settled() or self._best(self._known_lines())
        return line and line.advice

    def solve(self, solver: Solver, first: str | None, time_limit: float) -> _Line:
        """Search afresh. With `first`, the advice is the best way on from that guess, and proven as that."""
        branch = Branch(solver.solve(self.position, first, time_limit))
        return _Line(self._rate(branch, proven=branch.tree.result.proven if first else branch.proven), branch)

    def _settled(self) -> _Line | None:
        """The line to play, where no search is called for."""
        if self.branch and not self.excluded:
            return _Line(self._rate(self.branch, proven=self.branch.proven, on_tree=True))
        if self.game.finish == "guess" and len(self.candidates) <= 2:
            # Nothing beats playing the likelier, and then the other.
            words = sorted(self.candidates, key=lambda word: -self.weights[word])
            depths = Counter({depth: self.weights[word] for depth, word in enumerate(words, 1)})
            return _Line(sum_up(words[0], depths, self.left, proven=True, on_tree=False))
        # A branch of a minimax tree may go deeper than it has to, and one past the cap may fit it now.
        if self.inherited and self.inherited.proven and self.game.objective == "average":
            advice = self._rate(self.inherited, proven=True)
            return _Line(advice, self.inherited) if advice.within_cap else None
        return None

    def _search(self, solver: Solver, time_limit: float) -> _Line:
        solved = self.solve(solver, None, time_limit)
        if solved.advice.proven or self.left == 1:
            return solved
        return self._best([solved, *self._known_lines()]) or solved

    def _known_lines(self) -> list[_Line]:
        lines = [self._found[0]] if self._found else []
        if self.inherited:
            lines.append(_Line(self._rate(self.inherited, proven=False), self.inherited))
        if self.branch:
            lines.append(_Line(self._rate(self.branch, proven=False, on_tree=True)))
        return lines

    def _best(self, lines: list[_Line]) -> _Line | None:
        return min(lines, key=lambda line: line.advice.cost(self.game.objective), default=None)

    def _rate(self, branch: Branch, *, proven: bool, on_tree: bool = False) -> Advice:
        if branch.guess is None:
            raise damaged(f"node {branch.node} ends a game that is not over")
        return sum_up(branch.guess, branch.depths(self.weights), self.left, proven=proven, on_tree=on_tree)
