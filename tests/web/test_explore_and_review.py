"""Explore and the review under ordinary slips, and the exported file's address."""

import json
from dataclasses import replace

import pytest
from page_actions import intercept, settle
from sample_trees import naive_tree
from serving_fixture import live_server, serving  # noqa: F401

from guesstree.player import Game, Tree, load_tree, save_tree

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=60_000)  # A first search builds the kernel.

PHONE = {"width": 360, "height": 720}
HEBREW = tuple(sorted(["אבג", "אבד", "בגד", "גדה", "דגב"]))


@pytest.fixture
def export(page, run, tmp_path):
    def visit(tree, address):
        save_tree(tree, tmp_path / "tree.json")
        assert run("export", "tree.json", "--format", "html", "-o", "page.html").status == 0
        page.goto(f"{(tmp_path / 'page.html').as_uri()}#{address}")
        settle(page)

    return visit


@pytest.fixture(params=["exported", "served"])
def explorer(request, page, export):
    """The page from a file or the server, open on Explore."""
    if request.param == "exported":
        export(load_tree("wordle"), "explore")
    else:
        page.goto(f"{request.getfixturevalue('live_server')}/?game=wordle&view=explore")
    expect(page.locator(".branches h2")).to_contain_text("Guess 1:")
    return page


def replies(page, within):
    settle(page)
    return page.locator(f"{within} .move").evaluate_all("all => all.map(move => move.dataset.reply)")


def open_review(page, url, game, *moves):
    page.goto(f"{url}/?game={game}" + "".join(f"&guess={guess}&reply={reply}" for guess, reply in moves))
    page.get_by_text("Review the game").click()
    page.get_by_text("The figures").click()
    expect(page.locator(".review tbody tr")).to_have_count(len(moves))
    return page.locator(".review")


def test_reload_keeps_a_branch_and_back_retraces_it(explorer):
    heading = explorer.locator(".branches h2")
    for _ in range(2):
        explorer.locator(".parts button").first.press("Enter")
    branch = replies(explorer, ".crumbs")
    explorer.reload()
    expect(heading).to_contain_text("Guess 3:")
    assert replies(explorer, ".crumbs") == branch
    for step, guess in [(explorer.go_back, 2), (explorer.go_back, 1), (explorer.go_forward, 2)]:
        step()
        expect(heading).to_contain_text(f"Guess {guess}:")
        expect(heading).to_be_focused()


@pytest.mark.parametrize("part", [".cell", ".parts tbody tr"])
def test_a_double_click_goes_down_one_level(explorer, part):
    explorer.locator(part).first.dblclick()
    assert replies(explorer, ".crumbs") == ["00000"]


@pytest.mark.parametrize("length", [5, 12])
def test_a_phone_shows_every_column_and_each_word_on_one_line(page, export, length):
    page.set_viewport_size(PHONE)
    words = tuple(word.ljust(length, "z") for word in ("act", "cat", "cot", "cut", "dog"))
    export(naive_tree(Game(words, words)), "explore")
    page.get_by_role("searchbox").fill(words[-1])
    assert page.locator(".scroller").evaluate("node => node.scrollWidth <= node.clientWidth")
    lines = page.locator(":is(.branch-head, .parts, .found) .move").evaluate_all(
        "all => all.map(row => new Set([...row.querySelectorAll('.tile')].map(tile => tile.offsetTop)).size)"
    )
    assert set(lines) == {1}


def test_back_takes_back_a_move_in_the_exported_file(page, export):
    export(load_tree("wordle"), "play/00000")
    assert page.title() == "Wordle, 5 letters, normal mode · guesstree"
    page.keyboard.type("bbbbb\n")
    settle(page)
    assert page.url.endswith("#play/00000/00000")
    page.get_by_role("button", name="Explore", exact=True).press("Enter")
    page.locator(".parts button").first.press("Enter")
    assert page.url.endswith("#explore/00000/00000?branch=00000")
    page.go_back()
    for count in 2, 1:
        page.go_back()
        expect(page.locator(".played .move")).to_have_count(count)


def test_an_address_is_followed_as_far_as_the_tree_goes(page, export):
    export(load_tree("mastermind-4x6"), "explore/0%2C1/nonsense?branch=1,0/9,9")
    assert page.url.endswith("#explore/0,1?branch=1,0")
    assert replies(page, ".crumbs") == ["1,0"]


@pytest.mark.parametrize(
    ("rules", "claims", "said"),
    [
        (
            {},
            {"forced_first": True, "opening": ("ab", "cd")},
            "Proven optimal for this opening.",
        ),
        (
            {"avoid": ("zz",)},
            {},
            "Proven optimal among the words that may be suggested.",
        ),
        (
            {"suggest": ("ab", "cd")},
            {"proven": False},
            "Best found; no tree can do better than 3 among the words that may be suggested.",
        ),
    ],
)
def test_a_proof_names_its_scope(page, export, rules, claims, said):
    tree = naive_tree(Game(("ab", "cd"), ("ab", "cd", "zz"), **rules))
    claims = {"proven": True, "lower_bound": tree.result.total, "worst_lower_bound": 2} | claims
    export(Tree(tree.game, replace(tree.result, **claims), tree.nodes), "explore")
    assert page.locator(".proof").text_content() == said


def test_only_the_impossible_is_0_percent_and_only_the_certain_100(page, live_server):  # noqa: F811
    page.goto(f"{live_server}/?game=guess-the-word")
    said = page.evaluate(
        "import('/static/wording.js').then(({ percent }) => [0, 1e-5, 0.5, 0.99999, 1].map(percent))"
    )
    assert said == ["0%", "<0.1%", "50.0%", ">99.9%", "100%"]


def test_hebrew_runs_right_to_left_in_explore(page, export):
    export(naive_tree(Game(HEBREW, HEBREW)), "explore")
    page.locator(".parts button").first.click()
    page.get_by_role("searchbox").fill(HEBREW[-1])
    for within in (".crumbs", ".parts", ".found"):
        tiles = page.locator(f"{within} .move").first.locator(".tile").all()
        places = [tile.bounding_box()["x"] for tile in tiles]
        assert places[0] > places[1] > places[2]


def test_hebrew_words_do_not_reorder_the_graphs_figures(page, tmp_path):
    save_tree(naive_tree(Game(HEBREW, HEBREW)), tmp_path / "tree.json")
    with serving(tmp_path / "uploads", str(tmp_path / "tree.json")) as server:
        page.goto(f"{server.url}/?view=graph")
        page.get_by_label("Highlight a word").select_option("בגד")
        expect(page.get_by_text("is joined to")).to_contain_text("\u2068דגב\u2069 (3)")


def test_the_review_charges_an_equivalent_opener_nothing_and_fits_a_phone(page, live_server):  # noqa: F811
    page.set_viewport_size(PHONE)
    review = open_review(page, live_server, "mastermind-4x6", ("4456", "0,0"), ("1122", "win"))
    expect(review.locator("tbody td").nth(3)).to_have_text("Lost\N{EN DASH}")
    expect(review).to_contain_text("plus half the share that would have left as many")
    edges = review.locator("td").evaluate_all("all => all.map(cell => cell.getBoundingClientRect().right)")
    assert max(edges) <= PHONE["width"]
    assert review.locator("> .stack").evaluate("node => node.scrollWidth <= node.clientWidth")


def test_the_review_marks_what_is_unproven_or_may_overrun(page, live_server):  # noqa: F811
    best = {"guess": "salet", "expected": 3.5, "guaranteed": 5, "proven": True, "within_cap": True}
    played = best | {"guess": "crane", "expected": 3.75, "proven": False, "within_cap": False}
    grade = {"before": 9, "after": 1, "unlisted": True, "played": played, "best": best, "luck": 0.5}
    grade |= {"lost": 0.125, "by_chance": False}  # The page prints this, and not the difference.
    grade |= {"skill": 74, "guess": "crane", "reply": "win"}
    intercept(page, "review", f"() => ({json.dumps({'moves': [grade]})})")
    review = open_review(page, live_server, "wordle", ("crane", "win"))
    expect(review.locator("td")).to_contain_text(["crane 3.750~!", "9 → 1+", "salet 3.500", "0.125~", "50%"])
    for meaning in ("~ marks", "! marks", "+ marks"):
        expect(review).to_contain_text(meaning)
