"""The way from several boards to the compiler."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from guesstree.companion.boards.advice import BoardsAdvice, Position

if TYPE_CHECKING:
    from guesstree.compiler.search.boards.adviser import Adviser


class BoardsSolver:
    """Searches for `Boards`, on one core. Any number of games and threads may share one.

    The compiler is loaded at the first search. `on_note` is as for `compile_game`.
    """

    def __init__(self, *, on_note: Callable[[str], None] | None = None) -> None:
        self._on_note = on_note
        self._adviser: Adviser | None = None

    def solve(self, position: Position, time_limit: float) -> BoardsAdvice:
        """One search, which a subclass may queue or limit in its own way."""
        from guesstree.compiler.search.boards.adviser import Adviser

        adviser = self._adviser = self._adviser or Adviser(self._on_note)
        verdict = adviser.advise(position.game, position.groups, position.left, position.withheld, time_limit)
        return BoardsAdvice(**verdict._asdict())
