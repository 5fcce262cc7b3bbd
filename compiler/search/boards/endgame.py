"""Run the exact search of a position, and decide what it has proven."""

from typing import NamedTuple

from guesstree.compiler.kernels.boards.state import ROUNDING, UNCAPPED
from guesstree.compiler.search.boards.position import Line, Position

_NO_CUTOFF = 1 << 17


class Found(NamedTuple):
    line: Line
    proven: bool = False
    cap_ruled_out: bool = False


class Endgame:
    """A search that can be cut short, and then go on with what it has learnt."""

    def __init__(self, position: Position, work: int) -> None:
        self._position = position
        # Knowing more can take away a withheld word that a line relies on as its last resort. Playing a sure
        # word at once is then not known to be best, so nothing is called proven where that may happen.
        self._is_sound = not position.prepare_exact(work)
        self._best: Line | None = None

    def solve(self, first: list[int], work: int) -> Found | None:
        """Try these guesses, and then all others. None means that not even the first was worked out."""
        position = self._position
        position.allow(work)
        for guess in *first, None:
            self._consider(guess)
            if position.stopped:
                if guess == first[0] and not (self._best and self._best.guess == guess):
                    return None
                break
        best = self._best
        assert best and best.worst is not None
        if position.stopped or position.spare == UNCAPPED or best.worst <= position.spare:
            return Found(best, self._is_sound and not position.stopped)

        # A small risk of a lost game may have been worth its price. A line without any still comes first.
        safe = position.solve(None, _NO_CUTOFF, must_keep_cap=True)
        is_shown = self._is_sound and not position.stopped
        if safe:
            return Found(safe, is_shown)
        # With no miss to spare any candidate may be named, which is a last resort too.
        return Found(best, is_shown and not position.barred[position.columns].any(), cap_ruled_out=is_shown)

    def _consider(self, guess: int | None) -> None:
        """Keep the better line, and of equals the one with the lower worst, as the kernel does."""
        best = self._best
        if best is None:
            self._best = self._position.solve(guess, _NO_CUTOFF)
            return
        assert best.worst is not None
        is_open = best.cost < best.worst - 1 + ROUNDING or best.loss > 0
        line = self._position.solve(guess, best.cost + (ROUNDING if is_open else -ROUNDING))
        if line and (line.cost < best.cost - ROUNDING or (line.worst or 0) < best.worst):
            self._best = line
