"""Turn a plan into a tree's nodes and counts, in words and written replies."""

from collections import Counter
from collections.abc import Sequence

from guesstree.compiler.search.plan import Plan
from guesstree.compiler.tables.reply_table import Table
from guesstree.player import Counts
from guesstree.player.tree.model import Node

_Branch = Plan | list[int]  # past the opening, a list holds one or two answers, the one to guess first


def _parts(table: Table, branch: _Branch, guess: str) -> dict[str, _Branch]:
    reply = table.reply_to
    rest, small = branch, dict[str, list[int]]()
    large: dict[str, Plan] = {}
    if isinstance(branch, Plan):
        large = {reply(guess, child.members[0]): child for child in branch.children}
        planned = (child.members.tolist() for child in branch.children)
        rest = sorted(set(branch.members.tolist()).difference(*planned))
    assert isinstance(rest, list)
    for answer in rest:
        small.setdefault(reply(guess, answer), []).append(answer)
    return {**large, **small}


def publish(table: Table, root: Plan | None, opening: Sequence[str]) -> tuple[list[Node], Counts]:
    """Nodes in preorder by sorted reply. `root` is None for a game of one answer."""
    game, weights = table.game, table.weights.tolist()
    nodes: list[Node] = []
    histogram, total = Counter[int](), 0
    start = root if root and not opening else list(range(table.answer_count))
    after_opening = {int(part.members.min()): part for part in root.children} if root else {}
    stack: list[tuple[_Branch, int, dict[str, int], str]] = [(start, 0, {}, "")]
    while stack:
        branch, depth, links, reply = stack.pop()
        links[reply] = len(nodes)
        is_won = game.is_win(reply)
        if isinstance(branch, list) and (is_won or (len(branch) == 1 and not game.finish.plays_secret)):
            words = table.classes[branch[0]]
            histogram[depth] += len(words)
            total += depth * weights[branch[0]]
            if is_won:
                del links[reply]
            else:
                nodes.append({"words": words})
            continue
        if isinstance(branch, list) and depth == len(opening):
            branch = after_opening.get(branch[0], branch)
        if depth < len(opening):
            guess = opening[depth]
        else:
            guess = table.words[branch.guess if isinstance(branch, Plan) else branch[0]]
        nodes.append({"guess": guess, "next": {}})
        parts = _parts(table, branch, guess)
        stack += [
            (parts[reply], depth + 1, nodes[-1]["next"], reply) for reply in sorted(parts, reverse=True)
        ]
    opener, average = nodes[0].get("guess"), total / sum(weights)
    return nodes, Counts(
        len(game.answers), opener, total, average, max(histogram), dict(sorted(histogram.items()))
    )
