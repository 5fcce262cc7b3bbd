"""Verify and import hold a tree to its opening, and to the words that may be suggested."""

from dataclasses import replace

import pytest

from guesstree.compiler import compile_game
from guesstree.player import Game, InputError, VerificationError, save_tree, verify
from guesstree.player.exchange import export_tree, import_tree

ILLS = "drill", "frill", "grill", "krill", "prill"
GAME = Game(ILLS, tuple(sorted([*ILLS, "fudgy"])))


def under(tree, **rules):
    return replace(tree, game=replace(tree.game, **rules))


def claiming(tree, **claims):
    return replace(tree, result=replace(tree.result, **claims))


def test_an_opening_must_be_played_and_forced():
    tree = compile_game(GAME, first="drill,fudgy").tree
    with pytest.raises(VerificationError, match="the guess is 'fudgy', but the opening has 'frill'"):
        verify(claiming(tree, opening=("drill", "frill")))
    with pytest.raises(VerificationError, match="an opening must be forced"):
        verify(claiming(tree, forced_first=False))


def test_a_withheld_probe_is_a_fault_unless_it_is_forced():
    with pytest.raises(VerificationError, match="fudgy may not be suggested, and is not a candidate"):
        verify(under(compile_game(GAME).tree, avoid=("fudgy",)))
    for first in "fudgy", "drill,fudgy":
        tree = compile_game(GAME, first=first).tree
        assert verify(under(tree, suggest=ILLS)).total == tree.result.total


def test_a_withheld_candidate_is_played_only_as_a_last_resort():
    tree = compile_game(GAME).tree  # After fudgy, only krill and prill are left together.
    assert verify(under(tree, avoid=("krill", "prill"))).total == 11
    chosen = tree.nodes[tree.nodes[0]["next"]["00000"]]["guess"]
    with pytest.raises(VerificationError, match=f"{chosen} may not be suggested, and .rill would tell"):
        verify(under(tree, avoid=(chosen,)))


def test_import_names_the_line_of_a_withheld_word(tmp_path):
    (path := tmp_path / "paths.txt").write_text(export_tree(compile_game(GAME).tree, "paths"))
    with pytest.raises(InputError, match="line 1: fudgy may not be suggested"):
        import_tree(path, replace(GAME, avoid=("fudgy",)))
    assert import_tree(path, replace(GAME, avoid=("krill", "prill"))).result.total == 11


def test_verify_gives_the_claim_as_the_files_and_with_its_scope(run, tmp_path):
    tree = compile_game(replace(GAME, avoid=("fudgy",))).tree
    save_tree(tree, "own.json")
    assert "claims: proven optimal among the words that may be suggested." in run("verify", "own.json").out
    (path := tmp_path / "paths.txt").write_text(export_tree(tree, "paths"))
    save_tree(import_tree(path, GAME), "theirs.json")
    out = run("verify", "theirs.json").out
    assert out.endswith("The file claims: best found; no tree can do better than 9.\n")
