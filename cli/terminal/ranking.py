"""A ranking of openers, whole or cut short, as a table or as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from guesstree.cli.terminal.output import note, plural, say, say_json, table
from guesstree.player import Game
from guesstree.player.rules.replies import show_word

if TYPE_CHECKING:
    from guesstree.compiler import RankedOpener

_BOUNDS_SHOWN = 10


def show_ranking(
    game: Game, proven: Sequence["RankedOpener"], bounds: Mapping[str, int], *, as_json: bool
) -> None:
    """`bounds` are those of the openers that a stopped ranking has not solved, lowest first."""
    is_minimax = game.objective == "minimax"
    if as_json:
        keys = ("word", "total", "worst") if is_minimax else ("word", "total")
        solved = [{key: getattr(opener, key) for key in keys} for opener in proven]
        rest = [dict.fromkeys(keys) | {"word": word, "lower_bound": bound} for word, bound in bounds.items()]
        say_json(solved + rest)
    elif proven or bounds:
        rows = [
            ("rank", "question" if game.table else "word", "total", "average", "worst"),
            *_rows(game, proven, bounds),
        ]
        say(table([row if is_minimax else row[:-1] for row in rows]))
        if hidden := list(bounds.values())[_BOUNDS_SHOWN:]:
            others = plural(len(hidden), "other opener totals", "other openers total")
            note(f"{others} at least {hidden[0]}; --json lists every bound.")


def _rows(
    game: Game, proven: Sequence["RankedOpener"], bounds: Mapping[str, int]
) -> Iterator[tuple[object, ...]]:
    """Equal openers share a rank. It is "?" while an opener that is not solved might yet come before."""
    weight = sum(game.weights) if game.weights else len(game.answers)
    # Under minimax an opener with any total may come first, by its worst case.
    least = 0 if game.objective == "minimax" else min(bounds.values(), default=0)
    ranks: dict[tuple[int, int | None], int] = {}
    for place, opener in enumerate(proven, 1):
        if (total := opener.total) is None:
            yield "-", show_word(game, opener.word), "none", "none", "none"
        else:
            rank = "?" if bounds and total > least else ranks.setdefault((total, opener.worst), place)
            yield rank, show_word(game, opener.word), total, f"{total / weight:.4f}", opener.worst
    for word, bound in islice(bounds.items(), _BOUNDS_SHOWN):
        yield "?", show_word(game, word), f">={bound}", f">={bound * 10_000 // weight / 10_000:.4f}", "?"
