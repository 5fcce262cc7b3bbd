"""A tree as a Graphviz graph."""

import re
from collections.abc import Iterator

from guesstree.player.exchange.text import has_long_letters
from guesstree.player.rules.game import Game
from guesstree.player.rules.replies import show_word
from guesstree.player.tree.model import Tree
from guesstree.player.tree.walk import walk

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
# Graphviz reads backslash codes and HTML entities even in a quoted label.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def write(tree: Tree, depth: int | None) -> Iterator[str]:
    game = tree.game
    yield "digraph guesstree {\n  rankdir=LR;\n  node [shape=box];\n"
    for index, node, candidates, history, found in walk(tree, lambda visit: len(visit.history) != depth):
        if "guess" not in node:
            words = (_named(game, word) for word in node["words"])
            yield f"  n{index} [label={_label(*words)}, shape=ellipse];\n"
            continue
        if len(history) == depth:
            continue
        branches, is_last = sorted(node["next"].items()), len(history) + 1 == depth
        shown = [(reply, at) for reply, at in branches if not (is_last and "guess" in tree.nodes[at])]
        lines = [_named(game, node["guess"])]
        if has_long_letters(game, node["guess"]) and game.rule.colours_letters:
            lines.append(" ".join(game.spell(node["guess"])))  # Each has one digit of the reply.
        if branches:
            lines.append(f"{len(candidates)} candidates")
        looks = ", peripheries=2" * len(found) + ", style=dashed" * (len(shown) < len(branches))
        yield f"  n{index} [label={_label(*lines)}{looks}];\n"
        for reply, child in shown:
            yield f"  n{index} -> n{child} [label={_label(reply)}];\n"
    yield "}\n"


def _named(game: Game, word: str) -> str:
    return show_word(game, word) if game.colours else word


def _label(*lines: str) -> str:
    visible = (_CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", line) for line in lines)
    return '"' + "\\n".join(line.translate(_ESCAPES) for line in visible) + '"'
