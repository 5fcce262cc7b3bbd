"""Candidates as the terminal lists them."""

from collections.abc import Sequence

from guesstree.cli.terminal.views import names
from guesstree.player import Game
from guesstree.player.lists.familiar import fit_to_show

_MOST_SHOWN = 200


def name_candidates(game: Game, candidates: Sequence[str], most: int = _MOST_SHOWN) -> str:
    """Slurs, and the words past the first `most`, are only counted."""
    shown = fit_to_show(game, candidates)[:most]
    more = f" and {len(candidates) - len(shown)} more" if len(shown) < len(candidates) else ""
    return names(game, shown) + more
