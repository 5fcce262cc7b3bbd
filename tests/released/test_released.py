"""What has been released keeps working. The files here were written by the release, and are never edited."""

import json
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest

from guesstree.checker import check_certificate
from guesstree.compiler import compile_game
from guesstree.player import Player, load_tree, save_tree, verify, with_rule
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
