"""The sheet as Chromium prints it."""

import re

import pytest

from guesstree.player import load_tree
from guesstree.player.exchange import export_tree

OVERFLOWING = """[...document.querySelectorAll("header, main p")]
    .filter(box => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 2).length"""


@pytest.mark.parametrize(
    ("name", "depth"), [("wordle", 1), ("wordle", 2), ("jotto-5", 2), ("mastermind-4x6", 2)]
)
def test_it_takes_one_page_and_no_line_leaves_its_column(page, name, depth):
    page.set_content(export_tree(load_tree(name), "sheet", depth=depth))
    assert page.evaluate(OVERFLOWING) == 0
    for paper in "A4", "Letter":
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
