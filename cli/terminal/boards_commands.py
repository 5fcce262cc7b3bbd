"""What `play`, `today`, `next` and `solve` do with --boards."""

import re
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict, replace
from typing import NamedTuple

from guesstree.cli.options.lists import check_no_pipe
from guesstree.cli.options.source import Source, open_source
from guesstree.cli.terminal import boards_views
from guesstree.cli.terminal.boards_dialogue import BoardsDialogue
from guesstree.cli.terminal.moves import is_guess, read_argument
from guesstree.cli.terminal.output import note, say, say_json
from guesstree.cli.terminal.views import names, tell
from guesstree.companion import Boards, BoardsAdvice, BoardsHost, BoardsSolver
from guesstree.companion.boards.moves import Replies
from guesstree.companion.companion import TIME_LIMIT, check_time_limit
from guesstree.player import InputError
from guesstree.player.lists.game_loader import GameOptions
from guesstree.player.rules.game import contains
from guesstree.player.rules.replies import show_reply, show_word
from guesstree.player.tree.opening import read_opening


class Asked(NamedTuple):
    """The game that a command was given."""

    source: str
    boards: int
    rules: GameOptions
    rule_flags: Sequence[str] = ()

    def open(self) -> tuple[Source, Boards]:
        """The cap is for all the boards, so it has no say in which tree is taken, and a tree may have one."""
        flags = [flag for flag in self.rule_flags if flag != "--max-guesses"]
        source = open_source(self.source, replace(self.rules, max_guesses=None), flags)
        boards = Boards(
            source.tree or source.game,
            self.boards,
            max_guesses=self.rules.max_guesses,
            solver=BoardsSolver(on_note=note),
            **source.narrowing._asdict(),
        )
        return source, boards


def play_boards(
    asked: Asked,
    first: str | Sequence[str] | None,
    time_limit: float,
    *,
    host: bool = False,
    seed: str | None = None,
    adversary: bool = False,
) -> None:
    if adversary:
        raise InputError("an --adversary hosts one board, so it cannot go with --boards")
    check_time_limit(time_limit)
    check_no_pipe(asked.rules, asked.source)
    source, boards = asked.open()
    opening, secrets = read_opening(source.game, first), BoardsHost(boards, seed=seed) if host else None
    BoardsDialogue(source, boards, time_limit, opening=opening, host=secrets).run()
    if secrets and not boards.over:
        say(f"The secrets were {names(boards.game, secrets.secrets)}.")


def next_on_boards(asked: Asked, moves: Sequence[str], hints: bool, time_limit: float, as_json: bool) -> None:
    source, boards = asked.open()
    for move in moves:
        if ":" not in move.strip(":"):
            raise InputError(f"{move[:60]!r} is not a move; write GUESS:REPLY/REPLY, as in salet:01002/00200")
        guess, replies = read_argument(source.game, move)
        source.check_words([guess])
        boards.play(guess, replies)
    advice = boards.advice(time_limit)
    for text in (*boards_views.notes(boards), advice and boards_views.cap_warning(boards, advice)):
        if text:
            note(text)
    if as_json:
        say_json(_report(boards, advice, hints))
    elif advice is None:
        note(boards_views.outcome(boards))
    else:
        note(boards_views.outlook(boards, advice))
        if caveat := boards_views.caveat(boards, advice):
            note(caveat)
        say(show_word(boards.game, advice.guess))
        if hints:
            say(boards_views.hint_table(boards))


def _report(boards: Boards, advice: BoardsAdvice | None, hints: bool) -> dict[str, object]:
    lists = boards.hints() if hints else {}
    each = [
        {
            "remaining": 0 if board.over else len(board.candidates),
            "word": board.candidates[0] if board.over else None,
            "unlisted": board.unlisted,
            "also_fit": board.also_fit,
            **({"hints": asdict(lists[number])} if number in lists else {}),
        }
        for number, board in enumerate(boards.boards, 1)
    ]
    return {
        "guess": None,
        **(vars(advice) if advice else {}),
        "guesses_left": boards.guesses_left,
        "boards": each,
    }


def solve_boards(
    asked: Asked, secrets: Sequence[str], oracle: str | None, timeout: float, time_limit: float | None
) -> None:
    """Play against the secrets, or against a program that answers each guess with a line of replies."""
    _, boards = asked.open()
    time_limit = TIME_LIMIT if time_limit is None else time_limit
    if oracle is None:
        host = BoardsHost(boards, _read_secrets(boards, secrets))
        if outside := [word for word in host.secrets if not contains(boards.game.answers, word)]:
            raise InputError(f"{outside[0]!r} is not one of this game's answers")
        _play_out(boards, lambda guess: host.replies(guess, boards), time_limit)
    else:
        from guesstree.cli.terminal.signals import exiting_on_termination
        from guesstree.player.oracles.program import Oracle

        with exiting_on_termination(), closing(Oracle(oracle, timeout)) as program:
            _play_out(boards, program.ask, time_limit, "the oracle's reply")
    tell(boards_views.outcome(boards))


def _read_secrets(boards: Boards, texts: Sequence[str]) -> list[str]:
    """Secrets come one to an argument, or with commas or slashes between them."""
    words = [
        word
        for text in texts
        for word in ([text] if is_guess(boards.game, text) else re.findall(r"[^\s,/]+", text))
    ]
    if len(words) != boards.count:
        raise InputError(f"give {boards.count} secrets, with commas between them, not {len(words)}")
    return words


def _play_out(
    boards: Boards, ask: Callable[[str], Replies], time_limit: float, what: str = "the reply"
) -> None:
    check_time_limit(time_limit)
    while advice := boards.known_advice() or boards.advice(time_limit):
        replies, guess = ask(advice.guess), show_word(boards.game, advice.guess)
        try:
            boards.play(advice.guess, replies)
        except InputError as error:
            raise InputError(f"{what} to {guess}: {error}") from None
        say(
            f"{guess} {'/'.join('-' if each is None else show_reply(each) for each in boards.history[-1][1])}"
        )
