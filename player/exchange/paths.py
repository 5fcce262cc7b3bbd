"""The bot leaderboard's format: a line for each answer, with the guesses that lead to it."""

from collections.abc import Iterator

from guesstree.player.exchange.games import games
from guesstree.player.exchange.strategy import Play, Turn
from guesstree.player.exchange.text import rows
from guesstree.player.rules.game import Game
from guesstree.player.rules.rule import WIN
from guesstree.player.tree.model import Tree


def write(tree: Tree) -> Iterator[str]:
    for moves in games(tree, order=lambda reply: "" if reply == WIN else reply):
        yield ",".join(guess for guess, _ in moves) + "\n"


def read(text: str, game: Game) -> Iterator[Play]:
    for line, words in rows(text, game):
        yield [Turn(word, line) for word in words]
