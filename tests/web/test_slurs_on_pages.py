"""The API and the page leave slurs out of what they list."""

import pytest
from api_client import client_for
from serving_fixture import live_server, serving  # noqa: F401

from guesstree.compiler import compile_game
from guesstree.player import load_game, save_tree
from guesstree.player.lists import familiar

expect = pytest.importorskip("playwright.sync_api").expect


def test_candidates_and_the_graph_count_slurs_and_do_not_name_them(tmp_path):
    moves = [["salet", "00000"], ["courd", "01000"], ["owing", "10101"]]
    with client_for(tmp_path) as client:
        position = client.ask("position", game="wordle", moves=moves)
        rows = [[guess, [reply, "win" if guess == "salet" else None]] for guess, reply in moves]
        board = client.ask("position", game="wordle", moves=rows, boards=2)["boards"][0]
        (turn,) = client.ask("candidates", game="jotto-3", moves=[], limit=1000)["turns"]
    assert 0 < len(position["candidates"]) < position["remaining"]
    assert 0 < len(board["candidates"]) < board["remaining"]
    assert (turn["count"], len(turn["words"])) == (1295, 1000)
    assert familiar.slurs().isdisjoint(position["candidates"] + board["candidates"] + turn["words"])


def test_the_served_explorer_masks_the_stored_trees_slur(page, live_server):  # noqa: F811
    page.goto(f"{live_server}/?game=wordle&view=explore")
    expect(page.locator(".branches h2")).to_contain_text("Guess 1:", timeout=60_000)
    while (more := page.locator(".branches > button.more")).is_visible():
        more.click()
    expect(page.locator('tr[data-reply="00200"] td.word')).to_have_text("•••••")


def test_the_exported_page_names_a_slur_only_as_the_last_candidate(page, run, tmp_path, monkeypatch):
    monkeypatch.setattr(familiar, "slurs", lambda: {"frill"})
    save_tree(compile_game(load_game(["drill", "frill"], avoid=["frill"])).tree, tmp_path / "tree.json")
    assert run("export", "tree.json", "--format", "html", "-o", "page.html").status == 0
    address = (tmp_path / "page.html").as_uri()
    page.goto(f"{address}#play")
    expect(page.locator(".picker")).to_have_attribute("data-guess", "drill")
    assert "frill" not in page.locator("main").text_content()
    page.goto(f"{address}#explore")
    expect(page.locator(".hardest bdi")).to_have_text(["drill"])
    expect(page.locator(".branches details li")).to_have_text(["drill"])
    page.goto(f"{address}#play/02222")
    expect(page.locator(".picker")).to_have_attribute("data-guess", "frill")
