"""One moment of a game on several boards. A turn never changes, and keeps what is worked out for it."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from guesstree.companion.boards.advice import BoardsAdvice, Group, Position
from guesstree.companion.boards.moves import BoardsMove
from guesstree.companion.boards.solver import BoardsSolver
from guesstree.companion.companion import Companion
from guesstree.companion.words import Words

_ENDLESS = 2**31  # the guesses left where there is no cap


@dataclass(eq=False, repr=False)
class BoardsTurn:
    boards: tuple[Companion, ...]
    """Nothing plays on these. A move is made on forks of them."""
    words: Words
    cap: int | None
    _found: tuple[BoardsAdvice, float] | None = None
    """The last search's advice, and the time limit that it had."""

    @cached_property
    def history(self) -> tuple[BoardsMove, ...]:
        histories = [board.history for board in self.boards]
        longest = max(histories, key=len)
        return tuple(
            (guess, tuple(moves[row][1] if row < len(moves) else None for moves in histories))
            for row, (guess, _) in enumerate(longest)
        )

    @property
    def left(self) -> int | None:
        return None if self.cap is None else max(self.cap - len(self.history), 0)

    @cached_property
    def position(self) -> Position:
        groups = tuple(
            Group((self.words.unlisted_weights if unlisted else self.words.weights)(candidates), boards)
            for (candidates, unlisted), boards in sorted(self._alike.items())
        )
        return Position(
            self.boards[0].game, groups, _ENDLESS if self.left is None else self.left, self.words.withheld
        )

    @property
    def crowded(self) -> tuple[int, ...]:
        """The boards that have too few candidates between them for a different secret each."""
        return tuple(
            number
            for number, board in enumerate(self.boards, 1)
            if 0 < len(board.candidates) < self._alike[board.candidates, board.unlisted]
        )

    def known_advice(self) -> BoardsAdvice | None:
        if self._found:
            return self._found[0]
        position = self.position
        if (word := position.sure_word) is None:
            return None
        if self.crowded or not all(group.is_sure for group in position.groups):
            return BoardsAdvice(word)
        count, fits = position.boards, position.boards <= position.left
        return BoardsAdvice(word, float(count), count, True, fits, float(fits), cap_ruled_out=not fits)

    def advice(self, solver: BoardsSolver, time_limit: float) -> BoardsAdvice:
        """The best known here, after a search if that could add to it. Only more time repeats one."""
        known, found = self.known_advice(), self._found
        if known and (known.proven or self.crowded or (found and time_limit <= found[1])):
            return known
        advice = self._sparing_slurs(solver.solve(self.position, time_limit))
        self._found = advice, time_limit
        return advice

    def _sparing_slurs(self, advice: BoardsAdvice) -> BoardsAdvice:
        """The search may name any withheld candidate, as a last resort or once every guess must win.

        Another candidate is named in place of a slur, so a line that could come to that is not proven.
        """
        slurs, withheld = self.words.slurs, self.words.withheld
        for group in self.position.groups:
            others = [word for word in group.weights if word not in slurs]
            if group.is_sure or len(others) in (0, len(group.weights)):
                continue
            if advice.guess in slurs and advice.guess in group.weights:
                word = max(others, key=group.weights.__getitem__)
                return BoardsAdvice(word, cap_ruled_out=advice.cap_ruled_out)
            if not advice.within_cap or not withheld.isdisjoint(others):
                advice = replace(advice, proven=False)
        return advice

    @cached_property
    def _alike(self) -> Counter[tuple[tuple[str, ...], bool]]:
        return Counter((board.candidates, board.unlisted) for board in self.boards if not board.over)
