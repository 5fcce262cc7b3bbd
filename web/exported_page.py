"""A tree as one HTML file that needs nothing else. It holds the modules that the server also serves."""

import base64
import hashlib
import re
from collections.abc import Iterator
from importlib.resources import files
from string import Template

import orjson

from guesstree.companion.mending import without_slurs
from guesstree.player import Tree
from guesstree.player.tree.claim import claim_of
from guesstree.player.tree.file import tree_document
from guesstree.web.descriptions import derived

_ENTRY = "offline.js"
_OF_NO_USE = ("guesses", "suggest", "avoid")  # The page plays only the tree's own guesses.
_MODULE_IMPORT = re.compile(r'^(import (?:.* from )?)"\./([\w-]+\.js)";$', re.MULTILINE)
_STYLE_IMPORT = re.compile(r'^@import "\./([\w-]+\.css)";$', re.MULTILINE)


def write(tree: Tree) -> Iterator[str]:
    """The page for a verified tree."""
    style = _style("style.css") + _style("offline.css")
    import_map = orjson.dumps({"imports": _modules()}).decode()
    start = f'import "{_ENTRY}";'
    policy = (
        f"default-src 'none'; img-src data:; style-src {_digest(style)}; "
        f"script-src data: {_digest(import_map)} {_digest(start)}"
    )
    yield Template(_read("export.html")).substitute(
        policy=policy, style=style, import_map=import_map, start=start, tree=_data(without_slurs(tree))
    )


def _read(name: str) -> str:
    return (files("guesstree.web") / "static" / name).read_text("utf-8")


def _style(name: str) -> str:
    return _STYLE_IMPORT.sub(lambda found: _style(found[1]), _read(name))


def _modules() -> dict[str, str]:
    """The entry and all that it imports, as data URLs. Those have no folder, so imports become bare names."""
    urls: dict[str, str] = {}
    pending = [_ENTRY]
    while pending:
        if (name := pending.pop()) not in urls:
            source = _read(name)
            pending += [found[2] for found in _MODULE_IMPORT.finditer(source)]
            encoded = base64.b64encode(_MODULE_IMPORT.sub(r'\1"\2";', source).encode()).decode()
            urls[name] = f"data:text/javascript;base64,{encoded}"
    return urls


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _data(tree: Tree) -> str:
    """The tree as JSON in which no word can open or close a tag."""
    document = tree_document(tree)
    game = {key: value for key, value in document["game"].items() if key not in _OF_NO_USE}
    if tree.game.table is not None:
        game["guesses"] = tree.game.guesses  # They name the table's columns.
    document["game"] = game | derived(tree.game) | {"claim": str(claim_of(tree))}
    options = orjson.OPT_NON_STR_KEYS | orjson.OPT_SORT_KEYS
    return orjson.dumps(document, option=options).decode().replace("<", "\\u003c")
