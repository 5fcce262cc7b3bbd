"""What a search for a tree ends with: a verified tree and its claims, or the reason why there is none."""

import math
from collections.abc import Sequence

from guesstree.compiler.search.key_trees import is_precise, publish_key
from guesstree.compiler.search.outline import outline
from guesstree.compiler.search.plan import Plan, Step
from guesstree.compiler.search.tree_nodes import publish
from guesstree.compiler.tables.key_table import KeyTable
from guesstree.compiler.tables.reply_table import Table
from guesstree.player import Game, NoTreeError, Result, Tree, VerificationError, verify
from guesstree.player.errors import InternalError
from guesstree.player.rules.game import withheld


def found_tree(
    table: Table, plan: Plan | None, opening: tuple[str, ...], bound: int, least_worst: int
) -> Tree:
    """The tree of a plan, given the search's bounds on the cost and on the worst case of any tree.

    A game of one answer has no plan, and needs no bounds, as there is nothing to choose.
    """
    if isinstance(table, KeyTable):
        return key_tree(
            table, outline(plan) if plan else [], plan.cost if plan else 0, opening, bound, least_worst
        )
    game, weight = table.game, int(table.weights.sum())
    nodes, counts = publish(table, plan, opening)
    if plan is None:
        if counts.worst > (game.depth_limit or counts.worst):
            raise no_tree_error(game, opens_with(opening))
        is_late = counts.worst > (game.max_guesses or counts.worst)
        cost = bound = weight * is_late if game.objective.counts_wins else int(counts.total)
        least_worst = counts.worst
    elif counts.total != plan.total or (cost := plan.cost) < bound or counts.worst < least_worst:
        raise InternalError(f"the tree totals {counts.total}, which contradicts the search")
    lower_bound, wins, wins_bound = bound, None, None
    if game.objective.counts_wins:  # Of the total it is only known that every answer takes a guess.
        least_worst = min(counts.worst, 1)
        lower_bound, wins, wins_bound = least_worst * weight, weight - cost, weight - bound
    forced = bool(opening and counts.first)
    result = Result(
        **vars(counts),
        proven=bound == cost and (least_worst == counts.worst or not game.objective.minds_worst),
        forced_first=forced,
        opening=opening if forced and len(opening) > 1 else (),
        lower_bound=lower_bound,
        worst_lower_bound=least_worst,
        wins=wins,
        wins_bound=wins_bound,
    )
    return verified(Tree(game, result, nodes), table)


def key_tree(
    table: KeyTable, steps: Sequence[Step], cost: int, opening: tuple[str, ...], bound: int, least_worst: int
) -> Tree:
    """As `found_tree`, for the steps of a key and their cost."""
    nodes, counts = publish_key(table, steps, cost)
    if cost < bound or counts.worst < least_worst:
        raise InternalError(f"the tree totals {counts.total}, which contradicts the search")
    is_least = (
        bound == cost and is_precise(table, cost, steps) and math.isclose(counts.total, table.total_of(cost))
    )
    result = Result(
        **vars(counts),
        proven=is_least and (least_worst == counts.worst or not table.game.objective.minds_worst),
        forced_first=bool(opening and steps),
        opening=opening if steps and len(opening) > 1 else (),
        lower_bound=counts.total if is_least else min(table.least_total(bound), counts.total),
        worst_lower_bound=least_worst,
    )
    return verified(Tree(table.game, result, nodes), table)


def verified(tree: Tree, table: Table) -> Tree:
    """No tree leaves the compiler until the verifier, which is apart from the search, has played it."""
    try:
        verify(tree)
    except VerificationError as error:
        doubt = ""  # The verifier asks a user's rule afresh, so the fault may be that rule's.
        if table.asked and table.game.scorer:
            table.asked.confirm(table.game, {node["guess"]: None for node in tree.nodes if "guess" in node})
            doubt = ", or else the rule now and then gives another reply to the same pair"
        raise InternalError(f"the search gave a faulty tree, which is not kept ({error}){doubt}") from error
    return tree


def opens_with(opening: tuple[str, ...]) -> str:
    return f" that opens with {','.join(opening)}" if opening else ""


def within_cap(game: Game) -> str:
    return f"within {game.max_guesses} guess{'' if game.max_guesses == 1 else 'es'}"


def no_tree_error(game: Game, opening: str) -> NoTreeError | InternalError:
    words = " with the words that may be suggested" if withheld(game) else ""
    if game.depth_limit is not None:
        return NoTreeError(f"proven: no tree{opening} finds every answer {within_cap(game)}{words}")
    # Guessing the candidates one by one finds the secret, if each is sure to tell itself from the others.
    # Failing that, some guess tells any two classes apart, but the mode or the user may have barred it.
    if game.rule.by_features or game.finish.plays_secret or not (game.mode.restricts or words):
        return InternalError(f"the search found no tree{opening}, though without a cap there always is one")
    mode = f" in {game.mode} mode" if game.mode.restricts else ""
    return NoTreeError(
        f"proven: no tree{opening} identifies every answer{mode}{words}, "
        "as some are told apart only by guesses that may not be played by then"
    )
