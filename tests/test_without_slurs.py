"""The tool that takes slurs out of the bundled trees. Harmless words stand in for them here."""

import importlib
from dataclasses import replace

import pytest
from sample_trees import ILLS

from guesstree.compiler import compile_tree
from guesstree.player import verify


@pytest.fixture
def without(repository, monkeypatch):
    monkeypatch.syspath_prepend(repository)
    return importlib.import_module("tools.without_slurs").without


def test_an_equally_good_probe_takes_the_place_of_an_avoided_one(without):
    tree = compile_tree(ILLS, guesses=["fudgy", "pudgy"])
    mended = without(tree, {tree.result.first})
    assert {tree.result.first, mended.result.first} == {"fudgy", "pudgy"}
    assert (mended.game, verify(mended).total, mended.result.proven) == (tree.game, 11, True)
    assert without(tree, {"other"}) == tree


def test_a_proven_total_is_never_given_up(without):
    tree = compile_tree(ILLS, guesses=["fudgy"])  # Without fudgy the total is 15, not 11.
    assert without(tree, {"fudgy"}) == tree


def test_a_tree_that_is_not_proven_gives_up_its_total(without):
    tree = compile_tree(ILLS, guesses=["fudgy"])
    mended = without(replace(tree, result=replace(tree.result, proven=False)), {"fudgy"})
    assert (mended.result.total, mended.result.lower_bound, mended.result.proven) == (15, 11, False)
