"""guesstree play"""

from dataclasses import replace
from typing import Annotated

import typer

from guesstree.cli.commands.review import say_review
from guesstree.cli.options.arguments import TimeLimit, all_names
from guesstree.cli.options.groups import given_flags, with_option_groups
from guesstree.cli.options.lists import lists_in, load, read_exclusions
from guesstree.cli.terminal.dialogue import Dialogue
from guesstree.cli.terminal.output import note, say
from guesstree.companion import Companion, Host, Solver
from guesstree.companion.companion import TIME_LIMIT, check_time_limit
from guesstree.player import Game, InputError, Tree, load_tree
from guesstree.player.lists.bundled import find_list
from guesstree.player.lists.game_loader import GameOptions
from guesstree.player.lists.options import FileOptions
from guesstree.player.tree.sources import bundled_tree, is_tree


@with_option_groups
def play(
    source: Annotated[
        str,
        typer.Argument(
            metavar="[TREE|LIST]",
            help="A tree or a word list: a file, or a bundled name.",
            autocompletion=all_names,
        ),
    ] = "wordle",
    *,
    context: typer.Context,
    host: Annotated[bool, typer.Option("--host", help="Keep a secret, and score your guesses.")] = False,
    seed: Annotated[
        str | None, typer.Option(metavar="TEXT", help="With --host: the same text gives the same secret.")
    ] = None,
    time_limit: TimeLimit = TIME_LIMIT,
    rules: GameOptions,
) -> None:
    """Suggest each guess of a game, or host one.

    Play the suggestion or a word of your own, then type or paste the reply. Type help in the game for more.

    \b
    Examples:
      guesstree play wordle-nyt --mode hard
      guesstree play wordle --exclude past-answers.txt
      guesstree play words.txt --feedback jotto
      guesstree play mastermind-4x6 --host
    """
    if seed is not None and not host:
        raise InputError("--seed picks the secret of --host")
    check_time_limit(time_limit)
    if "-" in (source, *lists_in(rules)):
        raise InputError("play reads your moves from standard input, so give its lists as files")
    loaded = _load(source, replace(rules, exclude=None), _rule_flags(context))
    past = read_exclusions(rules.exclude, loaded.game if isinstance(loaded, Tree) else loaded, rules)
    companion = Companion(loaded, solver=Solver(on_note=note), exclude=past)
    keeper = Host(companion.game, seed=seed) if host else None
    Dialogue(companion, time_limit, keeper).run()
    if keeper and not companion.over:
        say(f"The secret was {keeper.secret}.")
    elif keeper and companion.history:
        say("")
        say_review(companion)


def _rule_flags(context: typer.Context) -> list[str]:
    """The given flags that a tree cannot take. It can take past answers, and the layout of their file."""
    harmless = ["--exclude", *given_flags(context, FileOptions)]
    return [flag for flag in given_flags(context, GameOptions) if flag not in harmless]


def _load(source: str, rules: GameOptions, given: list[str]) -> Tree | Game:
    if is_tree(source) and not (given and find_list(source)):
        if given:
            raise InputError(
                f"{given[0]} is for a word list, but {source!r} is a tree, which has its own rules"
            )
        return load_tree(source)
    game = load(source, rules)
    return bundled_tree(source, game) or game
