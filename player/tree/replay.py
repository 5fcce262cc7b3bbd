"""The heart of the verifier: every answer is played down the tree by the plain rules."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from guesstree.player.errors import RuleNeededError, VerificationError
from guesstree.player.rules.game import Game
from guesstree.player.rules.replies import write_moves
from guesstree.player.rules.rule import WIN, Move
from guesstree.player.tree.last_resort import LastResort
from guesstree.player.tree.model import Node
from guesstree.player.tree.opening import telling_guess

_FEW_CANDIDATES = 20  # Up to here, scoring each is as quick as looking for a short cut.


class _Position(NamedTuple):
    node: int
    candidates: list[str]
    history: tuple[Move, ...]
    parent: int = -1

    def fault(self, cause: str, secret: str | None = None) -> VerificationError:
        path = f"after {write_moves(self.history)}" if self.history else "at the first guess"
        return VerificationError(f"the secret {secret or self.candidates[0]} fails {path}: {cause}")


class Replay:
    """Plays all answers down the tree at once, those with the same replies together."""

    def __init__(self, game: Game, nodes: list[Node], cap: int | None, forced: tuple[str, ...]) -> None:
        self.game = game
        self.nodes = nodes
        self.cap = cap
        self.forced = forced
        self.last_resort = LastResort(game)
        self.guesses = frozenset(game.guesses)
        self.visited: dict[int, tuple[int, tuple[Move, ...]]] = {}  # each node's parent, and the last move
        self.sorted_letters = (
            {}
            if game.rule.sees_order
            else {word: "\0".join(sorted(game.spell(word))) for word in game.answers}
        )
        self.spare_branches: list[tuple[int, str]] = []
        self.guesses_taken: dict[str, int] = {}

    def run(self) -> dict[str, int]:
        """How many guesses each answer takes."""
        stack = [_Position(0, list(self.game.answers), ())]
        while stack:
            position = stack.pop()
            node = self.enter(position)
            if "guess" in node:
                self.check_known(node["guess"], position)
                self.check_guess(node["guess"], position)
                stack.extend(self.branch(node, position))
            else:
                self.finish_at_leaf(node, position)
        return self.guesses_taken

    def enter(self, position: _Position) -> Node:
        index = position.node
        if not 0 <= index < len(self.nodes):
            raise position.fault(f"there is no node {index}")
        if index in self.visited:
            earlier = self.path_to(index)
            if position.history[: len(earlier)] == earlier:
                raise position.fault(f"a cycle leads back to node {index}")
            raise position.fault(f"node {index} is also reached by {write_moves(earlier)}")
        self.visited[index] = position.parent, position.history[-1:]
        return self.nodes[index]

    def path_to(self, index: int) -> tuple[Move, ...]:
        moves: list[Move] = []
        while index >= 0:
            index, last = self.visited[index]
            moves += last
        return tuple(reversed(moves))

    def check_known(self, guess: str, position: _Position) -> None:
        """Without the rule, an answer's replies are those on the way to where it is found."""
        for secret in () if self.game.has_rule or guess not in self.guesses else position.candidates:
            try:
                self.game.reply(guess, secret)
            except RuleNeededError:
                raise position.fault("no branch leads to it", secret) from None

    def check_guess(self, guess: str, position: _Position) -> None:
        if guess not in self.guesses:
            raise position.fault(f"the guess {guess!r} is illegal, as it is not in the guess list")
        # A candidate fits every reply, so it is legal in every mode.
        for move in () if guess in position.candidates or not self.game.mode.restricts else position.history:
            with suppress(RuleNeededError):
                if not self.game.allows(guess, [move]):
                    raise position.fault(f"the guess {guess!r} is illegal in {self.game.mode} mode")
        if len(position.history) == self.cap:
            raise position.fault(f"it needs more guesses than the cap of {self.cap}")
        if (depth := len(position.history)) < len(self.forced):
            if guess != self.forced[depth]:
                raise position.fault(f"the guess is {guess!r}, but the opening has {self.forced[depth]!r}")
        elif cause := self.last_resort.why_not(guess, position.candidates, position.history):
            raise position.fault(cause)

    def branch(self, node: Node, position: _Position) -> Iterator[_Position]:
        guess, branches = node["guess"], node.get("next", {})
        parts = self.split(guess, position.candidates)
        if self.game.finish.plays_secret and WIN in parts:
            del parts[WIN]
            self.guesses_taken[guess] = len(position.history) + 1
        self.spare_branches += [(position.node, reply) for reply in branches if reply not in parts]
        for reply, part in parts.items():
            history = (*position.history, (guess, reply))
            if reply not in branches:
                raise _Position(position.node, part, history).fault("the branch for this reply is missing")
            yield _Position(branches[reply], part, history, position.node)

    def split(self, guess: str, candidates: list[str]) -> dict[str, list[str]]:
        """The candidates by reply. A tree that takes thousands one by one would have millions to score."""
        parts, others = defaultdict(list), [secret for secret in candidates if secret != guess]
        if len(others) > _FEW_CANDIDATES and self.look_alike(guess, others):
            parts[self.game.reply(guess, others[0])] = others
            candidates = [guess] if len(others) < len(candidates) else []
        for secret in candidates:
            parts[self.game.reply(guess, secret)].append(secret)
        return parts

    def look_alike(self, guess: str, words: list[str]) -> bool:
        """Whether words must give one reply.

        They must if all have the guess's letters in the same places, or are anagrams under a rule that is
        blind to order. Of a rule that does not go by features, nothing is known.
        """
        if not self.game.rule.by_features:
            return False
        if self.sorted_letters and len(set(map(self.sorted_letters.get, words))) == 1:
            return True
        letters, length = self.game.spell(guess), self.game.length
        text = (
            "".join(words) if letters is guess else [each for word in words for each in self.game.spell(word)]
        )
        places = (text[place::length] for place in range(length))
        return all(place.count(letter) in (0, len(words)) for place in places for letter in letters)

    def finish_at_leaf(self, node: Node, position: _Position) -> None:
        if self.game.finish.plays_secret:
            raise position.fault("the tree ends before the secret is played")
        named = node.get("words", [])
        if unnamed := set(position.candidates).difference(named):
            raise position.fault("the leaf does not name it", min(unnamed))
        if len(named) != len(position.candidates):
            raise position.fault("the leaf names a word twice, or one that does not fit the replies")
        if (guess := telling_guess(self.game, position.candidates)) is not None:
            raise position.fault(f"the tree ends, but the guess {guess} would tell the candidates apart")
        self.guesses_taken.update(dict.fromkeys(position.candidates, len(position.history)))

    def check_nothing_is_spare(self) -> None:
        """A player would follow a spare branch, and so miss that no answer fits."""
        if self.spare_branches:
            index, reply = self.spare_branches[0]
            raise VerificationError(f"node {index} has a branch for {reply!r}, which no answer takes")
        if unreached := set(range(len(self.nodes))).difference(self.visited):
            raise VerificationError(f"no answer reaches node {min(unreached)}")
