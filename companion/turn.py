"""One moment of a game. A turn never changes: a move makes another, and what is worked out is kept."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from guesstree.companion.advice import Advice, Branch, Solver, sum_up
from guesstree.player.errors import InputError
from guesstree.player.rules.game import Game
from guesstree.player.rules.modes import MODES
from guesstree.player.rules.rule import WIN, Move
from guesstree.player.tree.player import damaged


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
    _found: tuple[Advice, Branch | None, float] | None = None  # the advice, its branch, and its time limit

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

    def after(self, guess: str, reply: str) -> "Turn":
        game, history = self.game, (*self.history, (guess, reply))
        candidates = tuple(word for word in self.candidates if game.reply(guess, word) == reply)
        if not candidates and not self.unlisted:
            others = tuple(word for word in game.guesses if game.fits(word, history))
            return Turn(game, history, others, unlisted=True)
        branch = self.branch and self.branch.after(guess, reply)
        if self.branch and self.branch.guess == guess and reply != WIN and not branch:
            raise damaged(f"node {self.branch.node} has no branch for {reply}")
        solved = self._found[1] if self._found else self.inherited
        excluded = tuple(word for word in self.excluded if game.reply(guess, word) == reply)
        inherited = solved and solved.after(guess, reply)
        return Turn(game, history, candidates, self.unlisted, branch, excluded, inherited)

    def advice(self, solver: Solver | None, time_limit: float) -> Advice:
        """The best that is known here. Only more time makes it search again."""
        found = self._found
        if not found or not (found[0].proven or time_limit <= found[2]):
            found = self._found = (*self._find(solver, time_limit), time_limit)
        return found[0]

    def _find(self, solver: Solver | None, time_limit: float) -> tuple[Advice, Branch | None]:
        if self.branch and not self.excluded:
            return self._rate(self.branch, proven=self.branch.proven, on_tree=True), None
        if self.game.finish == "guess" and len(self.candidates) <= 2:
            # Nothing beats playing the likelier, and then the other.
            words = sorted(self.candidates, key=lambda word: -self.weights[word])
            depths = Counter({depth: self.weights[word] for depth, word in enumerate(words, 1)})
            return sum_up(words[0], depths, self.left, proven=True, on_tree=False), None
        known: list[tuple[Advice, Branch | None]] = [self._found[:2]] if self._found else []
        if self.inherited:
            advice = self._rate(self.inherited, proven=False)
            # A branch of a minimax tree may go deeper than it has to, and one past the cap may fit it now.
            if self.inherited.proven and self.game.objective == "average" and advice.within_cap:
                return replace(advice, proven=True), self.inherited
            known.append((advice, self.inherited))
        if self.branch:
            known.append((self._rate(self.branch, proven=False, on_tree=True), None))
        if solver or not known:
            solved = self.solve(solver, None, time_limit)
            if solved[0].proven or self.left == 1:
                return solved
            known.insert(0, solved)
        return min(known, key=lambda each: each[0].cost(self.game.objective))

    def solve(self, solver: Solver | None, first: str | None, time_limit: float) -> tuple[Advice, Branch]:
        """Search afresh. With `first`, the advice is the best way on from that guess, and proven as that."""
        if solver is None:
            raise InputError("this position is off the tree, and there is no solver to advise on it")
        branch = Branch(solver.solve(self.position, first, time_limit))
        return self._rate(branch, proven=branch.tree.result.proven if first else branch.proven), branch

    def _rate(self, branch: Branch, *, proven: bool, on_tree: bool = False) -> Advice:
        if branch.guess is None:
            raise damaged(f"node {branch.node} ends a game that is not over")
        return sum_up(branch.guess, branch.depths(self.weights), self.left, proven=proven, on_tree=on_tree)
