"""From a tree to its certificate."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from guesstree.compiler.compilation import compile_game, unless_interrupted
from guesstree.compiler.search.clock import Clock
from guesstree.compiler.settings import Progress, SearchOptions, Settings
from guesstree.player import (
    NoTreeError,
    SearchStoppedError,
    Tree,
    VerificationError,
    verify,
)
from guesstree.player.files import StrPath, check_writable, write_bytes
from guesstree.player.tree.model import merit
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
    settings = SearchOptions(time_limit, jobs, on_progress=on_progress, on_note=on_note).settings()
    check_writable(path)
    done, content = make_certificate(tree, for_opener, settings)
    write_bytes(path, content)
    return done


def make_certificate(tree: Tree, for_opener: bool, settings: Settings) -> tuple[Certification, bytes]:
    """As `certify`, but the content of the file is returned and not written."""
    from guesstree.checker.table import check_has_rule  # A compile need not load these.
    from guesstree.compiler.certifier.file import certificate_bytes
    from guesstree.compiler.certifier.proving import FalseGoalError, prove

    check_has_rule(tree.game)
    first = verify(tree).first
    opening = forced_opening(tree) or ((first,) if for_opener and first else ())
    clock = Clock(settings.time_limit)
    _look_for_better(tree, opening, settings)
    try:
        certificate = prove(tree, opening, settings, clock)
    except FalseGoalError as error:
        raise _not_optimal(tree, opening, str(error)) from None
    content = certificate_bytes(certificate)
    return Certification(opening, len(certificate.claims), len(content), clock.seconds), content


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
        (theirs, better), (ours, _) = merit(found), merit(tree)
        if theirs < ours:
            raise _not_optimal(tree, opening, better)


def _not_optimal(tree: Tree, opening: tuple[str, ...], better: str) -> VerificationError:
    lead = "false claim: the tree is not optimal" if tree.result.proven else "the tree is not optimal"
    another = f"another that opens with {','.join(opening)}" if opening else "another"
    return VerificationError(f"{lead}: it has {merit(tree)[1]}, and {another} has {better}")
