"""guesstree solve"""

from collections.abc import Iterable
from contextlib import closing
from typing import Annotated

import typer

from guesstree.cli.options.arguments import AnySource, BoardCount
from guesstree.cli.options.groups import with_option_groups
from guesstree.cli.options.source import Source, open_source, rule_flags
from guesstree.cli.terminal.output import note, say
from guesstree.cli.terminal.views import outcome
from guesstree.companion import Companion, Host
from guesstree.companion.companion import TIME_LIMIT
from guesstree.companion.mending import without_slurs
from guesstree.player import Game, InputError, Player, Tree
from guesstree.player.lists.familiar import slurs_to_withhold
from guesstree.player.lists.game_loader import GameOptions
from guesstree.player.rules.game import contains
from guesstree.player.rules.replies import read_secret, show_reply, show_word
from guesstree.player.rules.rule import Move
from guesstree.player.tree.player import play_against
from guesstree.player.tree.slurs import for_play, forced_guesses

DEFAULT_TIMEOUT = 10.0


@with_option_groups
def solve(
    source: AnySource,
    secret: Annotated[str | None, typer.Argument(metavar="[SECRET]", help="One of the answers.")] = None,
    more: Annotated[
        list[str] | None, typer.Argument(metavar="[SECRET]...", help="With --boards: the other secrets.")
    ] = None,
    *,
    context: typer.Context,
    boards: BoardCount = None,
    oracle: Annotated[
        str | None,
        typer.Option(metavar="COMMAND", help="A program that reads a guess a line, and writes each reply."),
    ] = None,
    timeout: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help=f"How long a reply may take.  [default: {DEFAULT_TIMEOUT:g}]"),
    ] = None,
    time_limit: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help=f"How long each search may take.  [default: {TIME_LIMIT:g}]"),
    ] = None,
    rules: GameOptions,
) -> None:
    """Play a whole game against a secret, or a program.

    Example: guesstree solve wordle crane
    """
    if (secret is None) == (oracle is None):
        raise InputError("give either a SECRET or --oracle COMMAND")
    if oracle is None and timeout is not None:
        raise InputError("--timeout is for the replies of an --oracle")
    if boards is not None:
        from guesstree.cli.terminal.boards_commands import Asked, solve_boards

        asked, secrets = Asked(source, boards, rules, rule_flags(context)), [secret or "", *(more or [])]
        solve_boards(asked, secrets, oracle, DEFAULT_TIMEOUT if timeout is None else timeout, time_limit)
        return
    if more:
        raise InputError(f"one board has one secret; for {len(more) + 1}, add --boards {len(more) + 1}")
    loaded = open_source(source, rules, rule_flags(context))
    game, tree = loaded.game, loaded.tree if loaded.narrowing == (None, None, None) else None
    if tree and time_limit is not None:
        raise InputError(
            "this game is played from its tree, with no search, so there is no use for --time-limit"
        )
    player: Player | Companion
    if oracle is None:
        player = (tree and _from_tree(tree, secret or "")) or _advised(loaded, secret or "", time_limit)
        _say_moves(game, player.history)
    elif tree is None:
        raise InputError("an --oracle is played from a tree as it stands; compile this game first")
    else:
        from guesstree.cli.terminal.signals import exiting_on_termination
        from guesstree.player.oracles.program import play_oracle

        player = Player(without_slurs(tree))
        moves = play_oracle(player, oracle, DEFAULT_TIMEOUT if timeout is None else timeout)
        with exiting_on_termination(), closing(moves):
            _say_moves(game, moves)
    # Under `identify` the moves do not name the secret, so the outcome is part of the result.
    (say if not game.finish.plays_secret else note)(outcome(game, len(player.history), player.candidates))


def _from_tree(tree: Tree, secret: str) -> Player | None:
    """The finished game, unless the tree plays a slur on the way to the secret."""
    player, slurs = play_against(for_play(tree), secret), slurs_to_withhold(tree.game)
    chosen = player.history[forced_guesses(tree) :]
    return None if any(guess in slurs and not tree.game.is_win(reply) for guess, reply in chosen) else player


def _advised(source: Source, secret: str, time_limit: float | None) -> Companion:
    """The finished game, where no tree holds it."""
    companion = source.companion()
    if not contains(companion.game.answers, secret := read_secret(companion.game, secret)):
        raise InputError(f"{secret!r} is not one of this game's answers")
    host = Host(companion.game, secret)
    while advice := companion.advice(TIME_LIMIT if time_limit is None else time_limit):
        companion.play(advice.guess, host.reply(advice.guess))
    return companion


def _say_moves(game: Game, moves: Iterable[Move]) -> None:
    for guess, reply in moves:
        say(f"{show_word(game, guess)} {show_reply(reply)}")
