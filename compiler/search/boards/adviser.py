"""The guess for several boards, which is one call of the kernel."""

from collections.abc import Callable
from typing import NamedTuple

from guesstree.compiler.kernels.boards.state import RESULT_UNIT
from guesstree.compiler.search.boards.position import Groups, Position
from guesstree.player import Game


class Verdict(NamedTuple):
    """The fields are those of `guesstree.companion.BoardsAdvice`."""

    guess: str
    expected: float
    guaranteed: int | None
    proven: bool
    within_cap: bool
    chance: float
    cap_ruled_out: bool


def advise(
    game: Game,
    groups: Groups,
    left: int,
    withheld: frozenset[str],
    time_limit: float,
    on_note: Callable[[str], None] | None = None,
) -> Verdict:
    """No group may have more boards than candidates. `left` is the guesses left under the cap.

    The time limit stands for a count of work, so the advice is the same on a busy machine as on an idle one.
    """
    position = Position(game, groups, left, withheld, time_limit)
    position.ask(on_note)
    found = position.verdict
    return Verdict(
        guess=position.words[found.guess],
        expected=found.expected / RESULT_UNIT,
        guaranteed=found.guaranteed or None,
        proven=bool(found.proven),
        within_cap=bool(found.within_cap),
        chance=found.chance / RESULT_UNIT,
        cap_ruled_out=bool(found.cap_ruled_out),
    )
