"""guesstree review"""

from dataclasses import asdict
from typing import Annotated

import typer

from guesstree.cli.options.arguments import AsJson, Exclude, TimeLimit, TreeSource
from guesstree.cli.options.groups import with_option_groups
from guesstree.cli.options.lists import read_exclusions
from guesstree.cli.terminal import views
from guesstree.cli.terminal.output import note, say, say_json, table
from guesstree.companion import Advice, Companion, Grade, Host, Solver
from guesstree.companion.companion import REVIEW_TIME_LIMIT, check_time_limit
from guesstree.player import Game, load_tree
from guesstree.player.lists.options import FileOptions


@with_option_groups
def review_game(
    source: TreeSource,
    words: Annotated[
        list[str], typer.Argument(metavar="GUESS... SECRET", help="The guesses in order, then the secret.")
    ],
    *,
    exclude: Exclude = None,
    layout: FileOptions,
    time_limit: TimeLimit = REVIEW_TIME_LIMIT,
    as_json: AsJson = False,
) -> None:
    """Grade each move of a finished game against the best one.

    \b
    Examples:
      guesstree review wordle crane moist sloth
      guesstree review mastermind-4x6 1122 1344 3526 --json
    """
    check_time_limit(time_limit)
    tree = load_tree(source)
    past = read_exclusions(exclude, tree.game, layout)
    companion = Companion(tree, solver=Solver(on_note=note), exclude=past)
    _replay(companion, words[:-1], Host(tree, words[-1]))
    if as_json:
        say_json(
            {"solved": companion.over, "moves": [asdict(grade) for grade in companion.review(time_limit)]}
        )
        return
    say_review(companion, time_limit)
    if companion.over:
        say(views.outcome(companion.game, len(companion.history), companion.candidates))
    else:
        say(f"Not solved within the cap of {companion.game.max_guesses}.")


def _replay(companion: Companion, guesses: list[str], host: Host) -> None:
    """Play the guesses, and then the secret, unless the game has ended or used its cap."""
    for guess in guesses:
        companion.play(guess, host.reply(guess))
    if not companion.over and len(guesses) != companion.game.max_guesses:
        companion.play(host.secret, host.reply(host.secret))


def say_review(companion: Companion, time_limit: float = REVIEW_TIME_LIMIT) -> None:
    note("Reviewing...")
    game, moves = companion.game, companion.review(time_limit)
    heads = ("", "guess", "reply", "candidates", "expected", "best", "expected", "lost", "luck")
    say(table([heads, *(_row(game, row, grade) for row, grade in enumerate(moves, 1))]))
    figures = [advice for grade in moves for advice in (grade.played, grade.best)]
    legend = (
        (True, "expected: guesses from that move on. luck: 50% is middling, more is luckier."),
        (game.objective == "minimax", "The most guesses that it can take are in brackets."),
        (any(not advice.proven for advice in figures), "~ best found, not proven."),
        (any(not advice.within_cap for advice in figures), f"! may overrun the cap of {game.max_guesses}."),
        (moves[-1].unlisted, "+ words of the guess list, as no answer fits."),
    )
    say("\n".join(line for applies, line in legend if applies))


def _row(game: Game, row: int, grade: Grade) -> tuple[object, ...]:
    def figure(advice: Advice) -> str:
        worst = f" ({advice.guaranteed})" if game.objective == "minimax" else ""
        return f"{advice.expected:.3f}{'' if advice.proven else '~'}{worst}{'' if advice.within_cap else '!'}"

    played, best = grade.played, grade.best
    as_good = played.cost(game.objective) == best.cost(game.objective)
    lost = (
        "-"
        if as_good
        else f"{played.expected - best.expected:.3f}{'' if played.proven and best.proven else '~'}"
    )
    sizes = f"{grade.before} -> {grade.after}{'+' * grade.unlisted}"
    luck = "-" if grade.luck is None else f"{grade.luck:.0%}"
    return row, grade.guess, grade.reply, sizes, figure(played), best.guess, figure(best), lost, luck
