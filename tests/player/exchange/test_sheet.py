"""The printable sheet."""

import html
import re

import pytest

from guesstree.compiler import compile_game
from guesstree.player import Game, InputError, load_game, load_tree
from guesstree.player.exchange import export_tree
from guesstree.player.lists.familiar import slurs
from guesstree.player.tree.slurs import for_play

ROW = re.compile(r'<p(?: class="([^"]*)")?( style[^>]*)?>([^<]*)<bdi>([^<]*)</bdi></p>')


def read_sheet(page):
    """What a reader finds for each run of replies, looking at one column at a time."""
    found, nested = {}, 'class="nested"' in page
    for column in page.split("<section>")[1:]:
        path = []
        for classes, indented, reply, word in ROW.findall(column):
            level = 2 if indented else int(nested and "top" not in classes)
            assert len(path) >= level
            path[level:] = [reply]
            found[tuple(path)] = html.unescape(word)
    return found


def guesses_of(tree, levels):
    paths = [((), tree.nodes[0])]
    for path, node in paths:
        if len(path) < levels:
            paths += [((*path, reply), tree.nodes[child]) for reply, child in node["next"].items()]
    return {path: node["guess"] for path, node in paths[1:]}


@pytest.mark.parametrize("depth", [1, 2])
def test_the_wordle_sheet_holds_every_line(depth):
    tree = load_tree("wordle")
    page = export_tree(tree, "sheet", depth=depth)
    assert read_sheet(page) == guesses_of(for_play(tree), depth)
    assert slurs().isdisjoint(read_sheet(page).values())
    assert "Open with salet" in page
    assert "likeliest" not in page


@pytest.mark.parametrize("depth", [1, 2])
def test_an_opening_is_keyed_by_the_replies_to_all_its_words(depth):
    tree = compile_game(load_game("mastermind-3x4"), first="112,234").tree
    page = export_tree(tree, "sheet", depth=depth)
    assert read_sheet(page) == guesses_of(tree, depth + 1)
    assert "Open with 112, then 234" in page


def test_a_tree_that_cannot_fit_keeps_its_likeliest_lines_and_says_so():
    tree = compile_game(load_game("wordle"), first="parse,clint").tree
    page, every = export_tree(tree, "sheet", depth=2), guesses_of(tree, 3)
    shown = read_sheet(page)
    assert shown.items() < every.items()
    assert f"Only the likeliest {len(shown):,} of {len(every):,} lines" in page
    assert guesses_of(tree, 4).keys() - every.keys()
    assert all(path[:3] in shown for path in guesses_of(tree, 4) if len(path) == 4)  # two or more answers


def test_words_stay_text_and_leaves_name_the_secret():
    words = "<b>", "<i>", "a&b", "b&a"
    tree = compile_game(Game(words, words, feedback="jotto", finish="identify"), first="<b>").tree
    page = export_tree(tree, "sheet")
    assert read_sheet(page) == {("1",): "=a&b+", ("2",): "=<i>", ("3",): "=<b>"}
    assert "<b>" not in page
    assert "<i>" not in page


def test_a_sheet_is_at_most_two_moves_deep(ills_tree):
    with pytest.raises(InputError, match="1 or 2 moves deep, not 3"):
        export_tree(ills_tree, "sheet", depth=3)
