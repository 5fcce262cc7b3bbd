"""guesstree review"""

from dataclasses import asdict
from typing import Annotated

import typer

from guesstree.cli.options.arguments import AnySource, AsJson, TimeLimit
from guesstree.cli.options.groups import with_option_groups
from guesstree.cli.options.inline import names_list
from guesstree.cli.options.source import TODAY, open_source, rule_flags
from guesstree.cli.terminal import views
from guesstree.cli.terminal.moves import in_full
from guesstree.cli.terminal.output import guess_noun, guesses_noun, note, percentage, say, say_json, table
from guesstree.cli.terminal.prompt import Lines, is_terminal
from guesstree.cli.terminal.share import (
    TITLE,
    WORDLE_LENGTH,
    Share,
    ask_moves,
    holds_share,
    moves_of,
    read_share,
    starts_share,
    take_share,
    words_around,
)
from guesstree.companion import Advice, Companion, Grade, Host
from guesstree.companion.companion import REVIEW_TIME_LIMIT, check_time_limit
from guesstree.player import Game, InputError
from guesstree.player.lists.game_loader import GameOptions
from guesstree.player.rules.replies import show_reply, show_word


@with_option_groups
def review_game(
    source: AnySource = TODAY,
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="GUESS... SECRET",
            help="The guesses in order, then the secret. A shared result may come too, or - to read one.",
        ),
    ] = None,
    *,
    context: typer.Context,
    time_limit: TimeLimit = REVIEW_TIME_LIMIT,
    as_json: AsJson = False,
    rules: GameOptions,
) -> None:
    """Grade each move of a finished game against the best one.

    Without a tree or a list, the game is the daily Wordle.
    Given no words, it asks for them, or for a result that Wordle has shared.

    \b
    Examples:
      guesstree review crane moist sloth
      guesstree review mastermind-4x6 1122 1344 3526 --json
    """
    check_time_limit(time_limit)
    words = words or []
    if _starts_game(source, words):
        source, words = TODAY, [source, *words]
    loaded = open_source(source, rules, rule_flags(context))
    game, lines = loaded.game, Lines()
    share, words = (
        _read_game(words, lines, game) if game.rule.by_features else (None, _read_words(words, lines))
    )
    loaded.check_words(words)
    if share and share.hard and not game.mode.restricts and "--mode" not in rule_flags(context):
        note("The share's * marks hard mode, so the game is graded by its rules.")
        loaded = loaded.in_mode("hard")
    companion = loaded.companion()
    if share:
        _replay_share(companion, share, words, lines)
    elif game.table is not None and len(words) < 2:
        raise InputError("there is no game to review; give the questions, and then the row")
    elif words:
        _replay(companion, [in_full(game, word) for word in words[:-1]], Host(game, words[-1]))
    else:
        raise InputError("there is no game to review; give the guesses, and then the secret")
    if as_json:
        say_json(
            {"solved": companion.over, "moves": [asdict(grade) for grade in companion.review(time_limit)]}
        )
        return
    say_review(companion, time_limit)
    if companion.over:
        say(views.outcome(companion.game, len(companion.history), companion.candidates))
    elif companion.guesses_left == 0:
        say(f"Not solved within the cap of {companion.game.max_guesses}.")
    else:
        say(f"Not identified yet: {len(companion.candidates)} candidates are left.")


def _starts_game(source: str, words: list[str]) -> bool:
    """Whether the first argument is no tree or list, but the start of a daily game: a share or a guess."""
    if source == "-" or holds_share(source, WORDLE_LENGTH) or TITLE.match(" ".join([source, *words])):
        return True
    return len(source) == WORDLE_LENGTH and source.isalpha() and not names_list(source)


def _read_words(arguments: list[str], lines: Lines) -> list[str]:
    """Questions and the words of the user's rule may hold spaces, so standard input has one a line."""
    words = [word for word in arguments if word != "-"]
    if words or is_terminal():
        return words
    return [line for line in iter(lambda: lines.ask(""), None) if line]


def _read_game(arguments: list[str], lines: Lines, game: Game) -> tuple[Share | None, list[str]]:
    """The share, if there is one, and the words. What the arguments lack comes from standard input."""
    words = [word for word in arguments if word != "-"]
    text = " ".join(words)
    share = read_share(text, game) if holds_share(text, game.length) else None
    words = words_around(text, game) if share else words
    if words and "-" not in arguments:
        return share, words
    if not is_terminal():
        text = "\n".join(iter(lambda: lines.ask(""), None))
        if not share and holds_share(text, game.length):
            share = read_share(text, game)
        return share, words or (words_around(text, game) if share else text.split())
    if share:
        return share, words
    line = lines.ask("Paste a shared result, or type the guesses and then the secret: ") or ""
    share, typed = take_share(line, lines, game) if starts_share(line, lines, game) else (None, line.split())
    return share, words or typed


def _replay_share(companion: Companion, share: Share, words: list[str], lines: Lines) -> None:
    if is_terminal() and len(words) < len(share.rows):
        moves = ask_moves(share, words, companion, lines)
    else:
        moves = moves_of(share, words, companion) if words else None
    if moves is None:
        raise InputError("a shared result holds no words; give them too, as in review - WORD...")
    for move in moves:
        companion.play(*move)


def _replay(companion: Companion, guesses: list[str], host: Host) -> None:
    """Play the guesses, and then the secret, unless the game has ended or used its cap, or is a table's."""
    for guess in guesses:
        companion.play(guess, host.reply(guess))
    if not companion.over and len(guesses) != companion.game.max_guesses and companion.game.table is None:
        companion.play(host.secret, host.reply(host.secret))


def say_review(companion: Companion, time_limit: float = REVIEW_TIME_LIMIT) -> None:
    note("Reviewing...")
    game, moves = companion.game, companion.review(time_limit)
    heads = ("", guess_noun(game), "reply", "candidates", "expected", "best", "expected", "lost", "luck")
    rows = [_row(game, row, grade) for row, grade in enumerate(moves, 1)]
    say(table([heads, *rows]))
    figures = [advice for grade in moves for advice in (grade.played, grade.best)]
    moves_are = guesses_noun(game)
    legend = (
        (True, f"expected: {moves_are} from that move on. luck: 50% is middling, more is luckier."),
        (game.objective.minds_worst, f"The most {moves_are} that it can take are in brackets."),
        (any(not advice.proven for advice in figures), "~ best found, not proven."),
        (any(not advice.within_cap for advice in figures), f"! may overrun the cap of {game.max_guesses}."),
        (
            any(not advice.within_cap for advice in figures[: 2 * (game.max_guesses or 0)]),
            "The chance to keep it follows the !, and is then what the best move and the loss go by.",
        ),
        (
            any(lost != "-" and str(lost).startswith("-") for *_, lost, _ in rows),
            "A negative loss: the best move must keep to the cap, the objective and the words to suggest.",
        ),
        (moves[-1].unlisted, "+ words of the guess list, as no answer fits."),
    )
    say("\n".join(line for applies, line in legend if applies))


def _row(game: Game, row: int, grade: Grade) -> tuple[object, ...]:
    def by_chance(advice: Advice) -> bool:
        return not advice.within_cap and row <= (game.max_guesses or 0)

    def figure(advice: Advice) -> str:
        worst = f" ({advice.guaranteed})" if game.objective.minds_worst else ""
        doubt = "" if advice.proven else "~"
        if by_chance(advice):
            return f"{advice.expected:.3f}{worst}! {percentage(advice.chance)}{doubt}"
        return f"{advice.expected:.3f}{doubt}{worst}{'' if advice.within_cap else '!'}"

    played, best = grade.played, grade.best
    if by_chance(played) or by_chance(best):
        as_good, loss = played.chance == best.chance, f"{best.chance - played.chance:.1%}"
    else:
        as_good = played.cost(game.objective) == best.cost(game.objective)
        loss = f"{played.expected - best.expected:.3f}"
    lost = "-" if as_good else f"{loss}{'' if played.proven and best.proven else '~'}"
    sizes = f"{grade.before} -> {grade.after}{'+' * grade.unlisted}"
    luck = "-" if grade.luck is None else f"{grade.luck:.0%}"
    guess, best_guess = (show_word(game, each) for each in (grade.guess, best.guess))
    return row, guess, show_reply(grade.reply), sizes, figure(played), best_guess, figure(best), lost, luck
