"""Trees and hints for positions that no stored tree holds. It is the companion's way to the compiler."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from guesstree.companion.advice import Branch
from guesstree.companion.hints import Hints, best_hints
from guesstree.companion.words import Words
from guesstree.player import Game, NoTreeError, SearchStoppedError, Tree
from guesstree.player.lists.familiar import fit_to_show
from guesstree.player.rules.game import withheld

if TYPE_CHECKING:
    from guesstree.compiler.measures import Measurer
    from guesstree.compiler.search.boards.adviser import Adviser, Verdict
    from guesstree.compiler.search.boards.position import Groups
    from guesstree.compiler.tables.asked_replies import ReplyStore

_CELLS_A_SECOND = 200_000_000  # A position this large gets a second, which is about what a greedy tree takes.
_MORE_TIME = (1, 4, 16, 64)  # A search that ends without any tree is repeated with so many times as long.


class Solver:
    """Searches for a `Companion`. Any number of games and threads may share one.

    The compiler is loaded at the first search. `jobs` and `on_note` are as for `compile_game`.
    """

    def __init__(self, *, jobs: int | None = None, on_note: Callable[[str], None] | None = None) -> None:
        self._jobs, self._on_note = jobs, on_note
        self._measurer: Measurer | None = None
        self._store: ReplyStore | None = None
        self._adviser: Adviser | None = None

    def __getstate__(self) -> dict[str, object]:
        """A pickle leaves out the tables, and `on_note`, which belongs to this process."""
        return vars(self) | dict.fromkeys(("_measurer", "_store", "_adviser", "_on_note"))

    def boards(
        self, game: Game, groups: "Groups", left: int, withheld: frozenset[str], time_limit: float
    ) -> "Verdict":
        """The guess for several boards, with `left` guesses under the cap.

        A group is the weight of each of its candidates, and the number of boards that have those candidates.
        """
        from guesstree.compiler.search.boards.adviser import Adviser

        adviser = self._adviser = self._adviser or Adviser(self._on_note)
        return adviser.advise(game, groups, left, withheld, time_limit)

    def solve(self, position: Game, first: str | None, time_limit: float) -> Tree:
        """The best tree found within the position's cap, or failing that the one with most wins within it.

        `first` forces the next guess. SearchStoppedError means that even far more time gave no tree.
        """
        cap = position.max_guesses
        time_limit = max(time_limit, len(position.answers) * len(position.guesses) / _CELLS_A_SECOND)
        if cap is None:
            return self._any_tree(position, first, time_limit)
        try:
            return self.search(_shortest(position, cap), first, time_limit)
        except NoTreeError:
            tree = self._best_chance(position, first, time_limit)
            least_worst = max(tree.result.worst_lower_bound, cap + 1)
            return replace(tree, result=replace(tree.result, worst_lower_bound=least_worst))
        except SearchStoppedError:
            return self._undecided(position, cap, first, time_limit / 2)

    def search(self, game: Game, first: str | None, time_limit: float) -> Tree:
        """One run of the compiler, which a subclass may limit in its own way.

        The compiler takes Ctrl-C as the end of a search. Here it is meant for the whole game, so it raises
        KeyboardInterrupt.
        """
        from guesstree.compiler import compile_game
        from guesstree.compiler.compilation import unless_interrupted

        with self._remembering(game):
            return unless_interrupted(
                lambda: compile_game(
                    game, first=first, time_limit=time_limit, jobs=self._jobs, on_note=self._on_note
                )
            )

    def hints(self, position: Game, count: int) -> Hints:
        """The best guesses one step ahead. A table serves again for every position that follows its own."""
        from guesstree.compiler.measures import Measurer

        measurer = self._measurer
        if measurer is None or not measurer.covers(position):
            with self._remembering(position):
                measurer = self._measurer = Measurer(position, self._on_note)
        barred, candidates = withheld(position), position.answers
        measures = measurer.measure(candidates, set(position.guesses) - barred)
        is_playable = position.table is None  # A table's candidates are no guesses.
        if (
            barred
            and is_playable
            and not any(m.largest < len(candidates) or m.word in candidates for m in measures)
        ):
            measures = measurer.measure(candidates, fit_to_show(position, candidates))
        return best_hints(measures, candidates, count)

    def _best_chance(self, position: Game, first: str | None, time_limit: float) -> Tree:
        if position.max_guesses == 1 and position.finish.plays_secret:
            # The chance is plain, which leaves the search free to make the rest of the game short.
            return self._any_tree(_shortest(position, None), first or self._last_chance(position), time_limit)
        return self._any_tree(replace(position, objective="wins"), first, time_limit)

    def _undecided(self, position: Game, cap: int, first: str | None, time_limit: float) -> Tree:
        """Time ran out. A tree without the cap is the quickest to find, and often keeps it anyway."""
        if cap == 1:
            return self._best_chance(position, first, time_limit)
        tree = self._any_tree(_shortest(position, None), first, time_limit)
        if tree.result.worst <= cap:
            return tree
        with suppress(SearchStoppedError):
            likeliest = self.search(replace(position, objective="wins"), first, time_limit)
            if _wins(likeliest, cap) >= _wins(tree, cap):
                return likeliest
        return replace(tree, result=replace(tree.result, proven=False))

    def _last_chance(self, position: Game) -> str:
        """Only a candidate can win on the last guess: the likeliest, and of those the most telling."""
        from guesstree.compiler.measures import Measurer

        weights = dict(zip(position.answers, position.weights or [1] * len(position.answers), strict=True))
        words = weights.keys() - withheld(position) or weights.keys()
        most = max(weights[word] for word in words)
        likeliest = [word for word in words if weights[word] == most]
        with self._remembering(position):
            measurer = Measurer(replace(position, guesses=position.answers), self._on_note)
        measures = measurer.measure(position.answers, likeliest)
        return best_hints(measures, position.answers, 1).by_expected[0].word

    def _remembering(self, game: Game) -> AbstractContextManager[object]:
        """The user's rule is asked for each reply once, however many positions need it."""
        if game.scorer is None:
            return nullcontext()
        from guesstree.compiler.tables.asked_replies import ReplyStore

        self._store = self._store or ReplyStore()
        return self._store.in_use()

    def _any_tree(self, game: Game, first: str | None, time_limit: float) -> Tree:
        for factor in _MORE_TIME[:-1]:
            try:
                return self.search(game, first, time_limit * factor)
            except SearchStoppedError:
                continue
        return self.search(game, first, time_limit * _MORE_TIME[-1])


def _shortest(position: Game, cap: int | None) -> Game:
    """The position with the aim of a short game, which under `wins` is what is left once the cap is safe."""
    objective = position.objective.without_wins
    return replace(position, objective=objective, max_guesses=cap)


def _wins(tree: Tree, cap: int) -> int:
    depths = Branch(tree).depths(Words(tree.game).weights(tree.game.answers))
    assert depths is not None
    return sum(weight for depth, weight in depths.items() if depth <= cap)
