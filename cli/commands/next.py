"""guesstree next"""

from dataclasses import asdict
from typing import Annotated

import typer

from guesstree.cli.options.arguments import AnySource, AsJson, BoardCount, TimeLimit
from guesstree.cli.options.groups import with_option_groups
from guesstree.cli.options.source import open_source, rule_flags
from guesstree.cli.terminal import views
from guesstree.cli.terminal.moves import read_argument
from guesstree.cli.terminal.output import note, say, say_json
from guesstree.companion.companion import TIME_LIMIT
from guesstree.player.lists.game_loader import GameOptions
from guesstree.player.rules import typed
from guesstree.player.rules.replies import show_word


@with_option_groups
def next_guess(
    source: AnySource,
    moves: Annotated[
        list[str] | None, typer.Argument(metavar="[GUESS:REPLY]...", help="The game so far.")
    ] = None,
    *,
    context: typer.Context,
    hints: Annotated[bool, typer.Option("--hints", help="Add the best three by two measures.")] = False,
    boards: BoardCount = None,
    time_limit: TimeLimit = TIME_LIMIT,
    as_json: AsJson = False,
    rules: GameOptions,
) -> None:
    """Print the next guess, after any legal guesses.

    \b
    Examples:
      guesstree next wordle salet:01002
      guesstree next wordle audio:bybbg --hints
      guesstree next wordle-today crane:00120 --mode hard
      guesstree next wordle salet:01000/00200 --boards 2
      guesstree next mastermind-4x6 1122:1b1w --json
    """
    if boards is not None:
        from guesstree.cli.terminal.boards_commands import Asked, next_on_boards

        next_on_boards(
            Asked(source, boards, rules, rule_flags(context)), moves or [], hints, time_limit, as_json
        )
        return
    loaded = open_source(source, rules, rule_flags(context))
    history = [read_argument(loaded.game, move) for move in moves or []]
    loaded.check_words(guess for guess, _ in history)
    companion = loaded.companion()
    for move in history:
        companion.play(*move)
    advice = companion.advice(time_limit)
    lists = companion.hints() if hints and advice else None
    if companion.unlisted:
        note(views.UNLISTED)
    if advice and (warning := views.cap_warning(companion, advice)):
        note(warning)
    if as_json:
        report: dict[str, object] = {
            "guess": None,
            "remaining": len(companion.candidates),
            "on_tree": companion.on_tree,
        }
        report |= vars(advice) if advice else {"words": companion.candidates}
        report |= {"unlisted": companion.unlisted, "also_fit": companion.also_fit}
        if advice and not loaded.game.rule.by_features:
            report["replies"] = companion.replies(advice.guess)
        say_json({**report, **({"hints": asdict(lists)} if lists else {})})
    elif advice is None:
        note(views.ending(companion, history[-1][1] if history else ""))
    else:
        if not advice.on_tree:
            note(views.outlook(companion, advice))
        # The tree's own guess comes with no promise, which needs a caveat only once replies have narrowed it.
        if (not advice.on_tree or (history and companion.also_fit)) and (
            caveat := views.caveat(companion, advice)
        ):
            note(caveat)
        say(show_word(loaded.game, advice.guess))
        if loaded.game.table is not None:
            note(f"reply {typed.listing(companion.replies(advice.guess), 'or')}")
        if lists:
            say(views.hint_table(lists, loaded.game))
