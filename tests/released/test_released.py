"""What has been released keeps working. The files here were written by the release, and are never edited.

3badb57 wrote the trees named *-folding-1 and checkpoint-format-1-first-release. 4ca7948 wrote those named
*-folding-2, checkpoint-format-2 and the remembered opening.
"""

import json
import shutil
from importlib import import_module
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest

from guesstree.checker import check_certificate
from guesstree.compiler import compile_game
from guesstree.player import Player, load_game, load_tree, save_tree, verify, with_rule
from guesstree.player.tree.verifier import forced_opening

HERE = Path(__file__).parent
TREES = sorted((HERE / "trees").glob("*.json"))


@pytest.mark.parametrize("path", TREES, ids=lambda path: path.stem)
def test_a_stored_tree_opens_whole_and_plays(path, tmp_path):
    schema = json.loads((files("guesstree.player") / "tree.schema.json").read_text())
    jsonschema.validate(json.loads(path.read_text("utf-8")), schema)
    tree = load_tree(path)
    assert verify(tree).total == tree.result.total
    for secret in tree.game.answers[::7]:
        player = Player(tree)
        while player.guess is not None:
            player.advance(tree.game.reply(player.guess, secret))
        assert secret in player.candidates
    save_tree(tree, tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == path.read_bytes()


@pytest.mark.parametrize("path", TREES, ids=lambda path: path.stem)
def test_a_proven_tree_compiles_to_the_same_bytes(path, tmp_path):
    stored = load_tree(path)
    if not stored.game.has_rule:
        stored = with_rule(stored, f"{HERE / 'rule.py'}:higher")
    first = forced_opening(stored) or None
    save_tree(compile_game(stored.game, first=first, time_limit=None).tree, tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == path.read_bytes()


@pytest.mark.parametrize("path", sorted(HERE.glob("certificates/*")), ids=lambda path: path.stem)
def test_a_stored_certificate_is_accepted(path):
    tree = load_tree(HERE / "trees" / f"{path.stem}.json")
    assert check_certificate(tree, path).counts.total == tree.result.total


@pytest.mark.parametrize(
    ("name", "typed", "word"),
    [
        ("spanish-folding-1", "SUEÑO", "sueno"),
        ("spanish-folding-2", "SUEÑO", "sueño"),
        ("turkish-folding-1", "KAĞIT", "kag\u0131t"),
        ("japanese-folding-1", "ガラス", "ガラス"),
        ("japanese-plain-folding-1", "ガラス", "カラス"),
        ("japanese-folding-2", "ガラス", "がらす"),
    ],
)
def test_a_stored_tree_takes_typed_words_as_it_did(name, typed, word):
    tree = load_tree(HERE / "trees" / f"{name}.json")
    assert tree.game.fold(typed) == word
    answers = [typed if each == word else each for each in tree.game.answers]
    assert typed in answers and verify(tree, answers=answers).total == tree.result.total


@pytest.mark.parametrize(
    ("name", "avoid"), [("checkpoint-format-1-first-release", None), ("checkpoint-format-2", ["112", "123"])]
)
def test_a_stored_checkpoint_resumes(name, avoid, tmp_path):
    game, notes = load_game("mastermind-3x4", avoid=avoid), []
    saved = shutil.copytree(HERE / name, tmp_path / "saved")
    resumed = compile_game(game, jobs=1, checkpoint=saved, on_note=notes.append)
    assert resumed.tree == compile_game(game).tree
    assert f"results and a tree of total {resumed.tree.result.total}" in "".join(notes)


def test_the_remembered_opening_is_played(run, config_folder):
    shutil.copytree(HERE / "remembered", config_folder)
    assert "Guess 1: slate" in "".join(run("today", "--time-limit", 0.01, typed="quit\n")[1:])


DOCUMENTED = {
    "player": "Comparison Counts Difference Game GuesstreeError InputError Master NoMatchError NoTreeError "
    "OutOfGuessesError Player Questions Result RuleNeededError SearchStoppedError Tree VerificationError "
    "compare_trees find_secret_word load_game load_tree save_tree tree_from_strategy unchecked verify "
    "with_rule",
    "player.exchange": "export_tree import_tree",
    "checker": "Shown check_certificate",
    "compiler": "Certification Compilation Progress RankedOpener RankingStoppedError Solution certify "
    "compile_game compile_tree rank_openers",
    "companion": "Advice Boards BoardsAdvice BoardsHost BoardsSolver Clues Companion Conflict Fix Grade Hint "
    "Hints Host Solver",
    "cli": "main",
}


@pytest.mark.parametrize("package", DOCUMENTED)
def test_the_documented_names_exist(package):
    module = import_module(f"guesstree.{package}")
    assert [name for name in DOCUMENTED[package].split() if not hasattr(module, name)] == []
