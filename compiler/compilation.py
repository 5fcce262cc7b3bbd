"""From a game to a tree."""

from dataclasses import dataclass

from guesstree.compiler.kernel.state import NO_GUESS
from guesstree.compiler.search.clock import Stopped
from guesstree.compiler.search.coordinator import Coordinator
from guesstree.compiler.search.session import open_session
from guesstree.compiler.search.tree_nodes import publish
from guesstree.compiler.settings import (
    SearchOptions,
    Settings,
    no_tree_error,
    read_opener,
    takes_game_and,
    within_cap,
)
from guesstree.compiler.tables.reply_table import Table
from guesstree.player import Game, Result, Tree
from guesstree.player.lists.game_loader import GameOptions, read_game, takes_answers_and
from guesstree.player.lists.reader import WordSource


@dataclass(frozen=True)
class Compilation:
    """A tree, and what it took to find. `stopped` is "time limit", "interrupt", "failure" or None."""

    tree: Tree
    search_nodes: int
    search_seconds: float
    stopped: str | None


@dataclass(frozen=True, kw_only=True)
class CompileOptions(SearchOptions):
    """The keywords of `compile_game`."""

    first: str | None = None
    time_limit: float | None = 60.0


@dataclass(frozen=True, kw_only=True)
class TreeOptions(GameOptions, CompileOptions):
    """The keywords of `compile_tree`."""


@takes_answers_and(TreeOptions)
def compile_tree(answers: WordSource, options: TreeOptions) -> Tree:
    """The best tree for a word list: `load_game`, then `compile_game`, with the options of both.

    `on_note` gets the notes of both. Without it, those on the lists are warnings.
    """
    return search(read_game(answers, options), options.settings(), options.first).tree


@takes_game_and(CompileOptions)
def compile_game(game: Game, options: CompileOptions) -> Compilation:
    """Search until the proof, the time limit (None for none) or Ctrl-C, and return the best tree.

    Raises NoTreeError if no tree fits the game's cap, and SearchStoppedError if stopped without a tree.
    """
    return search(game, options.settings(), options.first)


def search(game: Game, settings: Settings, first: str | None = None) -> Compilation:
    first = None if first is None else read_opener(game, first)
    with open_session(game, settings, {"command": "compile", "first": first}) as (table, session):
        if session is None:
            return Compilation(_only_tree(table, first), 0, 0.0, None)
        coordinator = Coordinator(session, table.guess_id(first) if first else NO_GUESS)
        try:
            coordinator.run()
        except Stopped as stop:
            if coordinator.best is None:
                capped = f"a tree {within_cap(game)} was found or ruled out"
                raise stop.before(capped if game.max_guesses else "the first tree was found") from None
        tree, clock = _best_tree(table, coordinator, first), session.clock
        return Compilation(tree, session.nodes, clock.seconds, None if tree.result.proven else clock.stopped)


def _best_tree(table: Table, coordinator: Coordinator, first: str | None) -> Tree:
    if coordinator.best is None:
        raise no_tree_error(table.game, f" that opens with {first}" if first else "")
    nodes, counts = publish(table, coordinator.best, first)
    lower, least_worst = coordinator.lower_bound, coordinator.worst_lower_bound
    if counts.total != coordinator.best.cost or counts.total < lower or counts.worst < least_worst:
        raise AssertionError(f"the tree totals {counts.total}, which contradicts the search")
    proven = lower == counts.total and (table.game.objective == "average" or least_worst == counts.worst)
    result = Result(
        **vars(counts),
        proven=proven,
        forced_first=bool(first),
        lower_bound=lower,
        worst_lower_bound=least_worst,
    )
    return Tree(table.game, result, nodes)


def _only_tree(table: Table, first: str | None) -> Tree:
    """With one answer there is nothing to choose."""
    nodes, counts = publish(table, None, first)
    if counts.worst > (table.game.max_guesses or counts.worst):
        raise no_tree_error(table.game, f" that opens with {first}")
    forced = bool(first and counts.first)
    result = Result(
        **vars(counts),
        proven=True,
        forced_first=forced,
        lower_bound=counts.total,
        worst_lower_bound=counts.worst,
    )
    return Tree(table.game, result, nodes)
