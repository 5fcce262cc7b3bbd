"""A game in progress: advice after any legal guess, hints, conflicts, corrections, hosting and the review.

`Boards` plays several games with the same guesses.

The compiler, and with it NumPy, is loaded only when a position needs a search. The names below are the public
interface. The modules inside this package may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from guesstree.companion.advice import Advice
from guesstree.companion.clues import Clues
from guesstree.companion.companion import Companion
from guesstree.companion.conflicts import Conflict, Fix
from guesstree.companion.hints import Hint, Hints
from guesstree.companion.host import Host
from guesstree.companion.review import Grade
from guesstree.companion.solver import Solver

if TYPE_CHECKING:
    from guesstree.companion.boards.advice import BoardsAdvice
    from guesstree.companion.boards.boards import Boards
    from guesstree.companion.boards.host import BoardsHost
    from guesstree.companion.boards.solver import BoardsSolver

__all__ = [
    "Advice",
    "Boards",
    "BoardsAdvice",
    "BoardsHost",
    "BoardsSolver",
    "Clues",
    "Companion",
    "Conflict",
    "Fix",
    "Grade",
    "Hint",
    "Hints",
    "Host",
    "Solver",
]

_BOARDS_MODULES = {
    "Boards": "boards",
    "BoardsAdvice": "advice",
    "BoardsHost": "host",
    "BoardsSolver": "solver",
}


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The names for several boards are loaded at their first use, so that one board starts sooner."""
        if name not in _BOARDS_MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.boards.{_BOARDS_MODULES[name]}"), name)
