"""A game in progress as a few kilobytes, with its earlier states and what has been searched for it.

A bundled tree is only named. A long run of its words, such as the candidates, takes a bit for each guess.
"""

import io
import pickle
import zlib
from functools import cache
from itertools import compress
from pathlib import Path
from typing import Any, NamedTuple

from guesstree.player import Game, InputError, Tree, load_tree
from guesstree.player.lists.bundled import stand_in_files, tree_files

_LONG = 64  # Fewer words than this are shorter when they are written out.


class Packed(NamedTuple):
    source: Tree | Game | int
    """The number is the checksum of a bundled tree's file."""
    content: bytes


def pack(states: object, source: Tree | Game) -> Packed:
    shared, guesses = _shared(source)
    places = {id(value): index for index, value in enumerate(shared)}

    class Packer(pickle.Pickler):
        def persistent_id(self, value: Any) -> int | bytes | None:
            if type(value) is tuple and len(value) >= _LONG and id(value) not in places:
                flags = bytes(map(set(value).__contains__, guesses)) if type(value[0]) is str else b""
                return zlib.compress(flags) if tuple(compress(guesses, flags)) == value else None
            return places.get(id(value))

    Packer(file := io.BytesIO()).dump(states)
    named = (key for key in _files() if isinstance(source, Tree) and _bundled(key) == source)
    return Packed(next(named, source), zlib.compress(file.getvalue()))


def unpack(packed: Packed) -> Any:
    shared, guesses = _shared(_bundled(packed.source) if isinstance(packed.source, int) else packed.source)

    class Unpacker(pickle.Unpickler):
        def persistent_load(self, key: int | bytes) -> object:
            return shared[key] if isinstance(key, int) else tuple(compress(guesses, zlib.decompress(key)))

    return Unpacker(io.BytesIO(zlib.decompress(packed.content))).load()


def _shared(source: Tree | Game) -> tuple[list[object], tuple[str, ...]]:
    """The parts of the source that a game refers to, and its guesses."""
    game = source.game if isinstance(source, Tree) else source
    nodes = source.nodes if isinstance(source, Tree) else None
    return [source, game, game.answers, game.guesses, game.weights or game, nodes or game], game.guesses


@cache
def _files() -> dict[int, Path]:
    return {zlib.crc32(path.read_bytes()): path for path in (*tree_files().values(), *stand_in_files())}


@cache
def _bundled(checksum: int) -> Tree:
    if checksum not in _files():
        raise InputError("this game was pickled with another release's bundled tree; start it again")
    return load_tree(_files()[checksum])
