"""The result that Wordle gives to share: a title such as "Wordle 1,650 3/6*", and a row of squares a guess.

Sutom and Nerdle give the like. A share holds no words, so its rows mean nothing until the user has said
what was played.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from guesstree.cli.terminal.output import plural
from guesstree.cli.terminal.prompt import Lines
from guesstree.cli.terminal.views import tell
from guesstree.companion import Companion
from guesstree.player import Game, InputError
from guesstree.player.rules.replies import full_reply, read_listed, read_reply
from guesstree.player.rules.rule import WIN, Move
from guesstree.player.rules.wordle import IN_PLACE

WORDLE_LENGTH, _MOST_ROWS = 5, 6
# The puzzle's number is grouped as the sharer's country does, and a round one gets an emoji.
# Sutom writes a lost game as -/6, and may add the time that the game took.
# Scoredle has no number. People also cut the score, and such a title must end its line or meet the rows.
_SQUARE = re.compile(r"[⬛⬜🟨🟦🟩🟧🟪🟥🟡]|:\w{1,16}_(?:square|circle):")
_SCORED = r"\W{1,3}(?:\d[\d\W]{0,12}?)??(?P<score>[1-6x-])/6"
_UNSCORED = rf"\s#?(?:\d\W?)?\d{{1,3}}(?= ?\\?\*?\s*(?:$|{_SQUARE.pattern}))"
TITLE = re.compile(
    r"(?P<bold>\*{0,3})#?(?P<game>wordle|scoredle|sutom|(?:(?:micro|mini|midi|maxi) )?nerdle(?:game)?)"
    rf"(?:{_SCORED}|{_UNSCORED})(?P<stars> ?(?:\\?\*){{1,4}})?(?: \d[\dh]*(?::\d\d){{1,2}})?",
    re.IGNORECASE | re.MULTILINE,
)
_RIGHT = re.compile(r"[🟩🟧🟥]|green|orange|red")
_UNSEEN = re.compile("[\ufe0e\ufe0f\u200b\ufeff]")
_LINK = re.compile(r"(?:https?://|www\.|#)\S+|\S+\.(?:com|fr)\b\S*", re.IGNORECASE)
_SPOILER = re.compile(r"\\?>!|!<")
# How many words were left after a row, as in 14,855, (90) or 90 left.
_COUNT = re.compile(r"(?<![^\W\d])[(\[]?\b\d[\d,.']*\b(?: left\b| remaining\b)?[)\]]?")


class Share(NamedTuple):
    rows: list[str]
    """The replies, in digits."""
    hard: bool

    @property
    def won(self) -> bool:
        return set(self.rows[-1]) == {IN_PLACE}


def holds_share(text: str, length: int) -> bool:
    """Whether a text has a share's title, or a row of so many squares."""
    return bool(TITLE.search(text) or _rows(text, length))


def starts_share(line: str, lines: Lines, game: Game) -> bool:
    """Whether a line is a share's title, or the first of several rows that were pasted without one."""
    if not game.rule.by_features:
        return False
    rows = _rows(line, game.length) if game.rule.colours_letters else []
    if TITLE.search(line) or len(rows) > 1:
        return True
    return bool(rows and not words_around(line, game) and _rows(lines.peek(), game.length))


def take_share(line: str, lines: Lines, game: Game) -> tuple[Share, list[str]]:
    """Read to the end of the share that `line` starts. Also gives any words that stood among its lines."""
    text, title, length = line, TITLE.search(line), _row_length(line, game)
    while not _is_whole(_rows(text, length)) and (title or _rows(lines.peek(), length)):
        more = lines.ask("")
        if more is None or (not more and _SQUARE.search(text) and lines.idle()):
            break
        if words_around(more, game) and not _SQUARE.search(more):
            lines.put_back(more)
            break
        text += f"\n{more}"
    while _SQUARE.search(lines.peek()):  # A row too many must not be left over, to be taken for a reply.
        text += f"\n{lines.ask('')}"
    return read_share(text, game), words_around(text, game)


def _is_whole(rows: list[list[str]]) -> bool:
    return len(rows) >= _MOST_ROWS or any(all(map(_RIGHT.search, row)) for row in rows)


def read_share(text: str, game: Game) -> Share:
    """The share in a text. Raises InputError if its rows are not those that its title promises."""
    title, length = TITLE.search(text), _row_length(text, game)
    if not game.rule.colours_letters or length != game.length:
        name = title["game"].title() if title else "Wordle"
        raise InputError(f"that is a shared result of {name}, and this is another game")
    squares = _SQUARE.findall(text)
    if not squares or len(squares) % length:
        raise InputError(f"a share of this game needs its rows, of {length} squares each; paste all of it")
    try:
        marks = game.rule.written("".join(squares), len(squares))  # Only all rows say what blue means.
    except InputError as error:
        raise InputError(f"the share mixes the colours of two games: {error}") from None
    rows = [marks[start : start + length] for start in range(0, len(marks), length)]
    # In a chat, **Wordle 1,650 3/6** is bold. Only a star that closes none before the title marks hard mode.
    stars = (title["stars"] or "").count("*") if title else 0
    share = Share(rows, hard=bool(title and stars not in (0, len(title["bold"]))))
    if title and title["score"]:
        won = title["score"].isdigit()
        if (len(rows), share.won) != (int(title["score"]) if won else _MOST_ROWS, won):
            found = f"{plural(len(rows), 'row', 'rows')}, ending {'in' if share.won else 'without'} a win"
            raise InputError(f"the share says {title['score']}/6, but has {found}; paste all of it")
    return share


def words_around(text: str, game: Game) -> list[str]:
    """What is left of a text without a share's title, squares, links, spoiler marks and counts."""
    for part in (TITLE, _SQUARE, _LINK, _UNSEEN, _SPOILER):
        text = part.sub(" ", text)
    if not re.search(r"\d", "".join(game.guesses)):  # In Nerdle, the numbers belong to the guesses.
        text = _COUNT.sub(" ", text)
    return re.findall(r"[^\s,|]+", text)


def _row_length(text: str, game: Game) -> int:
    """Wordle's rows have five squares. The other games come in several lengths."""
    title = TITLE.search(text)
    return WORDLE_LENGTH if title and title["game"].lower() in ("wordle", "scoredle") else game.length


def _rows(text: str, length: int) -> list[list[str]]:
    squares = _SQUARE.findall(text)
    return [squares[end - length : end] for end in range(length, len(squares) + 1, length)]


def moves_of(share: Share, words: Sequence[str], companion: Companion) -> list[Move]:
    """The share's rows with their words. After a lost game, one more word may give the secret.

    Raises InputError unless they make a game by the companion's rules. The companion does not change.
    """
    game, count = companion.game, len(share.rows)
    if not count <= len(words) <= count + (not share.won):
        given = f"{plural(len(words), 'word was', 'words were')} given"
        raise InputError(f"the share has {plural(count, 'row', 'rows')} and each needs its word, but {given}")
    words = [read_listed(game, word) for word in words]
    moves = [(word, read_reply(game, row)) for word, row in zip(words, share.rows, strict=False)]
    if share.won or len(words) > count:
        for row, (word, reply) in enumerate(moves, 1):
            if (true := game.reply(word, words[-1])) != reply:
                gets = full_reply(game) if true == WIN else true
                raise InputError(
                    f"row {row} of the share is {share.rows[row - 1]}, "
                    f"but {word} gets {gets} when the secret is {words[-1]}"
                )
    trial = companion.fork(0)
    for move in moves:
        trial.play(*move)
    if conflict := trial.conflict():
        raise InputError(f"these words do not go with the share: {conflict.message}")
    return moves


def ask_moves(share: Share, words: Sequence[str], companion: Companion, lines: Lines) -> list[Move] | None:
    """Ask for the words that are missing until they fit the rows. None if the user gives up."""
    tell("That is a shared result, which holds no words. Type the word of each row, or cancel.")
    played: list[str] = []
    while True:
        try:
            played += [read_listed(companion.game, word) for word in words]
        except InputError as error:
            tell(str(error))
        if len(played) >= len(share.rows):
            try:
                return moves_of(share, played, companion)
            except InputError as error:
                tell(f"{error}. Type the words again, or cancel.")
                played = []
        line = lines.ask(f"Word of row {len(played) + 1} ({share.rows[len(played)]}): ")
        if line is None or line.lower() in ("cancel", "quit", "exit"):
            if line and line.lower() != "cancel":
                lines.put_back(line)
            return None
        words = words_around(line, companion.game)
        if line.lower() == "undo":
            played, words = played[:-1], []
