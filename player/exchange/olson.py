"""Jonathan Olson's format: nested objects of a `guess` and a `map` from replies to nodes or to last words."""

import re
from collections.abc import Iterator
from itertools import zip_longest

import orjson

from guesstree.player.errors import InputError
from guesstree.player.exchange.nested import Value, parse
from guesstree.player.exchange.strategy import Play, Turn
from guesstree.player.exchange.text import fault, quoted
from guesstree.player.rules.game import Game
from guesstree.player.rules.replies import full_reply, read_word
from guesstree.player.tree.model import Tree
from guesstree.player.tree.walk import walk

MAX_DEPTH = 2000  # Each node counts the answers at every depth below it, so the text grows as the square.
# The file is parsed whole, so its size is held in proportion to the game. An answer takes about ten tokens.
_TOKENS_AN_ANSWER, _SPARE_TOKENS = 200, 200_000

_LEAD = re.compile(
    r"(?:\s++|//.*+|/\*(?s:.*?)\*/)*+"
    r"(?:export\s+default|module\.exports\s*=|(?:export\s+)?(?:const|let|var)\s+\w+\s*=)?\s*+(?=\{)"
)


def write(tree: Tree) -> Iterator[str]:
    if tree.result.worst > MAX_DEPTH:
        raise InputError(f"the olson format holds {MAX_DEPTH} guesses in a game, not {tree.result.worst}")
    found = {visit.place: len(visit.found) for visit in walk(tree)}
    counts: dict[int, list[int]] = {}
    for index in reversed(found):
        below = [counts[child] for child in tree.nodes[index]["next"].values()]
        counts[index] = [found[index], *map(sum, zip_longest(*below, fillvalue=0))]
    stack: list[int | str] = ["\n", 0]
    while stack:
        item = stack.pop()
        if isinstance(item, str):
            yield item
            continue
        guess, branches = orjson.dumps(tree.nodes[item]["guess"]).decode(), tree.nodes[item]["next"]
        if item and not branches:
            yield guess
            continue
        ranking = orjson.dumps({"counts": counts[item]}).decode()
        # Olson counts the guesses after this one, and gives a node with nothing but words below it 1.
        depth = max(len(counts[item]) - 1, 1)
        yield f'{{"guess":{guess},"depth":{depth},"ranking":{ranking},"map":{{'
        entries: list[tuple[str, int | str]] = [(full_reply(tree.game), guess)] if found[item] else []
        entries += sorted(branches.items())
        stack.append("}}")
        for position, (reply, entry) in reversed(list(enumerate(entries))):
            stack += [entry, f'{"," if position else ""}\n"{reply}":']


def recognises(text: str) -> bool:
    return _LEAD.match(text) is not None


def read(text: str, game: Game) -> Iterator[Play]:
    lead = _LEAD.match(text)
    most_tokens = _SPARE_TOKENS + _TOKENS_AN_ANSWER * len(game.answers)
    root = parse(text, lead.end() if lead else 0, 2 * MAX_DEPTH + 2, most_tokens)
    if isinstance(root.content, dict) and "format" in root.content and "nodes" in root.content:
        raise InputError("it is a guesstree tree already, which every command reads as it is")
    full = full_reply(game)
    # Each node with the turns before its parent, which its siblings share, and the parent's own.
    stack: list[tuple[Value, tuple[Turn, ...], tuple[Turn, ...]]] = [(root, (), ())]
    while stack:
        node, earlier, last = stack.pop()
        before = earlier + last
        if isinstance(node.content, str):
            yield (*before, Turn(node.content, node.line))
            continue
        guess, line, branches = _read_node(node)
        below = []
        for reply, child in branches.items():
            if not game.rule.is_reply(reply, game.length):
                raise fault(child.key_line, f"the reply {quoted(reply)} is not {game.length} of 0, 1 and 2")
            if reply != full:
                below.append((child, before, (Turn(guess, line, reply, child.key_line),)))
            elif isinstance(child.content, str):
                if read_word(game, child.content) != read_word(game, guess):
                    cause = f"{quoted(guess)} is all green, so the secret is not {quoted(child.content)}"
                    raise fault(child.line, f"wrong colours: {cause}")
                yield (*before, Turn(guess, child.line))
            else:
                raise fault(child.line, f"the game is over at {full}, so that must lead to the word itself")
        stack += reversed(below)


def _read_node(node: Value) -> tuple[str, int, dict[str, Value]]:
    fields = node.content if isinstance(node.content, dict) else {}
    guess, branches = fields.get("guess"), fields.get("map")
    if not (guess and isinstance(guess.content, str) and branches and isinstance(branches.content, dict)):
        raise fault(node.line, 'a node must be a word, or an object with a "guess" and a "map"')
    if not branches.content:
        raise fault(branches.line, f'the "map" for {quoted(guess.content)} is empty')
    return guess.content, guess.line, branches.content
