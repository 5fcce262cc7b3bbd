"""From a game to the tree with the most wins."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from guesstree.compiler.compilation import Compilation, search, verified
from guesstree.compiler.search.clock import Clock, SearchInterruptedError, Stopped
from guesstree.compiler.search.session import open_table
from guesstree.compiler.settings import Progress, Settings, no_tree_error
from guesstree.compiler.tables.reply_table import Table
from guesstree.compiler.wins.coordinator import Coordinator
from guesstree.compiler.wins.engine import Engine, Tuning
from guesstree.compiler.wins.kernel.state import NO_TREE
from guesstree.compiler.wins.plan import publish
from guesstree.player import Game, InputError, Result, SearchStoppedError, Tree
from guesstree.player.errors import InternalError
from guesstree.player.tree.opening import read_opening


def search_wins(
    game: Game, settings: Settings, first: str | Sequence[str] | None = None, tuning: Tuning | None = None
) -> Compilation:
    """Search until the proof, the time limit or Ctrl-C. Only tests vary the tuning."""
    for name, given in ("checkpoint", settings.checkpoint), ("scheduler", settings.scheduler):
        if given is not None:
            raise InputError(
                f"the objective wins cannot use a {name}; leave it out, and use a time limit or jobs"
            )
    opening = read_opening(game, first)
    try:
        table = open_table(game, settings, opening)
        table.check_rows_differ()
        engine = Engine(table, settings, tuning or Tuning())
        coordinator = Coordinator(engine, settings, [table.guess_id(word) for word in opening])
    except KeyboardInterrupt:
        raise SearchInterruptedError("interrupted before the search began") from None
    clock = coordinator.clock
    with clock.catching_interrupts():
        coordinator.run()
        tree = _best_tree(table, coordinator, opening)
    found = Compilation(tree, coordinator.nodes, clock.seconds, None if tree.result.proven else clock.stopped)
    if coordinator.loss or clock.stopped or clock.seconds_left == 0:
        return found
    del engine, coordinator  # The next search needs their memory.
    return _with_least_total(found, table, settings, opening, clock)


def _best_tree(table: Table, coordinator: Coordinator, opening: tuple[str, ...]) -> Tree:
    game, weight = table.game, int(table.weights.sum())
    if coordinator.floor == NO_TREE:
        opens = f" that opens with {','.join(opening)}" if opening else ""
        raise no_tree_error(replace(game, objective="average", max_guesses=None), opens)
    if coordinator.loss == NO_TREE:
        raise Stopped(coordinator.clock.stopped).before("the first tree was found")
    if coordinator.floor > coordinator.loss:
        raise InternalError(f"the tree loses {coordinator.loss}, which contradicts the search")
    nodes, counts = publish(table, coordinator.guesses, opening)
    forced = bool(opening and counts.first)
    least_guesses = min(counts.worst, 1)  # Nothing more is shown of the total or the worst.
    result = Result(
        **vars(counts),
        proven=coordinator.floor == coordinator.loss,
        forced_first=forced,
        opening=opening if forced and len(opening) > 1 else (),
        lower_bound=least_guesses * weight,
        worst_lower_bound=least_guesses,
        wins=weight - coordinator.loss,
        wins_bound=weight - coordinator.floor,
    )
    return verified(Tree(game, result, nodes), table)


def _with_least_total(
    found: Compilation, table: Table, settings: Settings, opening: tuple[str, ...], clock: Clock
) -> Compilation:
    """Every answer fits the cap, so the ordinary search gets the rest of the time to lower the total."""
    own, started, wins = found.tree.result, clock.seconds, found.tree.result.wins

    def report(progress: Progress) -> None:
        seconds = started + progress.seconds
        settings.on_progress(
            replace(progress, seconds=seconds, time_limit=clock.time_limit, wins=wins, wins_bound=wins)
        )

    ordinary = copy(table)
    ordinary.game = replace(table.game, objective="average")
    rest = replace(
        settings, time_limit=clock.time_limit and max(clock.time_limit - started, 1e-3), on_progress=report
    )
    try:
        other = search(ordinary.game, rest, opening or None, ordinary)
    except SearchStoppedError:
        return replace(found, search_seconds=clock.seconds)
    best = other.tree if other.tree.result.total <= own.total else found.tree
    bounds = {name: getattr(other.tree.result, name) for name in ("lower_bound", "worst_lower_bound")}
    result = replace(best.result, proven=True, wins=wins, wins_bound=wins, **bounds)
    tree = verified(Tree(table.game, result, best.nodes), table)
    return Compilation(tree, found.search_nodes + other.search_nodes, started + other.search_seconds, None)
