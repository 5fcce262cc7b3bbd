"""The two strategies that look one guess ahead. Ties go to the first word in the alphabet."""

from collections.abc import Callable

import numpy as np

from guesstree.study.dictionary import Dictionary, Ids

Chooser = Callable[[Dictionary, Ids], int]
"""The guess to play, given the candidates."""

# The heuristic enters each stage at this many candidates. The paper gives no thresholds, so both are ours.
ELIMINATION_STAGE = 500
VARIANCE_STAGE = 50


def heuristic(dictionary: Dictionary, candidates: Ids) -> int:
    """The paper's solver after its random opener: a candidate, chosen by how many are left."""
    count = len(candidates)
    if count > ELIMINATION_STAGE:
        merit = dictionary.distinct_letters[candidates]
    elif count > VARIANCE_STAGE:
        # A part of size s turns up s times in `count`, and then eliminates all but s.
        merit = -(dictionary.sizes_left(candidates, candidates) ** 2).sum(axis=0)
    else:
        # The variance times count squared is a whole number, so rounding never breaks a tie.
        sizes, replies = dictionary.part_sizes(candidates, candidates), np.arange(dictionary.length + 1)
        merit = count * (replies**2 @ sizes) - (replies @ sizes) ** 2
    return int(candidates[merit.argmax()])


def greedy_minimax(dictionary: Dictionary, candidates: Ids) -> int:
    """The word of the whole dictionary whose largest part is smallest, and a candidate if one ties."""
    largest = dictionary.sizes_left(dictionary.everything, candidates).max(axis=0)
    best_candidate = candidates[largest[candidates].argmin()]
    return int(best_candidate if largest[best_candidate] == largest.min() else largest.argmin())


class Baseline:
    """Plays whole games with a chooser, which it asks once for each position."""

    def __init__(self, dictionary: Dictionary, choose: Chooser) -> None:
        self._dictionary, self._choose = dictionary, choose
        self._chosen: dict[tuple[tuple[int, int], ...], int] = {}

    def play(self, secret: str, opener: int | None = None) -> list[str]:
        """The guesses of one game."""
        dictionary = self._dictionary
        target, candidates = dictionary.ids[secret], dictionary.everything
        moves: tuple[tuple[int, int], ...] = ()
        while dictionary.must_guess or not dictionary.are_anagrams(candidates):
            if not moves and opener is not None:
                guess = opener
            elif moves in self._chosen:
                guess = self._chosen[moves]
            else:
                guess = self._chosen[moves] = self._choose(dictionary, candidates)
            replies = dictionary.replies(guess)
            moves += ((guess, int(replies[target])),)
            candidates = candidates[replies[candidates] == replies[target]]
            if dictionary.must_guess:
                if guess == target:
                    break
                candidates = candidates[candidates != guess]
        return [dictionary.words[guess] for guess, _ in moves]
