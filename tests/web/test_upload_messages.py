"""A message about an uploaded list names the fields of the form, and no option of the command line."""

import ast
import re
from pathlib import Path

from guesstree.web.messages import for_page

ROOT = Path(__file__).resolve().parents[2]


def texts_with_options():
    """Each text in the code that reads lists, but for docstrings and the options' help."""
    for path in (ROOT / "player/lists").rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        unseen = {node.value for node in nodes if isinstance(node, ast.Expr)}
        unseen |= {part for node in nodes if isinstance(node, ast.AnnAssign) for part in ast.walk(node)}
        for node in nodes:
            if (
                isinstance(node, ast.Constant)
                and node not in unseen
                and re.search("--[a-z]", str(node.value))
            ):
                yield node.value


def test_every_option_in_a_message_becomes_a_labelled_field():
    shown = [for_page(text) for text in texts_with_options()]
    labels = re.findall(r"^  (\w+): ", (ROOT / "web/static/app/messages.js").read_text("utf-8"), re.MULTILINE)
    assert len(shown) > 20
    assert [parts for parts in shown if "--" in "".join(parts)] == []
    assert {field for parts in shown for field in parts[1::2]} <= set(labels)
