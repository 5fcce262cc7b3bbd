"""Slips of the finger and the eye on a phone: none may change the game, or hide a part of it."""

import pytest
from page_actions import alert, button, expect, fits_width, settle, shown_moves, tap
from sample_trees import naive_tree
from serving_fixture import live_server, serving  # noqa: F401

from guesstree.player import Game, save_tree


@pytest.fixture
def visit(page, live_server):  # noqa: F811
    def visit(query):
        page.set_viewport_size({"width": 375, "height": 667})
        page.goto(f"{live_server}/?{query}")
        settle(page)

    return visit


def played(page):
    settle(page)
    return shown_moves(page.locator(".played"))


def expect_offer(page, word):
    expect(page.locator(".picker")).to_have_attribute("data-guess", word)


def test_only_its_button_changes_the_opening(page, visit):
    visit("game=wordle")
    page.keyboard.type("crane\n")
    page.get_by_role("button", name="Always open with").dispatch_event("click")
    page.get_by_label("Your own guess").fill("wince")
    page.keyboard.press("Enter")
    expect_offer(page, "wince")
    tap(page, "Back to salet")
    visit("game=wordle")
    expect_offer(page, "crane")


def test_a_slow_or_shaky_double_tap_is_one_tap(page, visit):
    page.clock.install()
    visit("game=wordle")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    box = button(page, "Enter reply").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(x, y)
    assert len(played(page)) == 1
    page.clock.run_for(600)
    for spot in [x, y], [x + 40, y], [x, y + 40]:
        assert page.evaluate("spot => document.elementFromPoint(...spot).className", spot) == "tap-shield"
    page.clock.run_for(200)
    expect(page.locator(".tap-shield")).to_have_count(0)


def test_a_move_is_in_the_address_while_it_is_worked_out_unless_it_is_refused(page, visit):
    visit("game=wordle")
    page.keyboard.type("ggggy\n")
    expect(alert(page)).to_be_visible()
    assert "reply=" not in page.url
    page.keyboard.type("bybbg")
    during = page.locator(".picker").evaluate(
        "entry => (entry.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' })), location.href)"
    )
    assert "guess=salet&reply=01002" in during
    settle(page)
    page.go_back()
    expect_offer(page, "salet")


def test_a_word_that_starts_with_win_wins_nothing(page, visit):
    visit("game=wordle")
    page.keyboard.type("win")
    expect(page.locator('.picker .tile[data-mark="2"]')).to_have_count(0)
    page.keyboard.type("ce\n")
    expect_offer(page, "wince")
    assert played(page) == []


def test_a_refused_text_is_replaced_by_the_next_and_enter_on_a_peg_sends(page, visit):
    visit("game=mastermind-4x6")
    for slip in "32", "321":
        page.keyboard.type(f"{slip}\n")
        expect(alert(page)).to_be_visible()
        page.keyboard.type("12\n")
        expect(page.locator(".played .move")).to_have_attribute("data-reply", "1,2")
        page.keyboard.press("Control+z")
        assert played(page) == []
    for row, number in enumerate([2, 1]):
        page.locator(".numbers").nth(row).get_by_role("button").nth(number).press("Enter")
    assert [reply for _, reply in played(page)] == ["2,1"]


def test_the_buttons_of_several_boards_stay_in_place(page, visit):
    visit("game=wordle&boards=2&guess=salet&reply=01000/00000&guess=crane&reply=22220/?")
    places = []
    for _ in range(3):  # The second of these has a further button, for its last candidate.
        places.append([button(page, name).bounding_box() for name in ("Enter reply", "That's it")])
        page.keyboard.type("bbbbb\n")
        settle(page)
        if len(places) == 1:
            page.keyboard.type("humid\n")
            expect(button(page, "As if crank")).to_be_visible()
        if len(places) == 2:
            page.keyboard.press("ArrowRight")
    assert places[0] == places[1] == places[2]


def test_explore_says_when_it_lacks_a_word(page, visit):
    visit("game=wordle&view=explore")
    for text in "xylyl", "cran":
        page.get_by_role("searchbox").fill(text)
        expect(page.get_by_text(f"“{text}” is not among the answers")).to_be_in_viewport()


SPILLING = """[...document.querySelectorAll(".played .tile, .picker .tile, .parts .tile, .scroller")]
    .filter(box => box.scrollWidth > box.clientWidth + 1).length"""


def test_wide_letters_keep_to_their_tiles_and_the_screen(page, tmp_path):
    words = tuple(sorted(("கௌகொகோணௌளோ", "ணோணௌகோமொளௌ", "⸻⸻⸻⸻மௌ")))
    save_tree(naive_tree(Game(words, words, letters="graphemes")), tmp_path / "tree.json")
    page.set_viewport_size({"width": 375, "height": 667})
    with serving(tmp_path / "uploads", str(tmp_path / "tree.json")) as server:
        for view in "play", "explore":
            page.goto(f"{server.url}/?view={view}")
            settle(page)
            assert fits_width(page) and page.evaluate(SPILLING) == 0


FAINT_TEXT = """() => {
    const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    function luminance(layers) {
        for (const [colour, alpha] of layers) {
            Object.assign(pen, { fillStyle: colour, globalAlpha: alpha }).fillRect(0, 0, 1, 1);
        }
        const [red, green, blue] = [...pen.getImageData(0, 0, 1, 1).data].map(byte => byte / 255)
            .map(part => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    }
    const styles = node => (node ? [...styles(node.parentElement), getComputedStyle(node)] : []);
    const hasText = node => [...node.childNodes].some(child => child.data?.trim());
    return [...document.querySelectorAll("header *, main *")].filter(node => {
        if (!node.checkVisibility() || !(node.placeholder || hasText(node))) return false;
        const behind = styles(node).map(style => [style.backgroundColor, 1]);
        const alpha = styles(node).reduce((all, style) => all * style.opacity, 1);
        const { color } = getComputedStyle(node, node.placeholder ? "::placeholder" : null);
        const ratio = luminance(behind) / luminance([...behind, [color, alpha]]);
        return Math.max(ratio, 1 / ratio) < 4.5;
    }).map(node => node.outerHTML.slice(0, 80));
}"""


def test_all_text_has_a_contrast_of_four_and_a_half(page, visit):
    for query in "", "boards=2&guess=salet&reply=00000/00000&guess=crony&reply=win/00000", "view=explore":
        visit(f"game=wordle&{query}")
        for scheme in "light", "dark":
            page.emulate_media(color_scheme=scheme)
            page.wait_for_function("() => document.getAnimations().length === 0")
            assert page.evaluate(FAINT_TEXT) == []
