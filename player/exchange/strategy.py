"""From the games that a file lists to one tree. Every format's strategy is checked here."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from guesstree.player.errors import InputError
from guesstree.player.exchange.text import fault, most_guesses, quoted, too_long
from guesstree.player.rules.game import Game
from guesstree.player.rules.replies import read_word, write_moves
from guesstree.player.rules.rule import WIN, Move
from guesstree.player.tree.last_resort import LastResort
from guesstree.player.tree.model import Node, Tree
from guesstree.player.tree.unsearched import unsearched_tree

_MOVES_SHOWN = 6
_ANSWERS_SHOWN = 5


class Turn(NamedTuple):
    """A guess as the file spells it, and the reply that the file claims for it, if it gives replies."""

    word: str
    line: int
    reply: str | None = None
    reply_line: int = 0


Play = Sequence[Turn]
"""One whole game. Its last guess is the secret."""


@dataclass
class _Step:
    guess: str
    line: int
    candidates: set[str] = field(default_factory=set)
    next: dict[str, "_Step"] = field(default_factory=dict)


def assemble(plays: Iterable[Play], game: Game) -> Tree:
    """The tree that plays these games. A game that is listed twice counts once."""
    strategy = _Strategy(game)
    for play in plays:
        strategy.add(play)
    strategy.check_complete()
    strategy.check_withheld()
    return unsearched_tree(game, _number(strategy.start[""]), strategy.guesses_taken)


class _Strategy:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.answers = frozenset(game.answers)
        self.guesses = frozenset(game.guesses)
        self.start: dict[str, _Step] = {}  # The opener, as the branch for no reply.
        self.guesses_taken: dict[str, int] = {}
        self.spellings: dict[str, str] = {}
        self.last_line = 1

    def add(self, play: Play) -> None:
        words = [self.spellings.get(turn.word) or self.read(turn) for turn in play]
        secret, self.last_line = words[-1], play[-1].line
        if secret not in self.answers:
            raise fault(self.last_line, f"the game ends at {secret}, which is not in the answer list")
        if (cap := self.game.depth_limit) and len(play) > cap:
            raise fault(self.last_line, f"{secret} takes {len(play)} guesses, over the cap of {cap}")
        if len(play) > most_guesses(self.game):
            raise too_long(self.last_line, self.game)
        branches, reply = self.start, ""
        history: list[Move] = []
        for turn, word in zip(play, words, strict=True):
            if reply == WIN:
                raise fault(turn.line, f"the game goes on after its secret, {secret}, has been played")
            step = branches.get(reply)
            if step is None:
                if not self.game.allows(word, history):
                    raise fault(turn.line, f"{word} is illegal in {self.game.mode} mode {_after(history)}")
                step = branches[reply] = _Step(word, turn.line)
            elif step.guess != word:
                clash = f"two guesses {_after(history)}" if history else "two openers"
                raise fault(turn.line, f"{clash}: {word} here, and {step.guess} on line {step.line}")
            step.candidates.add(secret)
            branches, reply = step.next, self.game.reply(word, secret)
            if turn.reply not in (None, reply):
                written = f", as line {turn.reply_line} has it" if turn.reply_line != self.last_line else ""
                cause = f"{word} against {secret} gives {reply}, not {turn.reply}{written}"
                raise fault(self.last_line, f"wrong colours: {cause} (2 green, 1 yellow, 0 grey)")
            history.append((word, reply))
        self.guesses_taken[secret] = len(play)

    def read(self, turn: Turn) -> str:
        word = read_word(self.game, turn.word)
        if word not in self.guesses:
            raise fault(turn.line, f"{quoted(turn.word)} is not in the guess list")
        self.spellings[turn.word] = word
        return word

    def check_complete(self) -> None:
        if not self.start:
            raise InputError("it holds no games")
        missing = [answer for answer in self.game.answers if answer not in self.guesses_taken]
        if not missing:
            return
        # The line to look at is that of the last guess which the first missing answer would meet.
        step = self.start[""]
        while (reply := self.game.reply(step.guess, missing[0])) in step.next:
            step = step.next[reply]
        cause = f"the answer {missing[0]} is missing: no game has the reply {reply} to {step.guess} here"
        if len(missing) > 1:
            more = ", ..." if len(missing) > _ANSWERS_SHOWN else ""
            cause += f"; {len(missing)} answers are missing ({', '.join(missing[:_ANSWERS_SHOWN])}{more})"
        raise fault(step.line, cause)

    def check_withheld(self) -> None:
        last_resort = LastResort(self.game)
        steps: deque[tuple[_Step, tuple[Move, ...]]] = deque([(self.start[""], ())])
        while steps:
            step, history = steps.popleft()
            if cause := last_resort.why_not(step.guess, sorted(step.candidates), history):
                raise fault(step.line, f"{_after(history)}, {cause}" if history else cause)
            steps += ((below, (*history, (step.guess, reply))) for reply, below in step.next.items())


def _after(history: Sequence[Move]) -> str:
    return f"after {'... ' if len(history) > _MOVES_SHOWN else ''}{write_moves(history[-_MOVES_SHOWN:])}"


def _number(root: _Step) -> list[Node]:
    """The nodes in preorder by sorted reply, as the compiler numbers them."""
    nodes: list[Node] = []
    stack: list[tuple[_Step, dict[str, int], str]] = [(root, {}, "")]
    while stack:
        step, parent, reply = stack.pop()
        parent[reply] = len(nodes)
        branches: dict[str, int] = {}
        nodes.append({"guess": step.guess, "next": branches})
        stack += [(step.next[each], branches, each) for each in sorted(step.next, reverse=True)]
    return nodes
