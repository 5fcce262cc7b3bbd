"""The served page's address, Games and uploads in Chromium, with a server that stops and starts again."""

import time
from contextlib import ExitStack
from urllib.parse import parse_qs, urlsplit

import pytest
from serving_fixture import serving

from guesstree.player import load_game
from guesstree.web.limits import Limits

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=60_000)  # A first search builds the kernel.

ILLS = "bills\nfills\nhills\nkills\nmills\n"


class Site:
    """A server that keeps its port and its uploads from one start to the next, and nothing else."""

    def __init__(self, page, uploads):
        self.page, self.uploads, self.port, self.running = page, uploads, 0, ExitStack()

    def start(self):
        options = {"port": self.port, "limits": Limits(kept_uploads=2)}
        server = self.running.enter_context(serving(self.uploads, "wordle-today", **options))
        self.port, self.url, self.owner_url = server.port, server.url, server.owner_url

    def stop(self):
        self.running.close()

    def restart(self):
        self.stop()
        self.start()

    def visit(self, query=""):
        self.page.goto(f"{self.url}/?{query}")
        settle(self.page)


@pytest.fixture
def site(page, tmp_path):
    site = Site(page, tmp_path / "uploads")
    page.set_viewport_size({"width": 360, "height": 720})
    site.start()
    yield site
    site.stop()


def settle(page):
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def choose(page, text, name="ills.txt", field="list"):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.locator(f"input[name={field}]").set_input_files(file)


def start_long_compile(page, name):
    page.locator("select[name=feedback]").select_option("jotto")
    choose(page, "\n".join(load_game("wordle").answers[::4]), name)
    press(page, "Compile")
    expect(page.get_by_role("progressbar")).to_be_visible()


def expect_offer(page, word):
    expect(page.locator(".turn > [data-guess]")).to_have_attribute("data-guess", word)


def test_a_finished_upload_is_found_after_a_restart(page, site):
    site.visit("view=games")
    choose(page, ILLS, "<b>ills.txt")
    press(page, "Compile")
    expect(page.locator(".compile h2")).to_have_text("Your tree is ready")
    site.restart()
    page.reload()
    expect(page.locator(".compile h2")).to_have_text("Your tree is ready")
    site.visit("view=games")
    expect(page.locator(".uploads h3")).to_have_text(["<b>ills.txt"])
    press(page, "Play <b>ills.txt")
    expect(page).to_have_title("<b>ills.txt · guesstree")
    press(page, "Games")
    page.once("dialog", lambda question: question.dismiss())
    press(page, "Remove <b>ills.txt")
    page.reload()
    page.once("dialog", lambda question: question.accept())
    assert list(site.uploads.iterdir())
    press(page, "Remove <b>ills.txt")
    expect(page.get_by_role("heading", name="Your lists")).to_be_hidden()
    assert not list(site.uploads.iterdir())


def test_a_full_server_says_how_to_make_room_even_if_the_browser_has_forgotten_its_lists(page, site):
    for name in "one.txt", "two.txt":
        site.visit("view=games")
        choose(page, ILLS, name)
        press(page, "Compile")
        expect(page.locator(".compile h2")).to_have_text("Your tree is ready")
    page.evaluate("localStorage.clear()")
    site.visit("view=games#owner=0123")
    expect(page.locator("main")).to_contain_text("needs the key")
    expect(page.locator(".uploads li")).to_have_count(0)
    choose(page, ILLS, "three.txt")
    press(page, "Compile")
    expect(page.locator(".upload .error")).to_contain_text("Remove one from “Your lists”")
    for _ in range(2):
        page.goto(site.owner_url)
        settle(page)
        expect(page.locator(".uploads h3")).to_have_text(["two.txt", "one.txt"])
    assert "owner" not in page.url
    page.once("dialog", lambda question: question.accept())
    press(page, "Remove one.txt")
    expect(page.locator(".uploads h3")).to_have_text(["two.txt"])
    choose(page, ILLS, "three.txt")
    press(page, "Compile")
    expect(page.locator(".compile h2")).to_have_text("Your tree is ready")


def test_a_compile_left_running_is_listed_and_can_be_cancelled(page, site):
    site.visit("view=games")
    start_long_compile(page, "slow.txt")
    page.go_back()
    expect(page.locator(".uploads li")).to_contain_text("Compiling")
    press(page, "Cancel slow.txt")
    expect(page.locator(".uploads li")).to_contain_text("Cancelled")


def test_a_compile_that_a_restart_left_with_no_tree_says_so_and_keeps_its_form(page, site, monkeypatch):
    def never_find_a_tree(*_, on_progress, **__):
        while True:
            on_progress(None)
            time.sleep(0.01)

    monkeypatch.setattr("guesstree.web.compiles.compile_game", never_find_a_tree)
    site.visit("view=games")
    start_long_compile(page, "slow.txt")
    site.restart()
    expect(page.locator(".compile")).to_contain_text("stopped before the compile ended")
    expect(page.locator("select[name=feedback]")).to_have_value("jotto")
    press(page, "Back to the games")
    expect(page.locator(".uploads li")).to_contain_text("Failed")
    expect(page.locator("select[name=feedback]")).to_have_value("jotto")
    assert page.locator("input[name=list]").evaluate("input => input.files[0].name") == "slow.txt"


def test_a_page_that_was_open_through_a_restart_recovers_by_itself(page, site):
    site.visit("game=wordle&guess=salet&reply=01002")
    site.stop()
    press(page, "Undo")  # A game that is loaded needs no server.
    expect_offer(page, "salet")
    press(page, "Games")
    expect(page.locator("main")).to_contain_text("does not answer")
    site.start()
    expect(page.locator(".game-rows").first).to_be_visible()


def test_the_server_works_out_only_what_the_browser_cannot(page, site):
    asked = []
    page.on(
        "request", lambda request: request.method == "POST" and asked.append(request.post_data_json["game"])
    )
    site.visit("game=mastermind-4x6&guess=1234&reply=0,4")
    expect(page.locator(".picker")).to_be_visible()
    site.visit("game=jotto-6&guess=stream&reply=6")
    page.add_init_script("delete globalThis.WebAssembly")
    site.visit("game=bulls-and-cows&guess=9876&reply=0,4")
    expect(page.locator("#banners")).to_contain_text("the server works out the advice")
    expect(page.locator(".picker")).to_be_visible()
    assert set(asked) == {"jotto-6", "bulls-and-cows"}


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("words\nmills\nbills\n", "header", "true"),
        ("bills;1,500\nfills;2,500\n", "decimal", "comma"),
        ("bills,7,9\nfills,5,3\n", "weight_column", "3"),
    ],
)
def test_an_error_names_a_field_of_the_form_and_leads_to_it(page, site, text, field, value):
    site.visit("view=games")
    choose(page, text)
    weighted = field != "header"
    page.locator("input[name=weighted]").evaluate("(box, on) => (box.checked = on)", weighted)
    press(page, "Compile")
    control, error = page.locator(f"[name={field}]"), page.locator(".upload .error")
    expect(control).to_be_focused()
    expect(error).to_be_in_viewport()
    expect(error).to_contain_text(control.evaluate("control => control.labels[0].firstChild.textContent"))
    expect(error).not_to_contain_text("--")
    (control.fill if field == "weight_column" else control.select_option)(value)
    press(page, "Compile")
    expect(page.locator(".compile")).to_contain_text("2 answers")
    assert ("weighted answers" in page.locator(".compile").inner_text()) == weighted
    press(page, "Games")
    expect(control).to_have_value("")  # It would misread the next list.


def test_the_lists_of_words_to_exclude_suggest_and_avoid_reach_the_tree(page, site):
    site.visit("view=games")
    choose(page, ILLS)
    for field, words in {"exclude": "mills", "suggest": "bills\nkills", "avoid": "bills"}.items():
        choose(page, words, field=field)
    press(page, "Compile")
    expect(page.locator(".compile")).to_contain_text("4 answers")
    press(page, "Play it")
    expect_offer(page, "kills")


def test_a_file_that_was_edited_after_it_was_chosen_is_asked_for_again(page, site, tmp_path):
    file = tmp_path / "ills.txt"
    file.write_text("%PDF-1.4")
    site.visit("view=games")
    page.locator("input[name=list]").set_input_files(file)
    press(page, "Compile")
    expect(page.locator(".upload .error")).to_contain_text("PDF")
    file.unlink()
    press(page, "Compile")
    expect(page.locator(".upload .error")).to_contain_text("Choose it again")


def test_the_opening_and_the_mode_are_kept_between_visits(page, site):
    site.visit()
    expect(page).to_have_title("Today's Wordle · guesstree")
    page.get_by_label("Your own guess", exact=True).fill("adieu")
    page.keyboard.press("Enter")
    expect_offer(page, "adieu")
    page.get_by_role("button", name="Always open with").press("Enter")
    press(page, "Games")
    press(page, "Hard mode: Today's Wordle")
    site.restart()
    site.visit()
    expect(page).to_have_title("Today's Wordle, hard mode · guesstree")
    expect_offer(page, "adieu")
    expect(page.locator(".turn")).to_contain_text("Your opening")
    page.get_by_role("button", name="Stop opening with").press("Enter")
    site.visit()
    expect(page.locator(".turn")).not_to_contain_text("Your opening")
    site.visit("game=wordle")
    expect_offer(page, "salet")


def play_own(page, word):
    page.keyboard.type(f"{word}\n")
    expect(page.locator(".picker")).to_be_focused()
    expect_offer(page, word)


def reply(page, marks):
    page.keyboard.type(f"{marks}\n")
    settle(page)


def test_an_opening_of_three_words_is_kept_when_asked_for(page, site):
    opening = ["parse", "clint", "dough"]
    site.visit("game=wordle")
    for word in opening[:2]:
        play_own(page, word)
        reply(page, "bbbbb")
    play_own(page, "dough")
    page.get_by_role("button", name="Always open with").press("Enter")

    site.visit("game=wordle")
    play_own(page, "crane")  # One game's other opener does not replace it.
    site.visit("game=wordle")
    for word, marks in zip(opening, ["bbbby", "bbbbb", "bbbbb"], strict=True):
        expect_offer(page, word)
        expect(page.locator(".turn")).to_contain_text("Your opening")
        assert f"own={word}" in page.url
        reply(page, marks)

    site.visit("game=wordle-hard&guess=parse&reply=02000")
    expect(page.locator(".notice")).to_contain_text("cannot be played here")
    expect(page.locator(".turn > [data-guess]")).not_to_have_attribute("data-guess", "clint")

    site.visit("game=wordle")
    page.get_by_role("button", name="Stop opening with").press("Enter")
    site.visit("game=wordle")
    expect_offer(page, "salet")


def test_the_guess_that_waits_for_its_reply_survives_a_restart(page, site):
    site.visit("game=wordle&guess=crane&reply=01002")
    offered = page.locator(".turn > [data-guess]").get_attribute("data-guess")
    assert parse_qs(urlsplit(page.url).query)["next"] == [offered]
    site.restart()
    site.visit("game=wordle&guess=crane&reply=01002&next=those")
    expect_offer(page, "those")


def test_undo_takes_back_a_reset_even_after_a_reload(page, site):
    site.visit("game=wordle&guess=salet&reply=01002")
    press(page, "Reset")
    expect(page.locator(".played .move")).to_have_count(0)
    page.reload()
    press(page, "Undo")
    expect(page.locator(".played .move")).to_have_count(1)


def test_a_tab_carries_along_a_choice_that_is_still_on_its_way(page, site):
    site.visit("view=games")
    both = page.locator("[data-game=mastermind-4x6], [data-view=graph]")
    both.evaluate_all("([tab, game]) => [game, tab].forEach((button) => button.click())")
    expect(page.locator(".word-graph")).to_be_visible()
    expect(page).to_have_title("Mastermind · guesstree")


def test_games_are_listed_by_what_they_are_and_jotto_has_everyday_words(page, site):
    site.visit("view=games")
    expect(page.locator(".game-rows h3").first).to_have_text("Today's Wordle")
    assert not any("-" in title for title in page.locator(".game-rows h3").all_inner_texts())
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.locator("select[name=letters]").select_option("3")
    press(page, "Play Jotto")
    expect(page).to_have_title("Jotto, everyday words of 3 letters · guesstree")
    assert "game=english-3" in page.url
