"""The tool that takes slurs out of the bundled trees. Harmless words stand in for them here."""

import importlib

import pytest
from sample_trees import ILLS

from guesstree.compiler import compile_tree
from guesstree.player import GuesstreeError, verify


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
    with pytest.raises(GuesstreeError, match="15, not the proven 11"):
        without(compile_tree(ILLS, guesses=["fudgy"]), {"fudgy"})
