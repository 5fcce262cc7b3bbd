"""A game as text, in colour on a terminal. Colour only repeats what the text says."""

import os
import shutil
import sys
from collections.abc import Iterable, Sequence
from typing import Any

import typer

from guesstree.cli.terminal.output import (
    count_guesses,
    guess_noun,
    guesses_noun,
    note,
    one_line,
    percentage,
    plural,
    suggestible,
    table,
)
from guesstree.cli.terminal.widths import pad, width
from guesstree.companion import Advice, Companion, Hint, Hints
from guesstree.companion.clues import Clues
from guesstree.player import Game
from guesstree.player.lists.familiar import fit_to_show
from guesstree.player.rules.game import withheld
from guesstree.player.rules.replies import full_reply, show_reply, show_word
from guesstree.player.rules.rule import WIN, Move
from guesstree.player.rules.wordle import ABSENT, ELSEWHERE, IN_PLACE, squares

TILES = {
    IN_PLACE: {"fg": 231, "bg": 28},
    ELSEWHERE: {"fg": 16, "bg": 178},
    ABSENT: {"fg": 231, "bg": 240},
}
_FEW = 8  # So many candidates are named without being asked for.
_IF_LISTED = "if your word is on the list"
UNLISTED = "No answer on the list fits, so the candidates are now words of the guess list."


def paint(text: str, **style: Any) -> str:
    """Text that is safe for `draw`, styled if standard output shows styles."""
    wanted = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    if not (style and wanted):
        return one_line(text)
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()  # A console shows escape codes as text until they are turned on.
    return typer.style(one_line(text), **style)


def draw(lines: Iterable[str]) -> None:
    """Print lines that are made of `paint`ed text."""
    for line in lines:
        print(line, flush=True)


def tell(text: str, indent: str = "") -> None:
    """A note, broken between words on a terminal."""
    note("\n".join(wrap(text, indent)))


def wrap(text: str, indent: str = "") -> list[str]:
    """Lines that fit a terminal. A pipe gets one line."""
    text = paint(text.replace("\n", " "))
    if not sys.stdout.isatty():
        return [indent + text]
    import wcwidth

    # Lines break at spaces only, so that a path or a flag can be copied.
    return wcwidth.wrap(
        text,
        max(shutil.get_terminal_size().columns - 1, 20),
        initial_indent=indent,
        subsequent_indent=indent,
        line_break="ascii",
        break_on_hyphens=False,
    )


def board(companion: Companion) -> list[str]:
    """The moves so far, and what they say about the letters."""
    game, history = companion.game, companion.history
    guesses = (_tiles if game.rule.colours_letters else _words)(game, history)
    lines = [
        f"{paint(f'{row:3}', dim=True)} {guess} {paint(show_reply(reply))}"
        for row, (guess, (_, reply)) in enumerate(zip(guesses, history, strict=True), 1)
    ]
    if lines and companion.candidates and not companion.over and (clues := companion.clues()):
        lines += ["", *_clues(clues)]
    return lines


def _tiles(game: Game, history: Sequence[Move]) -> list[str]:
    """Each guess as coloured tiles, all as wide as the widest letter."""
    rows = [squares((game.spell(guess), reply)) for guess, reply in history]
    widest = max((width(letter) for row in rows for letter, _ in row), default=0)
    return [
        "".join(paint(f" {pad(letter, widest)} ", bold=True, **TILES[mark]) for letter, mark in row)
        for row in rows
    ]


def _words(game: Game, history: Sequence[Move]) -> list[str]:
    words = [show_word(game, guess) for guess, _ in history]
    widest = max(map(width, words), default=0)
    return [paint(f" {pad(word, widest)} ", bold=True) for word in words]


def names(game: Game, words: Sequence[str]) -> str:
    """Words in a row. Commas part them if spaces cannot, and semicolons if commas cannot either."""
    shown = [show_word(game, word) for word in words]
    if game.table is None and not any(" " in word for word in shown):
        return " ".join(shown)
    return ("; " if any("," in word for word in shown) else ", ").join(shown)


def _clues(clues: Clues) -> list[str]:
    elsewhere = [
        f"{letter} (not {', '.join(map(str, places))})" if places else letter
        for letter, places in clues.elsewhere.items()
    ]
    facts: tuple[tuple[str, str, dict[str, Any]], ...] = (
        ("known", " ".join(letter or "_" for letter in clues.known), {"fg": "green", "bold": True}),
        ("elsewhere", "  ".join(elsewhere), {"fg": "yellow"}),
        ("excluded", " ".join(clues.excluded), {}),
    )
    return [f"  {paint(f'{name:10}', dim=True)}{paint(text, **style)}" for name, text, style in facts if text]


def heading(
    companion: Companion, guess: str | None = None, advice: Advice | None = None, *, fixed: bool = False
) -> list[str]:
    """The turn, with its suggestion and what that promises, if there are any to show.

    A `fixed` guess is a word of the user's own opening, of which no proof is to be expected.
    """
    game, candidates = companion.game, companion.candidates
    suggestion = f": {paint(show_word(game, guess), bold=True, fg='cyan')}" if guess else ""
    count = plural(len(candidates), "candidate", "candidates")
    lines = [f"{guess_noun(game).title()} {len(companion.history) + 1}{suggestion}  ({count})"]
    if fixed:
        lines.append(f"  {_figures(game, advice)}; your opening" if advice else "  your opening")
    elif advice:
        lines.append(f"  {outlook(companion, advice)}")
    if guess and len(candidates) <= _FEW and candidates != (guess,):
        lines += wrap(f"could be {names(game, fit_to_show(game, candidates))}", "  ")
    return lines


def caveat(companion: Companion, advice: Advice) -> str | None:
    """What the guarantee leaves out: the secret may be a word that is no listed answer."""
    others, (word, *more) = companion.also_fit, companion.candidates
    fit = plural(others, "other legal word also fits", "other legal words also fit")
    if not more:
        return f"It is {show_word(companion.game, word)}, {_IF_LISTED}{f'; {fit}' if others else ''}."
    return f"The guarantee of {advice.guaranteed} holds for the listed answers; {fit}." if others else None


def outlook(companion: Companion, advice: Advice) -> str:
    claim = "the best chance" if companion.guesses_left and not advice.within_cap else "optimal"
    proof = f"proven {claim}" if advice.proven else "not proven"
    where = "" if advice.on_tree or companion.tree is None else "off the tree, "
    return f"{_figures(companion.game, advice)}; {where}{proof}"


def _figures(game: Game, advice: Advice) -> str:
    return f"from here {advice.expected:.2f} {guesses_noun(game)} expected, {advice.guaranteed} at most"


def cap_warning(companion: Companion, advice: Advice) -> str | None:
    if advice.within_cap:
        return None
    game = companion.game
    cap = f"The cap of {game.max_guesses}"
    if not companion.guesses_left:
        return f"{cap} is used up, but the game can go on."
    cut_short = not (advice.cap_ruled_out or advice.proven or companion.guesses_left == 1)
    cannot = "can no longer" if companion.history else "cannot"
    lost = f"{cap} {cannot} be promised{' after so short a search' * cut_short}"
    words = f" with {suggestible(game)}" if withheld(game) else ""
    proof = f" It is proven impossible to keep it for every candidate{words}." * advice.cap_ruled_out
    return f"{lost}; this line of play has a {percentage(advice.chance)} chance to keep it.{proof}"


def hint_table(hints: Hints, game: Game) -> str:
    def cells(hint: Hint) -> tuple[str, str, str]:
        word = show_word(game, hint.word)
        return f"{word}{' *' * hint.is_candidate}", f"{hint.expected:8.2f}", f"{hint.largest:7}"

    rows: list[Sequence[str]] = [
        ("by expected", "expected", "largest", "|", "by largest", "expected", "largest")
    ]
    rows += [(*cells(a), "|", *cells(b)) for a, b in zip(hints.by_expected, hints.by_largest, strict=True)]
    after = "the question" if game.table else "the guess; * could be the answer"
    return f"{table(rows)}\nThe figures are candidates left after {after}."


def outcome(game: Game, guesses: int, words: Sequence[str]) -> str:
    shown = [show_word(game, word) for word in fit_to_show(game, words)]
    shown += ["another"] * (len(shown) < len(words))
    return f"{game.finish.done} in {count_guesses(game, guesses)}: {' or '.join(shown)}"


def ending(companion: Companion, last_typed: str) -> str:
    """The outcome of a game whose replies the user gave, the last of them as `last_typed`.

    Unless that reply alone shows the secret, the ending rests on the list having the user's word.
    """
    game, last = companion.game, [reply for _, reply in companion.history[-1:]]
    line = outcome(game, len(companion.history), companion.candidates)
    if game.table is not None:
        return f"{line}, if yours is in the table"
    if not game.rule.by_features:
        return line if game.finish.plays_secret else f"{line}, {_IF_LISTED}"
    shown = last == [WIN] or (game.rule.sees_order and last == [full_reply(game)])
    return line if shown or last_typed.strip().lower() == WIN else f"{line}, {_IF_LISTED}"
