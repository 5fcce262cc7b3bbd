"""Guesses that are the same move under other names."""

from dataclasses import replace
from itertools import combinations, product

import pytest
from brute_force import least_total

from guesstree.companion import Companion
from guesstree.companion.equivalence import are_equivalent
from guesstree.player import Game, load_tree

CODES = tuple(map("".join, product("123", repeat=3)))


@pytest.mark.parametrize("feedback", ["wordle", "matches", "pegs"])
@pytest.mark.parametrize("words", [CODES[:9] + CODES[13:14], tuple(c for c in CODES if "3" not in c)])
def test_equivalent_openers_have_the_same_least_total(feedback, words):
    game = Game(words, words, feedback=feedback)
    totals = {word: least_total(game, len(words), word) for word in words}
    pairs = [pair for pair in combinations(words, 2) if are_equivalent(game, *pair)]
    assert pairs or feedback == "wordle"
    assert all(totals[one] == totals[other] for one, other in pairs)


def test_whatever_tells_the_letters_apart_spoils_it():
    game = Game(CODES, CODES, feedback="pegs")
    assert are_equivalent(game, "112", "323")
    assert not are_equivalent(game, "112", "123")
    assert not are_equivalent(game, "123", "112")
    for change in ({"answers": CODES[1:]}, {"weights": (2,) + (1,) * 26}, {"avoid": ("111",)}):
        assert not are_equivalent(replace(game, **change), "112", "323")


def test_an_equivalent_opener_loses_nothing_however_short_the_search():
    companion = Companion(load_tree("mastermind-4x6"))
    companion.play("6454", "win")
    [grade] = companion.review(0.001)
    assert (grade.played.guess, grade.played.proven) == ("6454", True)
    assert grade.played.expected == grade.best.expected
