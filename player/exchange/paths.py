"""The bot leaderboard's format: a line for each answer, with the guesses that lead to it."""

import re
from collections.abc import Iterator

from guesstree.player.exchange.strategy import Play, Turn
from guesstree.player.exchange.text import rows
from guesstree.player.rules.game import Game
from guesstree.player.rules.rule import WIN
from guesstree.player.tree.model import Tree
from guesstree.player.tree.walk import games

_FORMULA = re.compile(r"[=@]|[+-](?![0-9]+$)")


def write(tree: Tree) -> Iterator[str]:
    for moves in games(tree, order=lambda reply: "" if reply == WIN else reply):
        yield ",".join(_as_text(guess) for guess, _ in moves) + "\n"


def _as_text(word: str) -> str:
    """An apostrophe keeps a spreadsheet from running a word as a formula. `read` skips it, as any quote."""
    return f"'{word}" if _FORMULA.match(word) else word


def read(text: str, game: Game) -> Iterator[Play]:
    for line, words in rows(text, game):
        yield [Turn(word, line) for word in words]
