"""Alex Selby's format: a line for each answer, of guesses and numbered colours, as in `crane BBYBG1`.

What a line shares with the one above is left blank. The numbers, not the columns, say how much.
"""

import re
from collections.abc import Iterator
from functools import cache

from guesstree.player.exchange.strategy import Play, Turn
from guesstree.player.exchange.text import fault, quoted, rows
from guesstree.player.rules.game import Game
from guesstree.player.rules.rule import WIN
from guesstree.player.rules.wordle import ABSENT, ELSEWHERE, IN_PLACE
from guesstree.player.tree.model import Tree
from guesstree.player.tree.walk import games

_TO_COLOURS = str.maketrans(ABSENT + ELSEWHERE + IN_PLACE, "BYG")
_FROM_COLOURS = str.maketrans("BYGbyg", (ABSENT + ELSEWHERE + IN_PLACE) * 2)
_COLOURS = re.compile(r"([BYGbyg]+)([1-9][0-9]{0,8})")


def write(tree: Tree) -> Iterator[str]:
    @cache
    def colours(reply: str) -> str:
        return "G" * tree.game.length if reply == WIN else reply.translate(_TO_COLOURS)

    above: list[str] = []
    for moves in games(tree, order=colours):
        fields = [
            part for n, (guess, reply) in enumerate(moves, 1) for part in (guess, f"{colours(reply)}{n}")
        ]
        shared = next((i for i, (a, b) in enumerate(zip(above, fields, strict=False)) if a != b), 0)
        yield " " * (sum(map(len, fields[:shared])) + shared) + " ".join(fields[shared:]) + "\n"
        above = fields


def recognises(text: str, game: Game) -> bool:
    _, fields = next(rows(text, game, 2), (0, []))
    return any(len(field) > game.length and _COLOURS.fullmatch(field) for field in fields)


def read(text: str, game: Game) -> Iterator[Play]:
    play: list[Turn] = []
    for line, fields in rows(text, game, 2):
        # A line starts with colours for a guess from above, unless it spells that guess again.
        continues = len(fields[0]) > game.length and _COLOURS.fullmatch(fields[0])
        if len(fields) % 2 != bool(continues):
            raise fault(line, f"each guess needs its colours and number after it, as in {'B' * game.length}1")
        _, first = _read_colours(fields[0 if continues else 1], line, game)
        if first > max(len(play), not continues):
            raise fault(line, f"it starts at guess {first}, but no line above leads there")
        if continues:
            fields.insert(0, play[first - 1].word)
        start = play[first - 1].line if continues else line
        play = play[: first - 1]
        for word, colours in zip(fields[::2], fields[1::2], strict=True):
            reply, number = _read_colours(colours, line, game)
            if number != len(play) + 1:
                raise fault(line, f"{colours} is numbered {number}, but it is reply {len(play) + 1}")
            play.append(Turn(word, start if number == first else line, reply, line))
        if play[-1].reply != WIN:
            raise fault(line, f"the game ends with {fields[-1]}, which is not all green")
        yield [*play[:-1], play[-1]._replace(line=line)]


def _read_colours(field: str, line: int, game: Game) -> tuple[str, int]:
    found = _COLOURS.fullmatch(field)
    if not found or len(found[1]) != game.length:
        raise fault(line, f"{quoted(field)} is not {game.length} of B, Y and G followed by a guess's number")
    reply = found[1].translate(_FROM_COLOURS)
    return WIN if reply == IN_PLACE * game.length else reply, int(found[2])
