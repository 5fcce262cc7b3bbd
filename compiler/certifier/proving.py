"""Decide each goal of a tree, and gather the claims that it rests on."""

import numpy as np

from guesstree.checker.certificate import NO_TREE, NONE, Certificate
from guesstree.checker.check import goals
from guesstree.checker.table import build_table, digest
from guesstree.compiler.certifier.claims import Claims
from guesstree.compiler.certifier.prover import Prover, Tuning
from guesstree.compiler.search.clock import Clock, Stopped
from guesstree.compiler.settings import Progress, Settings
from guesstree.player import Tree

_REPORT_SECONDS = 0.2
_SURVEYING, _PROVING, _GATHERING = "bounding parts", "ruling out openers", "gathering claims"


class FalseGoalError(Exception):
    """The argument says what a better tree has, as in "a total of 7920"."""


def prove(
    tree: Tree, opening: tuple[str, ...], settings: Settings, clock: Clock, tuning: Tuning | None = None
) -> Certificate:
    """The certificate for a verified tree. It takes nothing from the compiler's search."""
    table, stage, reported = build_table(tree.game, opening), "", 0.0

    def tick() -> None:
        nonlocal reported
        clock.check()
        if clock.seconds - reported >= _REPORT_SECONDS:
            counts = {_SURVEYING: prover.surveyed, _PROVING: prover.openers}.get(stage, (claims.count, 0))
            reported = clock.seconds
            times = reported, clock.seconds_left
            report = Progress(stage, tree.result.total, None, 0, *counts, *times, time_limit=clock.time_limit)
            settings.on_progress(report)

    prover = Prover(table, settings.threads, tuning or Tuning(), settings.on_note, tick)
    claims = Claims(prover)
    try:
        with clock.catching_interrupts():
            for left, bound in goals(tree):
                prover.ask_for(any_tree=bound == NO_TREE)
                if bound < NO_TREE:
                    stage = _SURVEYING
                    prover.survey(left)
                goal, stage = np.array([NONE, 0, 0, left, len(opening), bound]), _PROVING
                if (cost := prover.decide(goal)) < bound:
                    raise FalseGoalError(_achieved(tree, left, bound, cost))
                stage = _GATHERING
                claims.add_goal(goal)
    except Stopped as stop:
        raise stop.before("the certificate was complete, so none is written") from None
    return Certificate(digest(tree.game, table), opening, *claims.tables())


def _achieved(tree: Tree, left: int, bound: int, cost: int) -> str:
    if bound == NO_TREE:
        return f"a worst case of {left} or less"
    return f"a total of {cost}" if tree.result.wins is None else f"{tree.result.wins + bound - cost} wins"
