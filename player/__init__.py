"""Load, play and verify decision trees. Needs only the standard library and orjson.

The names below are the public interface. The modules inside this package may change.
"""

from guesstree.player.errors import (
    GuesstreeError,
    InputError,
    NoMatchError,
    NoTreeError,
    OutOfGuessesError,
    SearchStoppedError,
    VerificationError,
)
from guesstree.player.lists.game_loader import load_game
from guesstree.player.oracles.master import Master, find_secret_word
from guesstree.player.rules.game import Game
from guesstree.player.tree.file import load_tree, save_tree
from guesstree.player.tree.model import Counts, Result, Tree
from guesstree.player.tree.player import Player
from guesstree.player.tree.verifier import verify

__all__ = [
    "Counts",
    "Game",
    "GuesstreeError",
    "InputError",
    "Master",
    "NoMatchError",
    "NoTreeError",
    "OutOfGuessesError",
    "Player",
    "Result",
    "SearchStoppedError",
    "Tree",
    "VerificationError",
    "find_secret_word",
    "load_game",
    "load_tree",
    "save_tree",
    "verify",
]
