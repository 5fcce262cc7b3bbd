"""Where a tree plays a slur, and the trees that stand in for the bundled ones that do."""

from collections.abc import Container

from guesstree.player.lists.bundled import stand_in_files
from guesstree.player.lists.familiar import slurs_to_withhold
from guesstree.player.lists.game_loader import withholding
from guesstree.player.tree.file import load_tree
from guesstree.player.tree.model import Tree
from guesstree.player.tree.player import node_at


def forced_guesses(tree: Tree) -> int:
    """How many guesses of each game the user fixed."""
    return max(len(tree.result.opening), 1) if tree.result.forced_first else 0


def is_slur_at(tree: Tree, slurs: Container[str], index: int, depth: int) -> bool:
    """Whether a node plays a slur that the user did not fix, while there is another candidate."""
    node = node_at(tree, index, depth)
    return node.get("guess") in slurs and bool(node.get("next")) and depth >= forced_guesses(tree)


def plays_slur(tree: Tree, slurs: Container[str], index: int = 0, depth: int = 0) -> bool:
    """Whether `is_slur_at` holds for a node, or for any below it."""
    stack, seen = [(index, depth)], {index}  # The tree may not have been verified, and so may have a loop.
    while stack:
        index, depth = stack.pop()
        if is_slur_at(tree, slurs, index, depth):
            return True
        for child in tree.nodes[index].get("next", {}).values():
            if child not in seen:
                seen.add(child)
                stack.append((child, depth + 1))
    return False


def for_play(tree: Tree) -> Tree:
    """The tree itself or, if its proven total needs a slur, a bundled one that is proven without them."""
    slurs = slurs_to_withhold(tree.game)
    if tree.result.proven and not tree.result.forced_first and slurs and plays_slur(tree, slurs):
        game = withholding(tree.game, None, sorted(slurs))
        return next((other for other in map(load_tree, stand_in_files()) if other.game == game), tree)
    return tree
