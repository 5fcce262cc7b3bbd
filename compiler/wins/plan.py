"""Grow a tree of ids from the kernel's choices, and turn it into nodes of words and replies."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from guesstree.compiler.tables.reply_table import Table
from guesstree.compiler.wins.engine import Position, Worker
from guesstree.compiler.wins.kernel.state import NO_GUESS, NO_TREE
from guesstree.player import Counts
from guesstree.player.tree.model import Node

GREEDY, HASTY = -1, -2  # in place of a beam: the most even split, or any fair one

Place = tuple[int, int]
"""A position of a tree, by the number of guesses that lead to it and its first member."""


@dataclass
class Plan:
    """A guess for each position of two or more, and its counts from the start of the game."""

    guesses: dict[Place, int] = field(default_factory=dict)
    loss: int = 0
    total: int = 0
    worst: int = 0

    def count(self, table: Table, answer: int, guesses: int) -> None:
        """Note that an answer takes so many guesses."""
        assert table.game.max_guesses
        weight = int(table.weights[answer])
        self.loss += weight if guesses > table.game.max_guesses else 0
        self.total += weight * guesses
        self.worst = max(self.worst, guesses)


def parts_of(table: Table, position: Position, guess: int) -> Iterator[Position]:
    parts: dict[int, list[int]] = {}
    for member, reply in zip(position.members, table.cells[position.members, guess].tolist(), strict=True):
        parts.setdefault(reply, []).append(member)
    path = (*position.path, guess)
    return (Position(members, path) for members in parts.values())


def is_over(table: Table, position: Position) -> bool:
    """Whether the secret has been played, or under `identify` is known."""
    if len(position.members) > 1:
        return False
    return table.game.finish == "identify" or position.path[-1:] == (position.members[0],)


def grow(worker: Worker, start: Position, beam: int, guesses: dict[Place, int]) -> Plan:
    """The plan that a beam leads to, or with no beam the best. Its loss is NO_TREE if there is none.

    It keeps the `guesses` that are given, and adds its own to them as it goes.
    """
    table, plan, stack = worker.engine.table, Plan(guesses), [start]
    while stack:
        position = stack.pop()
        depth, member = len(position.path), position.members[0]
        if len(position.members) == 1:
            plan.count(table, member, depth + (not is_over(table, position)))
            continue
        guess, splits = guesses.get((depth, member), NO_GUESS), worker.engine.splits_after(depth)
        if guess == NO_GUESS:
            splits = -1 if beam == GREEDY and splits > 1 else splits
            guess = worker.choose(position, splits, max(beam, 0), beam == HASTY)
        if guess == NO_GUESS:
            return Plan(loss=NO_TREE)
        guesses[depth, member] = guess
        stack += parts_of(table, position, guess)
    return plan


def publish(table: Table, guesses: Mapping[Place, int], opening: Sequence[str]) -> tuple[list[Node], Counts]:
    """Nodes in preorder by sorted reply."""
    nodes: list[Node] = []
    histogram, total, weights = Counter[int](), 0, table.weights.tolist()
    stack: list[tuple[Position, dict[str, int], str]] = [(Position(list(range(table.answer_count))), {}, "")]
    while stack:
        position, links, reply = stack.pop()
        depth, member, links[reply] = len(position.path), position.members[0], len(nodes)
        if is_over(table, position):
            histogram[depth] += len(table.classes[member])
            total += depth * weights[member]
            if table.game.finish == "identify":
                nodes.append({"words": table.classes[member]})
            else:
                del links[reply]
            continue
        guess = (
            table.guess_id(opening[depth]) if depth < len(opening) else guesses.get((depth, member), member)
        )
        word = opening[depth] if depth < len(opening) else table.words[guess]
        nodes.append({"guess": word, "next": {}})
        parts = {table.reply_to(word, part.members[0]): part for part in parts_of(table, position, guess)}
        stack += [(parts[reply], nodes[-1]["next"], reply) for reply in sorted(parts, reverse=True)]
    histogram_in_order = dict(sorted(histogram.items()))
    first, answers = nodes[0].get("guess"), len(table.game.answers)
    return nodes, Counts(answers, first, total, total / sum(weights), max(histogram), histogram_in_order)
