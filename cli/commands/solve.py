"""guesstree solve"""

from collections.abc import Iterable
from contextlib import closing
from typing import Annotated

import typer

from guesstree.cli.options.arguments import TreeSource
from guesstree.cli.terminal.output import note, say
from guesstree.cli.terminal.views import outcome
from guesstree.player import InputError, Player, load_tree
from guesstree.player.rules.rule import Move
from guesstree.player.tree.player import play_against

DEFAULT_TIMEOUT = 10.0


def solve(
    source: TreeSource,
    secret: Annotated[
        str | None, typer.Argument(metavar="[SECRET]", help="One of the tree's answers.")
    ] = None,
    oracle: Annotated[
        str | None,
        typer.Option(metavar="COMMAND", help="A program that reads a guess a line, and writes each reply."),
    ] = None,
    timeout: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help=f"How long a reply may take.  [default: {DEFAULT_TIMEOUT:g}]"),
    ] = None,
) -> None:
    """Play a whole game against a secret, or a program.

    Example: guesstree solve wordle crane
    """
    if (secret is None) == (oracle is None):
        raise InputError("give either a SECRET or --oracle COMMAND")
    if oracle is None and timeout is not None:
        raise InputError("--timeout is for the replies of an --oracle")
    tree = load_tree(source)
    if oracle is None:
        player = play_against(tree, secret or "")
        _say_moves(player.history)
    else:
        from guesstree.cli.terminal.signals import exiting_on_termination
        from guesstree.player.oracles.program import play_oracle

        player = Player(tree)
        moves = play_oracle(player, oracle, DEFAULT_TIMEOUT if timeout is None else timeout)
        with exiting_on_termination(), closing(moves):
            _say_moves(moves)
    # Under `identify` the moves do not name the secret, so the outcome is part of the result.
    (say if tree.game.finish == "identify" else note)(
        outcome(tree.game, len(player.history), player.candidates)
    )


def _say_moves(moves: Iterable[Move]) -> None:
    for guess, reply in moves:
        say(f"{guess} {reply}")
