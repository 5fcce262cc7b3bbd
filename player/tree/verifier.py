"""The verifier: it replays every answer with the plain rules, and takes nothing in the tree on trust.

It shows that a tree works and that its counts are true. It cannot show that no better tree exists.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from guesstree.player.errors import InputError, RuleNeededError, VerificationError
from guesstree.player.lists.options import WordList
from guesstree.player.lists.reader import WordSource, options_for, read_guesses, read_list
from guesstree.player.rules.game import Game, withheld
from guesstree.player.rules.listed import RuleFunction
from guesstree.player.rules.replies import write_moves
from guesstree.player.rules.rule import WIN, Move
from guesstree.player.tree.last_resort import LastResort
from guesstree.player.tree.model import Counts, Node, Result, Tree, WinCounts
from guesstree.player.tree.opening import telling_guess
from guesstree.player.tree.recorded import disagreement, game_with_rule

_FEW_CANDIDATES = 20  # Up to here, scoring each is as quick as looking for a short cut.


def verify(
    tree: Tree,
    *,
    max_guesses: int | None = None,
    answers: WordSource | None = None,
    guesses: WordSource | None = None,
    feedback: str | RuleFunction | None = None,
) -> Counts:
    """Recount a tree, and return the counts, or raise VerificationError with the first fault.

    `max_guesses` is a cap to check as well as the tree's own. `answers` and `guesses` replace its lists.
    `feedback` is the user's rule again. Without it the tree's own replies are trusted, as `unchecked` says.
    """
    if max_guesses is not None and (type(max_guesses) is not int or max_guesses < 0):
        raise InputError(f"the cap must be a positive number of guesses, not {max_guesses!r}")
    game = ruled = tree.game if feedback is None else game_with_rule(tree.game, feedback)
    if answers is not None or guesses is not None:
        game = _with_lists(game, answers, guesses)
    cap = min(filter(None, (max_guesses, game.depth_limit)), default=None)
    replay = _Replay(game, tree.nodes, cap, forced_opening(tree))
    taken = replay.run()
    counts = count_guesses(game, tree.nodes[0].get("guess") if tree.nodes else None, taken)
    if game.objective == "wins":
        counts = WinCounts(**vars(counts), wins=count_wins(game, taken))
    _check_counts(tree.result, counts)
    _check_bounds(tree.result, game.objective)
    _check_wins(tree.result, game)
    replay.check_nothing_is_spare()
    if feedback is not None and (cause := disagreement(tree, ruled)):
        raise VerificationError(cause)
    return counts


def unchecked(tree: Tree) -> list[str]:
    """What `verify` cannot check of this tree unless it is given the rule.."""
    game = tree.game
    if game.has_rule:
        return []
    doubts = ["that the replies are the rule's"]
    if game.mode != "normal":
        doubts.append(f"that each guess that is no candidate is legal in {game.mode} mode")
    if any(len(node.get("words", ())) > 1 for node in tree.nodes):
        doubts.append("that no guess tells apart the words that are named together")
    if withheld(game).intersection(node.get("guess") for node in tree.nodes):
        doubts.append("that a word not to be suggested is played only as a last resort")
    return doubts


def forced_opening(tree: Tree) -> tuple[str, ...]:
    """The words that the tree claims to open with by order, and not by choice."""
    result = tree.result
    if result.opening and not (result.forced_first and len(result.opening) > 1):
        raise VerificationError("false claim: an opening must be forced, and have two or more words")
    first = tree.nodes[0].get("guess") if tree.nodes and result.forced_first else None
    return result.opening or ((first,) if first else ())


def _with_lists(game: Game, answers: WordSource | None, guesses: WordSource | None) -> Game:
    if game.table is not None:
        raise InputError("a table's tree carries its secrets and its questions, and takes no other lists")
    words, weights = game.answers, game.weights
    guess_only: Sequence[str] = ()
    if answers is not None:
        found = read_list(answers, options_for(game), weighted=None if weights else False)
        words, guess_only = tuple(found.words), found.guess_only
        weights = weights and _weights_for(game, found)
    others: Iterable[str] = game.guesses
    if guesses is not None:
        others = read_guesses(guesses, options_for(game))
    legal = tuple(sorted({*words, *guess_only, *others}))
    return replace(game, answers=words, guesses=legal, weights=weights, tiles=None)


def _weights_for(game: Game, found: WordList) -> tuple[int, ...]:
    """Other answers for a weighted tree. A plain list takes its weights; a weighted one must agree."""
    from guesstree.player.lists.weights import scale_weights

    own = dict(zip(game.answers, game.weights or (), strict=True))
    words, listed = tuple(found.words), found.weights
    if strangers := [word for word in words if word not in own]:
        raise VerificationError(f"the secret {strangers[0]} fails: it is not one of the tree's answers")
    if listed and len(words) == len(own):
        for word, weight in scale_weights(words, listed, folded=game.fold).weights.items():
            if weight != own[word]:
                raise VerificationError(f"{word} weighs {own[word]} in the tree, but {weight} in the list")
    return tuple(own[word] for word in words)


class _Position(NamedTuple):
    node: int
    candidates: list[str]
    history: tuple[Move, ...]
    parent: int = -1

    def fault(self, cause: str, secret: str | None = None) -> VerificationError:
        path = f"after {write_moves(self.history)}" if self.history else "at the first guess"
        return VerificationError(f"the secret {secret or self.candidates[0]} fails {path}: {cause}")


class _Replay:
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
        for move in () if guess in position.candidates or self.game.mode == "normal" else position.history:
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
        if self.game.finish == "guess" and WIN in parts:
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
        if self.game.finish != "identify":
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


def count_guesses(game: Game, first: str | None, guesses_taken: dict[str, int]) -> Counts:
    """The counts of a tree in which each answer takes this many guesses."""
    weights = game.weights or (1,) * len(game.answers)
    taken = [guesses_taken[answer] for answer in game.answers]
    total = sum(weight * guesses for weight, guesses in zip(weights, taken, strict=True))
    histogram = dict(sorted(Counter(taken).items()))
    return Counts(len(taken), first, total, total / sum(weights), max(taken), histogram)


def count_wins(game: Game, guesses_taken: dict[str, int]) -> int:
    """The weight of the answers that are found within the cap."""
    weighted = zip(game.answers, game.weights or (1,) * len(game.answers), strict=True)
    return sum(weight for word, weight in weighted if guesses_taken[word] <= (game.max_guesses or math.inf))


def _check_wins(claims: Result, game: Game) -> None:
    wins, bound = claims.wins, claims.wins_bound
    if game.objective != "wins":
        if (wins, bound) != (None, None):
            raise VerificationError(f"false claim: it counts wins, but its objective is {game.objective}")
    elif wins is None or bound is None or bound < wins:
        raise VerificationError(f"false claim: the bound on the wins, {bound}, is below the wins, {wins}")
    elif bound > (whole := sum(game.weights or [len(game.answers)])):
        raise VerificationError(
            f"false claim: the bound on the wins, {bound}, is above all {whole} there are"
        )
    elif claims.proven and bound > wins:
        raise VerificationError(f"false claim: proven, with {wins} wins and a bound of {bound}")


def _check_counts(claims: Result, counts: Counts) -> None:
    for key, found in vars(counts).items():
        claimed = getattr(claims, key)
        if not (math.isclose(claimed, found) if key == "average" else claimed == found):
            raise VerificationError(
                "every answer is found, with a false claim: "
                f"the tree gives {key} as {claimed!r}, but it is {found!r}"
            )


def _check_bounds(claims: Result, objective: str) -> None:
    """The bounds cannot be recomputed without a search, but they must agree with the counts."""
    for name, bound, value, must_meet in (
        ("total", claims.lower_bound, claims.total, claims.proven and objective != "wins"),
        ("worst", claims.worst_lower_bound, claims.worst, claims.proven and objective == "minimax"),
    ):
        if bound > value:
            raise VerificationError(f"false claim: the lower bound {bound} is above the {name}, {value}")
        if must_meet and bound < value:
            raise VerificationError(f"false claim: proven, with {name} {value} and a lower bound of {bound}")
