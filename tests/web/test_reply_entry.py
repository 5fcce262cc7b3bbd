"""A hurried player's slips, on a phone: only what was meant becomes a move."""

import re

import pytest
from page_actions import intercept
from sample_trees import naive_tree
from serving_fixture import live_server, serving  # noqa: F401

from guesstree.player import Game, save_tree

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture(autouse=True)
def phone(page):
    page.set_viewport_size({"width": 360, "height": 720})


@pytest.fixture
def start(page, run, tmp_path, live_server):  # noqa: F811
    """Open a bundled game on the server, or a small game as an exported file."""

    def start(game, query=""):
        if isinstance(game, str):
            page.goto(f"{live_server}/?game={game}&{query}")
        else:
            save_tree(naive_tree(game), tmp_path / "tree.json")
            assert run("export", "tree.json", "--format", "html", "-o", "page.html").status == 0
            page.goto((tmp_path / "page.html").as_uri())
        page.locator(".table-top").wait_for(timeout=60_000)  # A first search builds the kernel.

    return start


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def alert(page):
    return page.locator(".error:not(:empty)")


def expect_replies(page, *replies):
    page.locator("main:not([aria-busy=true])").wait_for()
    rows = page.locator(".played .move")
    expect(rows).to_have_count(len(replies))
    for row, reply in zip(rows.all(), replies, strict=True):
        expect(row).to_have_attribute("data-reply", reply)


def marks(page, within=".picker"):
    return "".join(page.locator(f"{within} .tile").evaluate_all("all => all.map(tile => tile.dataset.mark)"))


@pytest.mark.parametrize(
    ("game", "name", "reply"),
    [("wordle", "Enter reply", "00000"), ("jotto-4", "1", "1"), ("mastermind-4x6", "That's it", "win")],
)
def test_a_double_tap_is_one_tap(page, start, game, name, reply):
    start(game)
    page.evaluate("window.taps = 0; addEventListener('click', e => taps += !e.target.matches('.tap-shield'))")
    # On a busy machine the second tap is late, so the page's timers wait for it.
    page.evaluate("() => { window.setTimeout = () => 0; }")
    box = button(page, name).bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for _ in range(2):
        page.mouse.click(*spot)
        expect_replies(page, reply)
    assert page.evaluate("taps") == 1


def test_enter_sends_tapped_tiles_and_nothing_unfinished(page, start):
    start("wordle")
    for keys in ("\n", "by\n"):
        page.keyboard.type(keys)
        expect(alert(page)).to_contain_text("each of the 5 letters")
    page.keyboard.type("bbgy\n")
    expect(alert(page)).to_contain_text("more colours than letters")
    expect_replies(page)
    page.keyboard.press("Backspace")
    expect(page.locator(".picker")).to_have_attribute("data-state", "ready")
    assert marks(page) == "01002"
    page.locator(".picker .tile").nth(1).click(click_count=2)
    page.keyboard.press("Enter")
    expect_replies(page, "00002")


@pytest.mark.parametrize("word", ["crown", "windy", "buggy", "under"])
def test_a_typed_word_is_never_a_reply(page, start, word):
    start("wordle")
    page.keyboard.type("bbbbb\n")
    expect_replies(page, "00000")
    page.locator("h1").click()
    page.keyboard.type(f"{word}\n")
    expect(page.locator(".picker")).to_have_attribute("data-guess", word)
    page.reload()
    expect(page.locator(".picker")).to_have_attribute("data-guess", word)
    expect_replies(page, "00000")


def test_a_wrong_number_is_not_taken_for_a_word(page, start):
    start("jotto-4")
    page.keyboard.type("13\n")
    expect(alert(page)).to_contain_text("“13” is not a reply")
    page.keyboard.type("1\n")
    expect_replies(page, "1")


def test_a_correction_keeps_the_own_word_that_waits(page, start):
    start("wordle", "guess=salet&reply=01002&own=paint")
    page.locator(".played button").click()
    page.keyboard.type("bybby\n")
    expect_replies(page, "01001")
    expect(page.locator(".picker")).to_have_attribute("data-guess", "paint")


def test_a_word_left_in_the_box_stops_the_reply(page, start):
    start("wordle")
    page.keyboard.type("crane")
    button(page, "Enter reply").click()
    expect(alert(page)).to_contain_text("“crane” is still in the box")
    expect_replies(page)


def test_pegs_are_typed_with_a_cursor(page, start):
    start("mastermind-4x6")
    expect(page.locator(".picker")).to_contain_text("1 2 3 4 5 6")
    page.keyboard.type("2")
    expect(page.locator(".cursor")).to_contain_text("Wrong place")
    page.keyboard.press("Backspace")
    expect(page.locator(".cursor")).to_contain_text("Right place")
    page.keyboard.type("10\n")
    expect_replies(page, "1,0")
    page.keyboard.press("Control+z")
    expect_replies(page)
    page.keyboard.type("1b2w\n")
    expect_replies(page, "1,2")


def test_a_row_is_changed_from_its_colours_and_undo_takes_back_anything(page, start):
    start("wordle")
    page.keyboard.type("bybbg\n")
    page.locator(".played button").click()
    assert marks(page, ".editing") == "01002"
    page.locator(".editing .tile").nth(4).click()
    page.keyboard.press("Enter")
    expect_replies(page, "01000")
    button(page, "Reset").click()
    expect_replies(page)
    for replies in (["01000"], ["01002"], []):
        page.reload()
        button(page, "Undo").click()
        expect_replies(page, *replies)


def test_hard_mode_takes_its_own_fix(page, start):
    moves = "guess=salet&reply=00002&guess=mount&reply=00022&guess=print&reply=00122"
    start("wordle-hard", moves)
    assert not re.search(r"\w:\d|--|write win", page.locator(".conflict").inner_text())
    page.locator(".conflict button").first.click()
    expect(page.locator(".conflict")).to_have_count(0)
    expect(page.locator(".played .move")).to_have_count(3)


def test_a_refusal_is_in_view_and_in_the_words_of_the_page(page, start):
    start("wordle")
    page.set_viewport_size({"width": 360, "height": 330})
    page.keyboard.type("ggggy\n")
    expect(alert(page)).to_be_in_viewport(ratio=1)
    assert "22221" not in alert(page).inner_text()
    assert marks(page) == "22221"


def test_a_reply_on_its_way_says_so_and_takes_no_more(page, start):
    intercept(page, "position", "async (answer) => (await window.held, answer())")
    start("wordle")
    page.evaluate("void (window.held = new Promise((resolve) => (window.release = resolve)))")
    page.keyboard.type("bbbbb\nybbbb\n")
    expect(page.locator(".progress")).to_have_text("Working…")
    assert "Working" in page.evaluate("getComputedStyle(document.body, '::after').content")
    page.evaluate("release()")
    expect_replies(page, "00000")


def test_a_suggestion_off_the_tree_is_in_the_address_with_its_caveat(page, start):
    start("wordle", "guess=crane&reply=01002")
    assert f"next={page.locator('.picker').get_attribute('data-guess')}" in page.url
    expect(page.locator(".promise")).to_contain_text(re.compile(r"listed answers; \d+ other legal words"))
    start("wordle", "guess=crane&reply=01002&next=robot")
    expect(page.locator(".picker")).to_have_attribute("data-guess", "robot")


def test_an_unconfirmed_ending_says_so(page, start):
    words = ("cat", "dog")
    start(Game(words, words, finish="identify"))
    page.keyboard.type("bbb\n")
    expect(page.locator(".table-top")).to_contain_text("if your word is on the list")
    page.keyboard.press("Control+z")
    expect_replies(page)
    page.keyboard.type("ggg\n")
    expect(page.locator(".secret-words")).to_have_text("cat")
    expect(page.locator(".table-top")).not_to_contain_text("if your word is on the list")


def test_a_refused_secret_is_not_shown_and_must_be_an_answer_to_be_identified(page, tmp_path):
    game = Game(("cat", "dog"), ("cat", "cot", "dog"), finish="identify")
    save_tree(naive_tree(game), tmp_path / "tree.json")
    with serving(tmp_path / "uploads", str(tmp_path / "tree.json")) as server:
        page.goto(f"{server.url}/?round=1")
        for secret, reason in [("xyzzy", "length 3"), ("cot", "list of answers"), ("qqq", "length 3")]:
            page.get_by_label("Secret", exact=True).fill(secret)
            page.keyboard.press("Enter")
            expect(alert(page)).to_contain_text(reason)
            assert secret not in page.locator("body").text_content()


def tile_boxes(page, within):
    return [tile.bounding_box() for tile in page.locator(f"{within} .tile").all()]


def test_hebrew_runs_right_to_left(page, start):
    words = ("אבג", "דהו", "דהז")
    start(Game(words, words))
    page.keyboard.type("bbb\n")
    for within in (".played", ".picker"):
        first, second, third = (box["x"] for box in tile_boxes(page, within))
        assert first > second > third


def test_twelve_letters_keep_to_one_line_as_capitals(page, start):
    words = ("añßaaaaaaaaa", "bbbbbbbbbbbb", "bbbbbbbbbbbc")
    start(Game(words, words))
    page.keyboard.type("b" * 12 + "\n")
    assert page.locator(".played .tile").all_inner_texts()[:3] == ["A", "Ñ", "ß"]
    for within in (".played", ".picker"):
        boxes = tile_boxes(page, within)
        assert len({box["y"] for box in boxes}) == 1
        assert boxes[-1]["x"] + boxes[-1]["width"] < 360
