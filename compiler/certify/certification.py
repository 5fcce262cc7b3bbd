"""From a tree to its certificate."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from guesstree.checker.certificate import NO_TREE, NONE, Certificate
from guesstree.checker.check import goals
from guesstree.checker.table import build_table, digest
from guesstree.compiler.certify.claims import Claims
from guesstree.compiler.certify.file import write_certificate
from guesstree.compiler.certify.prover import Prover, Tuning
from guesstree.compiler.compilation import compile_game
from guesstree.compiler.search.clock import Clock, SearchInterruptedError, Stopped
from guesstree.compiler.settings import Progress, SearchOptions, Settings
from guesstree.player import NoTreeError, Result, SearchStoppedError, Tree, VerificationError, verify
from guesstree.player.files import StrPath, check_writable
from guesstree.player.tree.verifier import forced_opening

_QUICK_SEARCH_SECONDS = 3.0
_REPORT_SECONDS = 0.2


@dataclass(frozen=True)
class Certification:
    """A certificate that has been written, for the trees that play the `opening`, which may be empty."""

    opening: tuple[str, ...]
    claims: int
    size: int
    """In bytes."""
    seconds: float


def certify(
    tree: Tree,
    path: StrPath,
    *,
    for_opener: bool = False,
    time_limit: float | None = None,
    jobs: int | None = None,
    on_progress: Callable[[Progress], None] | None = None,
    on_note: Callable[[str], None] | None = None,
) -> Certification:
    """Write a certificate that a tree is optimal, for `guesstree.checker` to check.

    It covers all trees, or if the tree's opening was forced or with `for_opener`, those that open as it does.
    Raises VerificationError if there is a better tree, and SearchStoppedError at the time limit or Ctrl-C.
    """
    settings = SearchOptions(time_limit, jobs, on_progress=on_progress, on_note=on_note).settings()
    check_writable(path)
    first = verify(tree).first
    opening = forced_opening(tree) or ((first,) if for_opener and first else ())
    clock = Clock(time_limit)
    _look_for_better(tree, opening, settings)
    certificate = prove(tree, opening, settings, clock)
    return Certification(opening, len(certificate.claims), write_certificate(certificate, path), clock.seconds)


def prove(
    tree: Tree, opening: tuple[str, ...], settings: Settings, clock: Clock, tuning: Tuning | None = None
) -> Certificate:
    """The certificate for a verified tree. It takes nothing from the compiler's search."""
    table, stage, reported = build_table(tree.game, opening), "", 0.0

    def tick() -> None:
        nonlocal reported
        clock.check()
        if clock.seconds - reported >= _REPORT_SECONDS:
            reported, counts = clock.seconds, prover.openers if stage == "proving" else (claims.count, 0)
            times = reported, clock.seconds_left
            report = Progress(stage, tree.result.total, None, 0, *counts, *times, time_limit=clock.time_limit)
            settings.on_progress(report)

    prover = Prover(table, settings.threads, tuning or Tuning(), settings.on_note, tick)
    claims = Claims(prover)
    try:
        with clock.catching_interrupts():
            for left, bound in goals(tree):
                goal, stage = np.array([NONE, 0, 0, left, len(opening), bound]), "proving"
                if (cost := prover.decide(goal, any_tree=bound == NO_TREE)) < bound:
                    raise _not_optimal(tree, opening, *_better(tree, left, bound, cost))
                stage = "gathering claims"
                claims.add_goal(goal)
    except Stopped as stop:
        raise stop.before("the certificate was complete, so none is written") from None
    return Certificate(digest(tree.game, table), opening, *claims.tables())


def _better(tree: Tree, left: int, bound: int, cost: int) -> tuple[str, str]:
    """What a tree achieves whose cost is below a goal's bound, and what this tree does."""
    result = tree.result
    if bound == NO_TREE:
        return f"a worst case of {left} or less", f"a worst case of {result.worst}"
    if result.wins is not None:
        return f"{result.wins + bound - cost} wins", f"{result.wins} wins"
    return f"a total of {cost}", f"a total of {result.total}"


def _look_for_better(tree: Tree, opening: tuple[str, ...], settings: Settings) -> None:
    """The compiler finds a better tree far sooner than the certifier would."""
    seconds = min(_QUICK_SEARCH_SECONDS, settings.time_limit or _QUICK_SEARCH_SECONDS)
    with suppress(SearchStoppedError, NoTreeError):
        try:
            found = compile_game(
                tree.game, first=opening or None, time_limit=seconds, jobs=settings.jobs, on_note=settings.on_note
            )
        except SearchInterruptedError:
            raise KeyboardInterrupt from None
        if found.stopped == "interrupt":
            raise KeyboardInterrupt
        (theirs, better), (ours, own) = (_merit(tree, each.result) for each in (found.tree, tree))
        if theirs < ours:
            raise _not_optimal(tree, opening, better, own)


def _merit(tree: Tree, result: Result) -> tuple[tuple[int, ...], str]:
    """Lower is better."""
    if result.wins is not None:
        return (-result.wins,), f"{result.wins} wins"
    if tree.game.objective == "minimax":
        return (result.worst, result.total), f"a worst case of {result.worst} and a total of {result.total}"
    return (result.total,), f"a total of {result.total}"


def _not_optimal(tree: Tree, opening: tuple[str, ...], better: str, own: str) -> VerificationError:
    lead = "false claim: the tree is not optimal" if tree.result.proven else "the tree is not optimal"
    another = f"another that opens with {','.join(opening)}" if opening else "another"
    return VerificationError(f"{lead}: it has {own}, and {another} has {better}")
