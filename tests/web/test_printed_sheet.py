"""The sheet as Chromium prints it."""

import re

import pytest
from sample_trees import naive_tree

from guesstree.player import Game, load_tree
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


def test_a_hebrew_reply_runs_right_to_left_as_its_tiles_do(page):
    words = ("אבג", "אדה", "דהו")
    page.set_content(export_tree(naive_tree(Game(words, words)), "sheet"))
    places = page.locator("main p").first.evaluate(
        """line => [0, 1, 2].map(at => {
            const range = new Range(), text = line.querySelector("bdo").firstChild;
            range.setStart(text, at), range.setEnd(text, at + 1);
            return range.getBoundingClientRect().x;
        }).concat(line.querySelector("bdi").getBoundingClientRect().x)"""
    )
    assert places[0] > places[1] > places[2] > places[3]
    assert page.evaluate(OVERFLOWING) == 0
