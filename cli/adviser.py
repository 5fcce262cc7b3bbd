"""The compiler's adviser, loaded when a game first needs it."""

import atexit
import gc
from functools import cached_property
from typing import TYPE_CHECKING

from guesstree.cli.terminal.output import note
from guesstree.player import Game, Tree

if TYPE_CHECKING:
    from guesstree.companion.solver import Adviser
    from guesstree.compiler.hints import Hints


class LazyAdviser:
    @cached_property
    def _adviser(self) -> "Adviser":
        from guesstree.companion.solver import Adviser

        # At exit Python would spend a fifth of a second collecting Numba's objects.
        atexit.register(gc.freeze)
        return Adviser(on_note=note)

    def solve(self, position: Game, first: str | None, time_limit: float) -> Tree:
        return self._adviser.solve(position, first, time_limit)

    def hints(self, position: Game) -> "Hints":
        return self._adviser.hints(position)
