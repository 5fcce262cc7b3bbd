"""Guess the Word in the puzzle's own shape: compile the list, then play it."""

import unicodedata
import warnings
from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from guesstree.compiler.compilation import compile_game
from guesstree.compiler.search.clock import SearchInterruptedError
from guesstree.player import Game, InputError, NoTreeError, SearchStoppedError, Tree, load_game
from guesstree.player.lists.reader import fold
from guesstree.player.oracles.master import ALLOWED_GUESSES, AnyMaster, check_budget, find_secret_word

# A search goes on improving its tree until its limit, so the first limit is short and the later ones grow.
_FIRST_SECONDS = 0.04
_GROWTH = 4
_TRIES_WITHIN_BUDGET = 6  # 55 s in all


class Solution:
    """The class that the puzzle asks for."""

    def findSecretWord(
        self, words: Iterable[str], master: AnyMaster, allowed_guesses: int = ALLOWED_GUESSES
    ) -> str:
        """Guess the secret through `master.guess`, within the budget whichever word it is, and return it.

        Where that cannot be promised, warn before the first guess, and play the best tree without a cap.
        """
        check_budget(allowed_guesses)
        if isinstance(words, str) or not isinstance(words, Iterable):
            raise InputError(f"words must be a list of words, not {words!r:.40}")
        words = list(words)
        game = load_game(words, feedback="matches")
        speller = _Speller(words, master)
        tree, doubt = _plan(game, allowed_guesses)
        if doubt:
            warnings.warn(doubt, stacklevel=2)
        return speller.spellings[find_secret_word(tree, speller)]


class _Speller:
    """Gives a master each word as the caller wrote it. Trees hold words in lower case."""

    def __init__(self, words: list[str], master: AnyMaster) -> None:
        seen: dict[str, str] = {}
        for letter in sorted(set(unicodedata.normalize("NFC", "".join(words)))):
            if (other := seen.setdefault(fold(letter), letter)) != letter:
                raise InputError(f"the words have both {other!r} and {letter!r}; write them in one case")
        self.spellings = {fold(word.strip()): word for word in words}
        self._master = master

    def guess(self, word: str) -> int:
        return self._master.guess(self.spellings[word])


def _plan(game: Game, budget: int) -> tuple[Tree, str | None]:
    """The tree to play, and a warning if it can overrun the budget."""
    try:
        capped = replace(game, max_guesses=min(budget, len(game.answers)))
        if tree := _first_tree(capped, range(_TRIES_WITHIN_BUDGET)):
            return tree, None
        cause = "the search neither found nor ruled out a tree that always fits it"
    except NoTreeError:
        cause = "it is proven that no strategy always fits it"
    tree = _first_tree(game, count())
    assert tree
    result = tree.result
    if result.worst <= budget:
        return tree, None
    fitting = sum(secrets for guesses, secrets in result.histogram.items() if guesses <= budget)
    return tree, (
        f"the budget of {budget} cannot be promised: {cause}; playing the best tree found without a cap, "
        f"in which {fitting} of {result.answers} secrets fit the budget and the worst takes {result.worst}"
    )


def _first_tree(game: Game, tries: Iterable[int]) -> Tree | None:
    """The tree of the first try that has time to find one. Ctrl-C ends the whole call, not only a try."""
    for attempt in tries:
        try:
            search = compile_game(game, time_limit=_FIRST_SECONDS * _GROWTH**attempt, jobs=1)
        except SearchInterruptedError:
            raise KeyboardInterrupt from None
        except SearchStoppedError:
            continue
        if search.stopped == "interrupt":
            raise KeyboardInterrupt
        return search.tree
    return None
