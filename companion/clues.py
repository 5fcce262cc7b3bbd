"""What the replies so far say about the secret's letters, and about which guesses are legal."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from guesstree.player.rules.feedback import ABSENT, IN_PLACE, Move
from guesstree.player.rules.game import WIN, Game


@dataclass(frozen=True)
class Clues:
    """What Wordle's squares have shown. Positions count from 1."""

    known: tuple[str | None, ...]
    """The letter at each position, where it has been green."""
    elsewhere: dict[str, tuple[int, ...]]
    """Each letter with a copy still to be placed, and the open positions where it is not."""
    excluded: tuple[str, ...]


def squares(move: Move) -> list[tuple[str, str]]:
    """Each letter of a Wordle guess with its mark."""
    guess, reply = move
    return list(zip(guess, IN_PLACE * len(guess) if reply == WIN else reply, strict=True))


def _shown(move: Move) -> Counter[str]:
    return Counter(letter for letter, mark in squares(move) if mark != ABSENT)


def read_clues(game: Game, history: Sequence[Move]) -> Clues | None:
    """The clues, or None unless the game has `wordle` feedback."""
    if game.feedback != "wordle":
        return None
    known: list[str | None] = [None] * game.length
    present, missed = Counter[str](), dict[str, set[int]]()
    for move in history:
        present |= _shown(move)
        for place, (letter, mark) in enumerate(squares(move)):
            if mark == IN_PLACE:
                known[place] = letter
            else:
                missed.setdefault(letter, set()).add(place)
    elsewhere = {
        letter: tuple(place + 1 for place in sorted(missed.get(letter, ())) if known[place] is None)
        for letter in sorted(present)
        if present[letter] > known.count(letter)
    }
    return Clues(tuple(known), elsewhere, tuple(sorted(missed.keys() - present.keys())))


def legal_guesses(game: Game, history: Sequence[Move]) -> tuple[str, ...]:
    """The guesses that `Game.allows`, a clue at a time, which is many times quicker than a word at a time."""
    words: Sequence[str] = game.guesses
    for move in history:
        if game.mode == "strict":
            words = [word for word in words if game.reply(move[0], word) == move[1]]
        elif game.mode == "hard":
            for letter, copies in _shown(move).items():
                words = [word for word in words if word.count(letter) >= copies]
            for place, (letter, mark) in enumerate(squares(move)):
                if mark == IN_PLACE:
                    words = [word for word in words if word[place] == letter]
    return tuple(words)


def why_illegal(game: Game, word: str, history: Sequence[Move]) -> str | None:
    """The first rule of the mode that `word` breaks."""
    for move in history:
        guess, reply = move
        if game.mode == "strict" and (heard := game.reply(guess, word)) != reply:
            return f"as the secret it would give {guess} the reply {heard}, not {reply}"
        if game.mode == "hard":
            for place, (letter, mark) in enumerate(squares(move)):
                if mark == IN_PLACE and word[place] != letter:
                    return f"letter {place + 1} must be {letter}"
            for letter, copies in _shown(move).items():
                if word.count(letter) < copies:
                    return f"it must contain {letter}" + (f" {copies} times" if copies > 1 else "")
    return None
