"""A tree as a Graphviz graph."""

import re
from collections.abc import Iterator

from guesstree.player.exchange.games import children_first, final_nodes
from guesstree.player.exchange.text import has_long_letters
from guesstree.player.rules.game import Game
from guesstree.player.rules.replies import show_word
from guesstree.player.tree.model import Tree

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
# Graphviz reads backslash codes and HTML entities even in a quoted label.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def write(tree: Tree, depth: int | None) -> Iterator[str]:
    game, final = tree.game, final_nodes(tree)
    candidates: dict[int, int] = {}
    for index in children_first(tree):
        below = tree.nodes[index].get("next", {}).values()
        candidates[index] = final.get(index, 0) + sum(candidates[child] for child in below)
    yield "digraph guesstree {\n  rankdir=LR;\n  node [shape=box];\n"
    stack = [(0, 1)]
    while stack:
        index, level = stack.pop()
        node = tree.nodes[index]
        if "guess" not in node:
            words = (_named(game, word) for word in node["words"])
            yield f"  n{index} [label={_label(*words)}, shape=ellipse];\n"
            continue
        branches = sorted(node["next"].items())
        shown = [
            (reply, child) for reply, child in branches if level != depth or "guess" not in tree.nodes[child]
        ]
        lines = [_named(game, node["guess"])]
        if has_long_letters(game, node["guess"]) and game.rule.colours_letters:
            lines.append(" ".join(game.spell(node["guess"])))  # Each has one digit of the reply.
        if branches:
            lines.append(f"{candidates[index]} candidates")
        looks = ", peripheries=2" * (index in final) + ", style=dashed" * (len(shown) < len(branches))
        yield f"  n{index} [label={_label(*lines)}{looks}];\n"
        for reply, child in shown:
            yield f"  n{index} -> n{child} [label={_label(reply)}];\n"
        stack += [(child, level + 1) for _, child in reversed(shown)]
    yield "}\n"


def _named(game: Game, word: str) -> str:
    return show_word(game, word) if game.colours else word


def _label(*lines: str) -> str:
    visible = (_CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", line) for line in lines)
    return '"' + "\\n".join(line.translate(_ESCAPES) for line in visible) + '"'
