"""A Jotto game as arrays, which scores many guesses against many candidates at once.

A word's features are the first, second... copy of each of its letters, and a reply is the number of features
that guess and secret share. Adding up a few rows of bytes gives that so quickly that no reply table is kept.
"""

import numpy as np
import numpy.typing as npt

from guesstree.player import Game

Ids = npt.NDArray[np.intp]
"""Places of words in the dictionary, in rising and so in alphabetical order."""

_BLOCK_CELLS = 1 << 19  # A block of replies stays in the processor's cache.
_BLOCK_ROWS = 255  # Its counts fit in a byte.


class Dictionary:
    """The answers of a game, which are also its guesses."""

    def __init__(self, game: Game) -> None:
        self.words, self.length = game.answers, game.length
        self.must_guess = game.finish.plays_secret
        self.ids = {word: place for place, word in enumerate(self.words)}
        self.everything: Ids = np.arange(len(self.words))
        self.distinct_letters = np.array([len(set(word)) for word in self.words])
        numbers: dict[tuple[str, int], int] = {}
        self._features = np.array(
            [
                [
                    numbers.setdefault((letter, word[:i].count(letter)), len(numbers))
                    for i, letter in enumerate(word)
                ]
                for word in self.words
            ]
        )
        self._holders = np.zeros((len(numbers), len(self.words)), np.uint8)
        self._holders[self._features, self.everything[:, None]] = 1

    def replies(self, guess: int) -> npt.NDArray[np.uint8]:
        """The letters that each word shares with a guess."""
        shared: npt.NDArray[np.uint8] = self._holders[self._features[guess]].sum(axis=0, dtype=np.uint8)
        return shared

    def are_anagrams(self, candidates: Ids) -> bool:
        """Whether no guess can tell these candidates apart by its count."""
        return bool((self.replies(int(candidates[0]))[candidates] == self.length).all())

    def part_sizes(self, guesses: Ids, candidates: Ids) -> npt.NDArray[np.int64]:
        """How many candidates give each reply (a row) to each guess (a column)."""
        holders = self._holders if len(guesses) == len(self.words) else self._holders.take(guesses, axis=1)
        sizes = np.zeros((self.length + 1, len(guesses)), np.int32)
        step = min(max(_BLOCK_CELLS // len(guesses), 1), _BLOCK_ROWS)
        for start in range(0, len(candidates), step):
            first, *others = self._features[candidates[start : start + step]].T
            replies = holders[first]
            for features in others:
                replies += holders[features]
            for reply, row in enumerate(sizes):
                row += (replies == reply).view(np.uint8).sum(axis=0, dtype=np.uint8)
        return sizes.astype(np.int64)

    def sizes_left(self, guesses: Ids, candidates: Ids) -> npt.NDArray[np.int64]:
        """`part_sizes` without the candidate that a guess wins, where the secret must be played."""
        sizes = self.part_sizes(guesses, candidates)
        if self.must_guess:
            sizes[self.length] -= np.isin(guesses, candidates)
        return sizes
