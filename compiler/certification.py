"""From a tree to its certificate."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from guesstree.compiler.compilation import compile_game, unless_interrupted
from guesstree.compiler.search.clock import Clock
from guesstree.compiler.settings import Progress, SearchOptions, Settings
from guesstree.player import (
    NoTreeError,
    Result,
    SearchStoppedError,
    Tree,
    VerificationError,
    verify,
)
from guesstree.player.files import StrPath, check_writable
from guesstree.player.tree.verifier import forced_opening

_QUICK_SEARCH_SECONDS = 3.0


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
    from guesstree.checker.table import check_has_rule  # A compile need not load these.
    from guesstree.compiler.certifier.file import write_certificate
    from guesstree.compiler.certifier.proving import FalseGoalError, prove

    settings = SearchOptions(time_limit, jobs, on_progress=on_progress, on_note=on_note).settings()
    check_writable(path)
    check_has_rule(tree.game)
    first = verify(tree).first
    opening = forced_opening(tree) or ((first,) if for_opener and first else ())
    clock = Clock(time_limit)
    _look_for_better(tree, opening, settings)
    try:
        certificate = prove(tree, opening, settings, clock)
    except FalseGoalError as error:
        raise _not_optimal(tree, opening, str(error)) from None
    return Certification(
        opening, len(certificate.claims), write_certificate(certificate, path), clock.seconds
    )


def _look_for_better(tree: Tree, opening: tuple[str, ...], settings: Settings) -> None:
    """The compiler finds a better tree far sooner than the certifier would."""
    seconds = min(_QUICK_SEARCH_SECONDS, settings.time_limit or _QUICK_SEARCH_SECONDS)
    with suppress(SearchStoppedError, NoTreeError):
        found = unless_interrupted(
            lambda: compile_game(
                tree.game,
                first=opening or None,
                time_limit=seconds,
                jobs=settings.jobs,
                on_note=settings.on_note,
            )
        )
        (theirs, better), (ours, _) = _merit(tree, found.result), _merit(tree, tree.result)
        if theirs < ours:
            raise _not_optimal(tree, opening, better)


def _merit(tree: Tree, result: Result) -> tuple[tuple[int, ...], str]:
    """Lower is better."""
    if result.wins is not None:
        return (-result.wins,), f"{result.wins} wins"
    if tree.game.objective == "minimax":
        return (result.worst, result.total), f"a worst case of {result.worst} and a total of {result.total}"
    return (result.total,), f"a total of {result.total}"


def _not_optimal(tree: Tree, opening: tuple[str, ...], better: str) -> VerificationError:
    lead = "false claim: the tree is not optimal" if tree.result.proven else "the tree is not optimal"
    another = f"another that opens with {','.join(opening)}" if opening else "another"
    return VerificationError(f"{lead}: it has {_merit(tree, tree.result)[1]}, and {another} has {better}")
