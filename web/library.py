"""The games that the server knows. An id is only ever looked up among known names, never opened."""

import hashlib
import os
import tempfile
from functools import partial
from pathlib import Path

from guesstree.player import Tree, load_game, load_tree, save_tree
from guesstree.player.files import write_bytes
from guesstree.player.lists.bundled import LISTS, tree_files
from guesstree.player.rules.feedback import RULES
from guesstree.web.cache import Kept
from guesstree.web.folders import keep_newest
from guesstree.web.limits import Limits, UnknownError
from guesstree.web.lines import Lines
from guesstree.web.titles import TITLES

_VARIANTS = {"-hard": "in hard mode", "-minimax": "with the least worst case"}


class Library:
    def __init__(self, source: str, uploads: Path, limits: Limits) -> None:
        """`source` is from the command line: a bundled name, or the path of a tree."""
        self._uploads, self._limits = uploads, limits
        self._trees = tree_files()
        self._kept: Kept[Lines] = Kept(limits.kept_words, lambda lines: lines.cost)
        self._listing = [self._describe(name) for name in dict.fromkeys([*TITLES, *LISTS, *self._trees])]
        self._own: tuple[Lines, bytes] | None = None
        self.default = source
        if source not in LISTS and source not in self._trees:
            tree = load_tree(source)
            content = _file_of(tree)
            self._own, self.default = (Lines(tree), content), _name("tree", content)
            name = os.fsencode(Path(source).name).decode(errors="replace")  # JSON holds only Unicode.
            self._listing.insert(0, _entry(self.default, name, name, tree.game.feedback, True))

    def listing(self) -> list[dict[str, object]]:
        """Uploads are left out: only someone who was given an upload's id can play it."""
        return self._listing

    def open(self, game_id: str) -> Lines:
        if self._own and game_id == self.default:
            return self._own[0]
        return self._kept.get(game_id, partial(self._load, game_id))

    def tree_file(self, game_id: str) -> bytes:
        if self._own and game_id == self.default:
            return self._own[1]
        if game_id in LISTS and game_id not in self._trees:
            raise UnknownError(f"{game_id} has no stored tree; each of its positions is searched when met")
        return self._path(game_id).read_bytes()

    def add(self, tree: Tree) -> str:
        """Store a compiled tree, drop the oldest if there are too many, and return its id."""
        content = _file_of(tree)
        game_id = _name("upload", content)
        self._uploads.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_bytes(self._uploads / f"{game_id}.json", content)
        keep_newest(self._stored().values(), self._limits.kept_uploads)
        return game_id

    def _load(self, game_id: str) -> Lines:
        if game_id in LISTS and game_id not in self._trees:
            finish = "guess" if RULES[LISTS[game_id].feedback].sees_order else "identify"
            return Lines(load_game(game_id, finish=finish))
        return Lines(load_tree(self._path(game_id)))

    def _path(self, game_id: str) -> Path:
        if path := self._trees.get(game_id) or self._stored().get(game_id):
            return path
        raise UnknownError(f"there is no game {game_id[:60]!r}; choose another, or upload its list again")

    def _stored(self) -> dict[str, Path]:
        return {path.stem: path for path in self._uploads.glob("upload-*.json")}

    def _describe(self, name: str) -> dict[str, object]:
        ending = next((ending for ending in _VARIANTS if name.endswith(ending)), "")
        list_name = name.removesuffix(ending)
        words = LISTS[list_name]
        about = words.about.partition(";")[0]  # The rest is for the command line.
        about = f"{about}, {_VARIANTS[ending]}" if ending else about
        return _entry(name, TITLES.get(list_name, list_name), about, words.feedback, name in self._trees)


def _entry(game_id: str, title: str, about: str, feedback: str, has_tree: bool) -> dict[str, object]:
    return {"id": game_id, "title": title, "about": about, "feedback": feedback, "has_tree": has_tree}


def _name(kind: str, content: bytes) -> str:
    return f"{kind}-{hashlib.sha256(content).hexdigest()[:20]}"


def _file_of(tree: Tree) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tree.json")
        save_tree(tree, path)
        return path.read_bytes()
