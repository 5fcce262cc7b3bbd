"""The built-in feedback rules, in the form that the tables are built from.

A word has features: each letter in its place, and the first, second... copy of each letter. Under these rules
the reply depends only on the features that the guess shares with the secret. So a rule is a value for each
feature of a guess, and the sum of the values of the shared features is a code for the reply.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np


def letter_codes(words: Sequence[Sequence[str]]) -> np.ndarray:
    """A number for each letter of each word in turn, which sorts as the letter does."""
    if len(plain := [word for word in words if isinstance(word, str)]) == len(words):
        return np.frombuffer("".join(plain).encode("utf-32-le", "surrogatepass"), np.uint32)
    letters = list(chain.from_iterable(words))
    code = {letter: code for code, letter in enumerate(sorted(set(letters)))}
    return np.array([code[letter] for letter in letters])


class Spelling:
    """Words, as `Game.spell` gives them, in arrays with a row for each word and a column for each place."""

    def __init__(self, words: Sequence[Sequence[str]]) -> None:
        alphabet, letters = np.unique(letter_codes(words), return_inverse=True)
        self.alphabet_size, self.length = len(alphabet), len(words[0])
        self.letters = letters.reshape(len(words), self.length)
        self.earlier = np.zeros_like(self.letters)  # copies of the same letter to the left
        self.copies = np.zeros_like(self.letters)  # copies of it in all
        self.smaller = np.zeros_like(self.letters)  # letters of the word that sort before it
        for place in range(self.length):
            letter = self.letters[:, place, None]
            same = letter == self.letters
            self.earlier[:, place + 1 :] += same[:, place + 1 :]
            self.copies += same
            self.smaller += letter < self.letters
        self.place_features = np.arange(self.length) * self.alphabet_size + self.letters
        self.copy_features = (self.length + self.earlier) * self.alphabet_size + self.letters


Values = Callable[[Spelling], np.ndarray | int]


@dataclass(frozen=True)
class FeatureRule:
    place_values: Values | None
    copy_values: Values | None
    codes: Callable[[int], Sequence[int]]  # those that can occur, rising, for words of a given length
    reveals: bool = False  # whether the code tells which features are shared

    def describe(self, spelling: Spelling) -> tuple[np.ndarray, np.ndarray]:
        """Each word's features, and their values."""
        kinds = [(spelling.place_features, self.place_values), (spelling.copy_features, self.copy_values)]
        used = [(ids, np.broadcast_to(values(spelling), ids.shape)) for ids, values in kinds if values]
        return np.hstack([ids for ids, _ in used]), np.hstack([values for _, values in used])


def _counts(length: int) -> range:
    return range(length + 1)


def _peg_codes(length: int) -> list[int]:
    pairs = ((right, shared) for right in _counts(length) for shared in range(right, length + 1))
    return [
        right * (length + 1) + shared for right, shared in pairs if (right, shared) != (length - 1, length)
    ]


FEATURE_RULES = {
    # A letter with c copies fills c digits in base 3: its coloured copies, plus c times its greens as bits.
    "wordle": FeatureRule(
        lambda word: 3**word.smaller * word.copies << word.earlier,
        lambda word: 3**word.smaller,
        lambda length: range(3**length),
        reveals=True,
    ),
    "matches": FeatureRule(lambda _: 1, None, _counts),
    "jotto": FeatureRule(None, lambda _: 1, _counts),
    "pegs": FeatureRule(lambda word: word.length + 1, lambda _: 1, _peg_codes),
}
