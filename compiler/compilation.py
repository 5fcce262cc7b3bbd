"""From a game to a tree."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from guesstree.compiler.kernel.state import NO_GUESS
from guesstree.compiler.search.clock import SearchInterruptedError, Stopped
from guesstree.compiler.search.coordinator import Coordinator
from guesstree.compiler.search.session import open_session
from guesstree.compiler.search.tree_nodes import publish
from guesstree.compiler.settings import (
    SearchOptions,
    Settings,
    no_tree_error,
    takes_game_and,
    within_cap,
)
from guesstree.compiler.tables.asked_replies import current_store
from guesstree.compiler.tables.reply_table import Table
from guesstree.player import Game, Result, Tree, VerificationError, verify
from guesstree.player.errors import InternalError
from guesstree.player.lists.game_loader import GameOptions, read_game, takes_answers_and
from guesstree.player.lists.reader import WordSource
from guesstree.player.tree.opening import read_opening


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

    first: str | Sequence[str] | None = None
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

    `first` is an opener, or an opening of up to three words, as "parse,clint" or as a sequence.
    Raises NoTreeError if no tree fits the game's cap, and SearchStoppedError if stopped without a tree.
    """
    return search(game, options.settings(), options.first)


def search(
    game: Game, settings: Settings, first: str | Sequence[str] | None = None, table: Table | None = None
) -> Compilation:
    """As `compile_game`. `table` is the game's own, if that is already built."""
    if game.objective == "wins":
        from guesstree.compiler.wins import search_wins  # It calls this function in turn.

        with current_store().in_use():
            return search_wins(game, settings, first)
    opening = read_opening(game, first)
    purpose = {"command": "compile", "first": ",".join(opening) or None}
    with open_session(game, settings, purpose, opening, table) as (table, session):
        if session is None:
            return Compilation(_only_tree(table, opening), 0, 0.0, None)
        coordinator = Coordinator(session, table.guess_id(opening[0]) if opening else NO_GUESS)
        try:
            coordinator.run()
        except Stopped as stop:
            if coordinator.best is None:
                capped = f"a tree {within_cap(game)} was found or ruled out"
                raise stop.before(capped if game.max_guesses else "the first tree was found") from None
        tree, clock = _best_tree(table, coordinator, opening), session.clock
        return Compilation(tree, session.nodes, clock.seconds, None if tree.result.proven else clock.stopped)


def unless_interrupted(run: Callable[[], Compilation]) -> Tree:
    """The tree of a search that is one step of a larger job. Ctrl-C is meant for the job, and is raised."""
    try:
        done = run()
    except SearchInterruptedError:
        raise KeyboardInterrupt from None
    if done.stopped == "interrupt":
        raise KeyboardInterrupt
    return done.tree


def _opens_with(opening: tuple[str, ...]) -> str:
    return f" that opens with {','.join(opening)}" if opening else ""


def verified(tree: Tree, table: Table | None = None) -> Tree:
    """No tree leaves the compiler until the verifier, which is apart from the search, has played it."""
    try:
        verify(tree)
    except VerificationError as error:
        doubt = ""  # The verifier asks a user's rule afresh, so the fault may be that rule's.
        if table and table.asked and table.game.scorer:
            table.asked.confirm(table.game, {node["guess"]: None for node in tree.nodes if "guess" in node})
            doubt = ", or else the rule now and then gives another reply to the same pair"
        raise InternalError(f"the search gave a faulty tree, which is not kept ({error}){doubt}") from error
    return tree


def _best_tree(table: Table, coordinator: Coordinator, opening: tuple[str, ...]) -> Tree:
    if coordinator.best is None:
        raise no_tree_error(table.game, _opens_with(opening))
    nodes, counts = publish(table, coordinator.best, opening)
    lower, least_worst = coordinator.lower_bound, coordinator.worst_lower_bound
    if counts.total != coordinator.best.cost or counts.total < lower or counts.worst < least_worst:
        raise InternalError(f"the tree totals {counts.total}, which contradicts the search")
    proven = lower == counts.total and (table.game.objective == "average" or least_worst == counts.worst)
    result = Result(
        **vars(counts),
        proven=proven,
        forced_first=bool(opening),
        opening=opening if len(opening) > 1 else (),
        lower_bound=lower,
        worst_lower_bound=least_worst,
    )
    return verified(Tree(table.game, result, nodes), table)


def _only_tree(table: Table, opening: tuple[str, ...]) -> Tree:
    """With one answer there is nothing to choose."""
    nodes, counts = publish(table, None, opening)
    if counts.worst > (table.game.max_guesses or counts.worst):
        raise no_tree_error(table.game, _opens_with(opening))
    forced = bool(opening and counts.first)
    result = Result(
        **vars(counts),
        proven=True,
        forced_first=forced,
        opening=opening if forced and len(opening) > 1 else (),
        lower_bound=counts.total,
        worst_lower_bound=counts.worst,
    )
    return verified(Tree(table.game, result, nodes), table)
