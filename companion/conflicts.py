"""When no word fits the replies: which of them disagree, and which was probably mistyped."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from guesstree.companion.words import possible_secrets, reply_if_any
from guesstree.player.lists.familiar import fit_to_show
from guesstree.player.rules import typed
from guesstree.player.rules.game import Game
from guesstree.player.rules.replies import full_reply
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
    """The answers that then fit, or failing those the guesses. Slurs are left out if others fit."""


@dataclass(frozen=True)
class Conflict:
    rows: tuple[int, ...]
    """Rows that no word fits together, though one does if any of them is left out."""
    fix: Fix | None
    """None if more than one row is wrong."""
    message: str


def find_conflict(game: Game, history: Sequence[Move]) -> Conflict | None:
    """The conflict, or None if a word of the guess list, or a row of the table, fits every reply."""
    misses: set[frozenset[int]] = set()
    near: dict[tuple[int, str], list[str]] = defaultdict(list)
    for word in possible_secrets(game):
        heard = {row: reply_if_any(game, guess, word) for row, (guess, _) in enumerate(history, 1)}
        missed = frozenset(row for row, reply in heard.items() if reply != history[row - 1][1])
        if not missed:
            return None
        misses.add(missed)
        # A win before the last row would have ended the game.
        row, reply = min(missed), heard[min(missed)]
        if len(missed) == 1 and reply is not None and (not game.is_win(reply) or row == len(history)):
            near[row, reply].append(word)
    rows = set(range(1, len(history) + 1))
    for row in sorted(rows):
        if all(missed & (rows - {row}) for missed in misses):
            rows.remove(row)
    fix = _likeliest_fix(game, history, near)
    return Conflict(tuple(sorted(rows)), fix, _describe(game, history, sorted(rows), fix))


def _likeliest_fix(game: Game, history: Sequence[Move], near: dict[tuple[int, str], list[str]]) -> Fix | None:
    """The smallest slip, and of equal slips the one that most answers would explain."""
    answers, ranked = set(game.answers), []
    for (row, reply), words in near.items():
        given, meant = (full_reply(game) if each == WIN else each for each in (history[row - 1][1], reply))
        slip = game.rule.slip(given, meant)
        listed = [word for word in words if word in answers]
        fix = Fix(row, reply, slip.squares, tuple(listed or words))
        ranked.append(((slip.size, -len(listed), -len(words), -row, reply), fix))
    if not ranked:
        return None
    fix = min(ranked)[1]
    return replace(fix, words=fit_to_show(game, fix.words))


def _describe(game: Game, history: Sequence[Move], rows: list[int], fix: Fix | None) -> str:
    *others, last = map(str, rows)
    where = f"rows {', '.join(others)} and {last} conflict" if others else f"row {last}"
    moves = [_written(game, *history[row - 1]) for row in rows]
    lead = f"no answer fits {' '.join(moves)} ({where}), nor does any guess"
    if game.table is not None:
        lead = f"nothing in the table fits {' and '.join(moves)} ({where})"
    if fix is None:
        return f"{lead}; no change to a single reply mends that"
    guess, given = history[fix.row - 1]
    if game.is_win(fix.reply):
        return f"{lead}; if {typed.show(guess)} was right, then for the secret write {WIN}"
    slip = f"row {fix.row} is {_written(game, guess, fix.reply)}, not {typed.show(given)}"
    if len(fix.squares) == 1:
        place = fix.squares[0] - 1
        letter, colour = game.spell(guess)[place], _COLOURS[int(fix.reply[place])]
        slip = f"square {place + 1} ({letter}) of row {fix.row} is {colour}, as in {guess}:{fix.reply}"
    more = f" and {len(fix.words) - _WORDS_NAMED} more" if len(fix.words) > _WORDS_NAMED else ""
    named = ", ".join(map(typed.show, fix.words[:_WORDS_NAMED]))
    return f"{lead}; most likely {slip}, which leaves {named}{more}"


def _written(game: Game, guess: str, reply: str) -> str:
    guess, reply = typed.show(guess), typed.show(reply)
    return f"{guess}:{reply}" if game.table is None else f'"{guess} {reply}"'
