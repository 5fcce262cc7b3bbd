"""guesstree next"""

from dataclasses import asdict
from typing import Annotated

import typer

from guesstree.cli.options.arguments import AsJson, Exclude, TimeLimit, TreeSource
from guesstree.cli.options.groups import with_option_groups
from guesstree.cli.options.lists import read_exclusions
from guesstree.cli.terminal import views
from guesstree.cli.terminal.output import note, say, say_json
from guesstree.companion import Companion, Solver
from guesstree.companion.companion import TIME_LIMIT
from guesstree.player import load_tree
from guesstree.player.lists.options import FileOptions
from guesstree.player.rules.replies import read_move


@with_option_groups
def next_guess(
    source: TreeSource,
    moves: Annotated[
        list[str] | None, typer.Argument(metavar="[GUESS:REPLY]...", help="The game so far.")
    ] = None,
    *,
    hints: Annotated[bool, typer.Option("--hints", help="Add the best three by two measures.")] = False,
    exclude: Exclude = None,
    layout: FileOptions,
    time_limit: TimeLimit = TIME_LIMIT,
    as_json: AsJson = False,
) -> None:
    """Print the next guess, after any legal guesses.

    \b
    Examples:
      guesstree next wordle salet:01002
      guesstree next wordle audio:bybbg --hints
      guesstree next mastermind-4x6 1122:1b1w --json
    """
    tree = load_tree(source)
    past = read_exclusions(exclude, tree.game, layout)
    companion = Companion(tree, map(read_move, moves or []), solver=Solver(on_note=note), exclude=past)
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
        say_json({**report, "unlisted": companion.unlisted, **({"hints": asdict(lists)} if lists else {})})
    elif advice is None:
        note(views.outcome(companion.game, len(companion.history), companion.candidates))
    else:
        if not advice.on_tree:
            note(views.outlook(companion, advice))
        say(advice.guess)
        if lists:
            say(views.hint_table(lists))
