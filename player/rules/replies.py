"""Guesses, replies and moves as people type or paste them."""

import unicodedata
from collections.abc import Iterable

from guesstree.player.errors import InputError
from guesstree.player.rules.folding import fold
from guesstree.player.rules.game import Game, contains
from guesstree.player.rules.rule import WIN, Move

_PRESENTATION = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\ufeff"))  # Pasted emoji bring these, unseen.


def read_word(game: Game, text: str) -> str:
    """A typed word as this game's lists hold it. Every word that a player types comes through here."""
    if not isinstance(text, str):
        raise InputError(f"a word must be a string, not {text!r:.40}")
    return fold(text.strip(), game.language, game.fold_accents)


def read_listed(game: Game, text: str) -> str:
    """A typed word of the guess list."""
    word = read_word(game, text)
    if len(word) != game.length:
        raise InputError(f"{word[:40]!r} has length {len(word)}, but this game's words have {game.length}")
    if not contains(game.guesses, word):
        raise InputError(f"{word!r} is not in this game's list of guesses")
    return word


def reply_form(game: Game) -> str:
    """How a reply is written in this game, for prompts and messages."""
    form = game.rule.form.format(length=game.length)
    return f"{form}; or {WIN}" if game.finish == "guess" else form


def full_reply(game: Game) -> str:
    """What the rule replies to the secret itself."""
    return game.rule.reply(game.answers[0], game.answers[0])


def read_reply(game: Game, text: str) -> str:
    """A typed reply as `Game.reply` gives it."""
    rule = game.rule
    reply = unicodedata.normalize("NFKC", text).translate(_PRESENTATION).strip().lower()
    if reply == WIN:
        # Under `identify` only the reply is heard, and the full one is what the secret gets.
        return WIN if game.finish == "guess" else full_reply(game)
    reply = rule.written(reply)
    if not rule.is_reply(reply, game.length):
        cause = f": {why}" if (why := rule.why_malformed(reply)) else ""
        raise InputError(f"{text[:60]!r} is not a reply{cause}; write {reply_form(game)}")
    return WIN if game.finish == "guess" and rule.sees_order and reply == full_reply(game) else reply


def check_possible(game: Game, guess: str, reply: str) -> None:
    """Refuse a reply that no string of letters, on the lists or off them, gives to this guess."""
    if reply != WIN and (cause := game.rule.why_impossible(guess, reply)):
        raise InputError(f"{guess} cannot get the reply {reply}: {cause}")


def read_move(text: str) -> Move:
    """Split GUESS:REPLY. Both stay as typed."""
    guess, colon, reply = text.partition(":")
    if not (guess and colon and reply):
        raise InputError(f"{text[:60]!r} is not a move; write GUESS:REPLY, as in salet:01002")
    return guess, reply


def write_moves(moves: Iterable[Move]) -> str:
    """Moves as `guesstree next` takes them."""
    return " ".join(f"{guess}:{reply}" for guess, reply in moves)
