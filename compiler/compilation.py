"""From a game to a tree."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from guesstree.compiler.kernel.state import NO_GUESS
from guesstree.compiler.search.clock import Stopped
from guesstree.compiler.search.coordinator import Coordinator
from guesstree.compiler.search.session import open_session
from guesstree.compiler.search.tree_nodes import publish
from guesstree.compiler.settings import Progress, Settings, ignore, no_tree_error, read_opener, within_cap
from guesstree.compiler.tables.reply_table import Table
from guesstree.player import Game, Result, Tree, load_game
from guesstree.player.files import StrPath
from guesstree.player.lists.reader import WordSource


@dataclass(frozen=True)
class Compilation:
    """A tree, and what it took to find. `stopped` is "time limit", "interrupt", "failure" or None."""

    tree: Tree
    search_nodes: int
    search_seconds: float
    stopped: str | None


def compile_tree(
    answers: WordSource,
    *,
    guesses: WordSource | None = None,
    feedback: str | None = None,
    objective: str = "average",
    mode: str = "normal",
    finish: str = "guess",
    max_guesses: int | None = None,
    weights: Mapping[str, float] | None = None,
    length: int | None = None,
    language: str | None = None,
    fold_accents: bool = False,
    encoding: str | None = None,
    column: str | int | None = None,
    header: bool | None = None,
    first: str | None = None,
    time_limit: float | None = 60.0,
    jobs: int | None = None,
    memory: int | None = None,
    checkpoint: StrPath | None = None,
    scheduler: str | None = None,
) -> Tree:
    """The best tree for a word list: `load_game`, then `compile_game`."""
    game = load_game(
        answers,
        guesses=guesses,
        feedback=feedback,
        objective=objective,
        mode=mode,
        finish=finish,
        max_guesses=max_guesses,
        weights=weights,
        length=length,
        language=language,
        fold_accents=fold_accents,
        encoding=encoding,
        column=column,
        header=header,
    )
    return compile_game(
        game,
        first=first,
        time_limit=time_limit,
        jobs=jobs,
        memory=memory,
        checkpoint=checkpoint,
        scheduler=scheduler,
    ).tree


def compile_game(
    game: Game,
    *,
    first: str | None = None,
    time_limit: float | None = 60.0,
    jobs: int | None = None,
    memory: int | None = None,
    checkpoint: StrPath | None = None,
    scheduler: str | None = None,
    on_progress: Callable[[Progress], None] | None = None,
    on_note: Callable[[str], None] | None = None,
) -> Compilation:
    """Search until the proof, the time limit (None for none) or Ctrl-C, and return the best tree.

    Raises NoTreeError if no tree fits the game's cap, and SearchStoppedError if stopped without a tree.
    """
    return search(
        game,
        Settings(time_limit, jobs, memory, on_progress or ignore, on_note or ignore, checkpoint, scheduler),
        first,
    )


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
