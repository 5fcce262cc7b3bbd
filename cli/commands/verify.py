"""guesstree verify"""

from typing import Annotated

import typer

from guesstree.cli.options.arguments import AsJson, TreeSource
from guesstree.cli.options.groups import with_option_groups
from guesstree.cli.options.lists import check_one_pipe, reading_for
from guesstree.cli.terminal.output import note, say, say_json, summary, verdict
from guesstree.player import load_tree, verify
from guesstree.player.lists.options import FileOptions
from guesstree.player.lists.reader import read_guesses, read_list


@with_option_groups
def verify_tree(
    source: TreeSource,
    *,
    max_guesses: Annotated[
        int | None, typer.Option(metavar="N", help="Also require every answer within N guesses.")
    ] = None,
    answers: Annotated[
        str | None, typer.Option(metavar="LIST", help="Replay these answers, not the file's own.")
    ] = None,
    guesses: Annotated[
        str | None, typer.Option(metavar="LIST", help="Allow these guesses, not the file's own.")
    ] = None,
    layout: FileOptions,
    as_json: AsJson = False,
) -> None:
    """Replay every answer, and check the tree's claims.

    Example: guesstree verify wordle --max-guesses 6
    """
    tree = load_tree(source)
    check_one_pipe(answers, guesses)
    options, weighted = reading_for(tree.game, layout), None if tree.game.weights else False
    counts = verify(
        tree,
        max_guesses=max_guesses,
        answers=None if answers is None else read_list(answers, options, weighted=weighted),
        guesses=None if guesses is None else read_guesses(guesses, options),
    )
    if as_json:
        say_json(vars(counts))
    else:
        say(summary(counts, tree.result.opening))
    (note if as_json else say)(
        f"Verified: every answer is found by the rules of {tree.game.mode} mode, and the counts are true.\n"
        f"Optimality is not checked here. The file claims: {verdict(tree, 'not proven optimal')}."
    )
