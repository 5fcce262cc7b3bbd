"""Guesses, replies and moves as people type or paste them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from guesstree.player.errors import InputError
from guesstree.player.rules.feedback import ABSENT, ELSEWHERE, IN_PLACE, RULES, Move
from guesstree.player.rules.folding import fold
from guesstree.player.rules.game import WIN, Game

_PRESENTATION = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\ufeff"))  # Pasted emoji bring these, unseen.
# High-contrast themes show orange for green, and blue for yellow.
_MARKS = {
    **dict.fromkeys([*"bx.-_⬛⬜", "black", "white"], ABSENT),
    **dict.fromkeys([*"y🟨🟦", "yellow", "blue"], ELSEWHERE),
    **dict.fromkeys([*"g🟩🟧", "green", "orange"], IN_PLACE),
}
_SQUARE = r":?(?:large_)?(black|white|yellow|blue|green|orange)_(?:large_)?square:?|([^\s,])"
_PEG_FORMS = (
    r"(?P<right>\d+)[\s,]+(?P<wrong>\d+)",
    r"(?P<right>\d+) ?b[\s,]*(?P<wrong>\d+) ?[wc]",  # black and white, or bulls and cows
    r"(?P<wrong>\d+) ?[wc][\s,]*(?P<right>\d+) ?b",
    r"(?P<right>\d+) ?a[\s,]*(?P<wrong>\d+) ?b",
)


def read_word(game: Game, text: str) -> str:
    """A typed word as this game's lists hold it. Every word that a player types comes through here."""
    return fold(text.strip(), game.language, game.fold_accents)


def reply_form(game: Game) -> str:
    """How a reply is written in this game, for prompts and messages."""
    form = RULES[game.feedback].form.format(length=game.length)
    return f"{form}; or {WIN}" if game.finish == "guess" else form


def full_reply(game: Game) -> str:
    """What the rule replies to the secret itself."""
    return RULES[game.feedback].reply(game.answers[0], game.answers[0])


def read_reply(game: Game, text: str) -> str:
    """A typed reply as `Game.reply` gives it."""
    rule = RULES[game.feedback]
    reply = unicodedata.normalize("NFKC", text).translate(_PRESENTATION).strip().lower()
    if reply == WIN:
        # Under `identify` only the reply is heard, and the full one is what the secret gets.
        return WIN if game.finish == "guess" else full_reply(game)
    if game.feedback == "wordle":
        reply = "".join(_MARKS.get(name or mark, mark) for name, mark in re.findall(_SQUARE, reply))
    elif game.feedback == "pegs":
        found = next(filter(None, (re.fullmatch(form, reply) for form in _PEG_FORMS)), None)
        reply = f"{found['right']},{found['wrong']}" if found else reply
    if not rule.is_reply(reply, game.length):
        miscounted = game.feedback == "wordle" and reply and rule.is_reply(reply, len(reply))
        cause = f": its length is {len(reply)}" if miscounted else ""
        raise InputError(f"{text[:60]!r} is not a reply{cause}; write {reply_form(game)}")
    return WIN if game.finish == "guess" and rule.sees_order and reply == full_reply(game) else reply


def check_possible(game: Game, guess: str, reply: str) -> None:
    """Refuse a reply that no string of letters, on the lists or off them, gives to this guess."""
    why_not = {"wordle": _why_not_squares, "pegs": _why_not_pegs}.get(game.feedback)
    if why_not and reply != WIN and (cause := why_not(guess, reply)):
        raise InputError(f"{guess} cannot get the reply {reply}: {cause}")


def _why_not_squares(guess: str, reply: str) -> str | None:
    open_squares = [(letter, mark) for letter, mark in zip(guess, reply, strict=True) if mark != IN_PLACE]
    for letter in dict(open_squares):
        marks = "".join(mark for other, mark in open_squares if other == letter)
        if ABSENT + ELSEWHERE in marks:
            return f"a yellow {letter} never comes after a grey one"
        if marks.count(ELSEWHERE) > len(open_squares) - len(marks):
            return f"there is no other place for the yellow {letter}"
    return None


def _why_not_pegs(guess: str, reply: str) -> str | None:
    right, wrong = map(int, reply.split(","))
    # Most pegs can move when those in place are of the commonest colours.
    loose = Counter(guess)
    for _ in range(right):
        loose[max(loose, key=loose.__getitem__)] -= 1
    most = min(loose.total(), 2 * (loose.total() - max(loose.values())))
    return f"with {right} in place, at most {most} can be in the wrong place" if wrong > most else None


def read_move(text: str) -> Move:
    """Split GUESS:REPLY. Both stay as typed."""
    guess, colon, reply = text.partition(":")
    if not (guess and colon and reply):
        raise InputError(f"{text[:60]!r} is not a move; write GUESS:REPLY, as in salet:01002")
    return guess, reply


def write_moves(moves: Iterable[Move]) -> str:
    """Moves as `guesstree next` takes them."""
    return " ".join(f"{guess}:{reply}" for guess, reply in moves)
