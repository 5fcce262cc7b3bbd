"""Trees and hints for positions that no stored tree holds."""

from collections.abc import Callable
from dataclasses import replace

from guesstree.compiler.compilation import compile_game
from guesstree.compiler.hints import Hinter, Hints
from guesstree.compiler.search.clock import SearchInterruptedError
from guesstree.player import Game, NoTreeError, SearchStoppedError, Tree

_MORE_TIME = (1, 4, 16, 64)  # A position too large for even a greedy tree within the limit gets these.


class Adviser:
    """The solver for a `Companion`. Any number of games and threads may share one."""

    def __init__(self, jobs: int | None = None, on_note: Callable[[str], None] | None = None) -> None:
        self._jobs, self._on_note = jobs, on_note
        self._hinter: tuple[Game, Hinter] | None = None

    def solve(self, position: Game, first: str | None, time_limit: float) -> Tree:
        """The best tree found within the position's cap, or failing that without it.

        Ctrl-C raises KeyboardInterrupt. SearchStoppedError means that even far more time gave no tree.
        """
        cap, undecided = position.max_guesses, False
        if cap is not None:
            try:
                return self._search(position, first, time_limit)
            except NoTreeError:
                if cap == 1 and first is None and position.finish == "guess":
                    first = self._last_chance(position)
            except SearchStoppedError:
                undecided = True
        tree = self._any_tree(replace(position, max_guesses=None), first, time_limit / (2 if cap else 1))
        if undecided and cap and tree.result.worst > cap:
            return replace(tree, result=replace(tree.result, proven=False))
        return tree

    def hints(self, position: Game, count: int = 3) -> Hints:
        """The best guesses one step ahead. A table serves again for every position that follows its own."""
        kept = self._hinter
        if kept is None or not _covers(kept[0], position):
            kept = self._hinter = position, Hinter(position, self._on_note)
        return kept[1].hints(position.answers, position.guesses, count)

    def _last_chance(self, position: Game) -> str:
        """Only a candidate can win on the last guess: the likeliest, and of those the most telling."""
        weights = position.weights or [1] * len(position.answers)
        most = max(weights)
        likeliest = [word for word, weight in zip(position.answers, weights, strict=True) if weight == most]
        hinter = Hinter(replace(position, guesses=position.answers), self._on_note)
        return hinter.hints(position.answers, likeliest, 1).by_expected[0].word

    def _any_tree(self, game: Game, first: str | None, time_limit: float) -> Tree:
        for factor in _MORE_TIME[:-1]:
            try:
                return self._search(game, first, time_limit * factor)
            except SearchStoppedError:
                continue
        return self._search(game, first, time_limit * _MORE_TIME[-1])

    def _search(self, game: Game, first: str | None, seconds: float) -> Tree:
        """The compiler takes Ctrl-C as the end of a search, but here it is meant for the whole game."""
        try:
            search = compile_game(
                game, first=first, time_limit=seconds, jobs=self._jobs, on_note=self._on_note
            )
        except SearchInterruptedError:
            raise KeyboardInterrupt from None
        if search.stopped == "interrupt":
            raise KeyboardInterrupt
        return search.tree


def _covers(game: Game, position: Game) -> bool:
    return (
        (game.feedback, game.finish) == (position.feedback, position.finish)
        and set(game.answers).issuperset(position.answers)
        and set(game.guesses).issuperset(position.guesses)
    )
