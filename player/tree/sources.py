"""Tell a tree from a word list, where a command takes either."""

import codecs
import os

from guesstree.player.lists.bundled import LIST_NAMES, find_list, tree_files
from guesstree.player.rules.game import Game
from guesstree.player.tree.file import load_tree, read_tree_bytes
from guesstree.player.tree.model import Tree


def is_tree(source: str) -> bool:
    """Whether a name or a file is meant as a tree, even a damaged one. A bundled tree comes before a list."""
    if source in tree_files():
        return True
    if find_list(source) or (os.path.exists(source) and not os.path.isfile(source)):
        return False  # A pipe can be read only once, so it is not looked into.
    content = read_tree_bytes(source, sorted({*tree_files(), *LIST_NAMES})).removeprefix(codecs.BOM_UTF8)
    return content.lstrip().startswith(b"{") and b'"guesstree"' in content


def bundled_tree(name: str, game: Game) -> Tree | None:
    """The tree for exactly this game, among those that are named after a bundled list."""
    names = [each for each in tree_files() if each == name or each.startswith(f"{name}-")]
    return next((tree for tree in map(load_tree, names) if tree.game == game), None)
