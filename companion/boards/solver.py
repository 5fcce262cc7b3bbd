"""The way from several boards to the compiler."""

from collections.abc import Callable

from guesstree.companion.boards.advice import BoardsAdvice, Position


class BoardsSolver:
    """Searches for `Boards`, on one core. Any number of games and threads may share one."""

    def __init__(self, *, on_note: Callable[[str], None] | None = None) -> None:
        self._on_note = on_note

    def solve(self, position: Position, time_limit: float) -> BoardsAdvice:
        weights = min((group.weights for group in position.groups), key=len)
        return BoardsAdvice(position.sure_word or max(weights, key=weights.__getitem__))
