"""The games that a verified tree plays."""

from collections.abc import Callable, Iterator

from guesstree.player.rules.rule import WIN, Move
from guesstree.player.tree.model import Tree
from guesstree.player.tree.recorded import winning_nodes


def final_nodes(tree: Tree) -> dict[int, int]:
    """How many answers end their game at each node where any does."""
    if not tree.game.finish.plays_secret:
        return {index: len(node["words"]) for index, node in enumerate(tree.nodes) if "words" in node}
    if not tree.game.rule.by_features:
        return dict.fromkeys(winning_nodes(tree), 1)
    answers = frozenset(tree.game.answers)
    final = {}
    stack: list[tuple[int, tuple[Move, ...]]] = [(0, ())]
    while stack:
        index, history = stack.pop()
        guess, branches = tree.nodes[index]["guess"], tree.nodes[index]["next"]
        if not branches or (guess in answers and tree.game.fits(guess, reversed(history))):
            final[index] = 1
        stack += [(child, (*history, (guess, reply))) for reply, child in branches.items()]
    return final


def games(tree: Tree, order: Callable[[str], str] = str) -> Iterator[tuple[Move, ...]]:
    """Each answer's moves, ending in a win, with every node's replies sorted by `order`."""
    final = final_nodes(tree)
    stack: list[tuple[int | None, tuple[Move, ...]]] = [(0, ())]
    while stack:
        index, history = stack.pop()
        if index is None:
            yield history
            continue
        guess, branches = tree.nodes[index]["guess"], tree.nodes[index]["next"]
        replies = sorted([*branches, WIN] if index in final else branches, key=order, reverse=True)
        stack += [(branches.get(reply), (*history, (guess, reply))) for reply in replies]


def children_first(tree: Tree) -> list[int]:
    """The nodes' indexes, each after all those below it."""
    order = [0]
    for index in order:
        order += tree.nodes[index].get("next", {}).values()
    return order[::-1]
