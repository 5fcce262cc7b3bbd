"""A Wordle bot for a chat: it keeps a game for each user, and answers each message with one line.

Run it to chat on the terminal. A message is a guess and its reply, as in "crane bbggb", or "undo", or "new".
"""

import sys

from guesstree.companion import Companion
from guesstree.player import GuesstreeError, load_tree


class Bot:
    def __init__(self, tree: str = "wordle-nyt") -> None:
        self._start = Companion(load_tree(tree))
        self._games: dict[str, Companion] = {}

    def answer(self, user: str, message: str) -> str:
        game = self._games.setdefault(user, self._start.fork())
        try:
            match message.lower().split():
                case ["new"]:
                    game.reset()
                case ["undo"]:
                    game.undo()
                case [guess, reply]:
                    game.play(guess, reply)
                case _:
                    return 'Send a guess and its reply, as in "crane bbggb", or "undo", or "new".'
            advice = game.advice()
        except GuesstreeError as error:
            return f"Sorry: {error}."
        if advice is None:
            return f"Solved in {len(game.history)}!"
        return f"Try {advice.guess}. Words left: {len(game.candidates)}."


if __name__ == "__main__":
    bot = Bot()
    for line in sys.stdin:
        print(bot.answer("terminal", line), flush=True)
