"""When no word fits the replies: which of them disagree, and which was probably mistyped."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from guesstree.player.rules.game import Game
from guesstree.player.rules.replies import full_reply, write_moves
from guesstree.player.rules.rule import WIN, Move

_COLOURS = ("grey", "yellow", "green")
_WORDS_NAMED = 4


@dataclass(frozen=True)
class Fix:
    """Another reply for one row, with which some words fit. Rows and squares count from 1."""

    row: int
    reply: str
    squares: tuple[int, ...]
    """The Wordle squares that change."""
    words: tuple[str, ...]
    """The answers that then fit, or failing those the guesses."""


@dataclass(frozen=True)
class Conflict:
    rows: tuple[int, ...]
    """Rows that no word fits together, though one does if any of them is left out."""
    fix: Fix | None
    """None if more than one row is wrong."""
    message: str


def find_conflict(game: Game, history: Sequence[Move]) -> Conflict | None:
    """The conflict, or None if a word of the guess list fits every reply."""
    misses: set[frozenset[int]] = set()
    near: dict[tuple[int, str], list[str]] = defaultdict(list)
    for word in game.guesses:
        heard = {row: game.reply(guess, word) for row, (guess, _) in enumerate(history, 1)}
        missed = frozenset(row for row, reply in heard.items() if reply != history[row - 1][1])
        if not missed:
            return None
        misses.add(missed)
        # A win before the last row would have ended the game.
        if len(missed) == 1 and (heard[row := min(missed)] != WIN or row == len(history)):
            near[row, heard[row]].append(word)
    rows = set(range(1, len(history) + 1))
    for row in sorted(rows):
        if all(missed & (rows - {row}) for missed in misses):
            rows.remove(row)
    fix = _likeliest_fix(game, history, near)
    return Conflict(tuple(sorted(rows)), fix, _describe(history, sorted(rows), fix))


def _likeliest_fix(game: Game, history: Sequence[Move], near: dict[tuple[int, str], list[str]]) -> Fix | None:
    """The smallest slip, and of equal slips the one that most answers would explain."""
    answers, ranked = set(game.answers), []
    for (row, reply), words in near.items():
        typed, meant = (full_reply(game) if each == WIN else each for each in (history[row - 1][1], reply))
        slip = game.rule.slip(typed, meant)
        listed = [word for word in words if word in answers]
        fix = Fix(row, reply, slip.squares, tuple(listed or words))
        ranked.append(((slip.size, -len(listed), -len(words), -row, reply), fix))
    return min(ranked)[1] if ranked else None


def _describe(history: Sequence[Move], rows: list[int], fix: Fix | None) -> str:
    *others, last = map(str, rows)
    where = f"rows {', '.join(others)} and {last} conflict" if others else f"row {last}"
    lead = f"no answer fits {write_moves(history[row - 1] for row in rows)} ({where}), nor does any guess"
    if fix is None:
        return f"{lead}; no change to a single reply mends that"
    guess, typed = history[fix.row - 1]
    if fix.reply == WIN:
        return f"{lead}; if {guess} was right, then for the secret write {WIN}"
    slip = f"row {fix.row} is {guess}:{fix.reply}, not {typed}"
    if len(fix.squares) == 1:
        place = fix.squares[0] - 1
        colour = _COLOURS[int(fix.reply[place])]
        slip = f"square {place + 1} ({guess[place]}) of row {fix.row} is {colour}, as in {guess}:{fix.reply}"
    more = f" and {len(fix.words) - _WORDS_NAMED} more" if len(fix.words) > _WORDS_NAMED else ""
    return f"{lead}; most likely {slip}, which leaves {', '.join(fix.words[:_WORDS_NAMED])}{more}"
