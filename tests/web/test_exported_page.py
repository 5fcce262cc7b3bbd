"""The file that `export --format html` writes, opened from disk in Chromium."""

import json
from collections import defaultdict
from dataclasses import replace
from itertools import product

import pytest
from page_actions import button, expect, fits_width, settle, shown_moves
from sample_trees import ills_document, naive_tree
from serving_fixture import live_server  # noqa: F401

from guesstree.companion import Companion
from guesstree.player import Game, Player, Result, Tree, load_tree, save_tree
from guesstree.player.rules.folding import fold
from guesstree.player.tree.slurs import for_play
from guesstree.web.descriptions import describe

FEEDBACKS = ["wordle", "matches", "jotto", "pegs"]
WORDS = ("act", "cat", "cot", "dog", "god", "odd", "tab", "too", "tot")


@pytest.fixture
def visit(page, run, tmp_path):
    """Export a tree or a bundled name, and open the file."""

    def visit(source, tab="play"):
        if isinstance(source, Tree):
            save_tree(source, tmp_path / "tree.json")
            source = "tree.json"
        assert run("export", source, "--format", "html", "-o", "page.html").status == 0
        page.goto(f"{(tmp_path / 'page.html').as_uri()}#{tab}")
        settle(page)

    return visit


def moves(page, within):
    settle(page)
    return shown_moves(page.locator(within))


def suggestion(page):
    settle(page)
    return page.locator(".picker").get_attribute("data-guess")


def game_of(tree, secret):
    """The moves that the Python player makes."""
    player, played = Player(tree), []
    while player.guess:
        played.append((player.guess, tree.game.reply(player.guess, secret)))
        player.advance(played[-1][1])
    return played


def type_reply(page, reply):
    page.keyboard.type(f"{reply}\n")
    settle(page)


def table(page):
    rows = page.locator(".parts tbody tr")
    return rows.evaluate_all(
        "all => all.map(r => [r.dataset.reply, ...[...r.cells].slice(2).map(c => c.innerText)])"
    )


@pytest.mark.parametrize(
    ("feedback", "finish"), [("matches", "identify"), ("jotto", "guess"), ("pegs", "identify")]
)
def test_a_whole_game(page, visit, feedback, finish):
    tree = naive_tree(Game(WORDS, WORDS, feedback=feedback, finish=finish))
    visit(tree)
    expected = game_of(tree, "tot")
    for _, reply in expected:
        type_reply(page, reply)
    assert moves(page, ".played") == expected
    assert page.url.endswith("#play/" + "/".join(reply for _, reply in expected))
    expect(page.locator("main")).to_contain_text(f"{'Solved' if finish == 'guess' else 'Identified'} in ")


def test_the_file_searches_off_its_tree_and_in_hard_mode(page, visit, tmp_path):
    requests = []
    page.on("request", lambda request: requests.append(request.url.partition(":")[0]))
    visit("wordle-today", "play/00000?guess=xylyl")
    assert (tmp_path / "page.html").stat().st_size <= 1_500_000
    tree = load_tree("wordle-today")
    assert suggestion(page) == Companion(tree, [("xylyl", "00000")]).advice().guess
    page.reload()
    assert moves(page, ".played") == [("xylyl", "00000")]
    button(page, "Games").press("Enter")
    expect(page.locator(".game-rows h3")).to_have_text(["Today's Wordle", "Dordle", "Quordle", "Octordle"])
    assert not page.locator(".upload").count()
    button(page, "Hard mode: Today's Wordle").press("Enter")
    assert suggestion(page) == load_tree("wordle-today-hard").result.first
    assert page.title() == "Today's Wordle, hard mode · guesstree"
    button(page, "Games").press("Enter")
    button(page, "Play: Quordle").press("Enter")
    expect(page.get_by_label("Boards", exact=True)).to_have_value("4", timeout=60_000)
    assert requests.count("file") == 2 and set(requests) <= {"file", "data", "blob"}


def test_a_game_with_a_guess_of_ones_own(page, visit):
    visit("wordle")
    companion, guess = Companion(load_tree("wordle")), "adieu"
    page.keyboard.type(f"{guess}\n")
    while guess:
        expect(page.locator(".picker")).to_have_attribute("data-guess", guess)
        companion.play(guess, reply := companion.game.reply(guess, "crane"))
        type_reply(page, reply)
        guess = None if companion.over else companion.advice().guess
    assert moves(page, ".played") == list(companion.history)


def test_hard_mode_is_searched_where_its_tree_does_not_fit(page, visit, monkeypatch):
    monkeypatch.setattr("guesstree.web.exported_page.MOST_BYTES", 1)
    visit("wordle", "play/22100?game=wordle-hard&guess=salet")
    assert suggestion(page).startswith("sa") and not button(page, "Explore").count()


def test_without_webassembly_the_page_says_so_and_follows_its_tree(page, visit, ills_tree):
    page.add_init_script("delete globalThis.WebAssembly")
    visit(ills_tree)
    expect(page.locator("#banners")).to_contain_text("does not allow WebAssembly")
    expected = game_of(ills_tree, ills_tree.game.answers[-1])
    for _, reply in expected:
        type_reply(page, reply)
    assert moves(page, ".played") == expected


def test_the_tree_can_be_downloaded_from_the_file(page, visit, ills_tree):
    visit(ills_tree)
    with page.expect_download() as download:
        page.locator("a[download]").dispatch_event("click")
    assert load_tree(download.value.path()) == ills_tree


@pytest.mark.parametrize(("feedback", "keys"), [("wordle", "ggg\n"), ("matches", "3\n"), ("pegs", "30\n")])
def test_the_full_reply_is_a_win(page, visit, feedback, keys):
    visit(naive_tree(Game(WORDS, WORDS, feedback=feedback)))
    page.keyboard.type(keys)
    assert moves(page, ".played") == [("act", "win")]


def test_the_explorer_agrees_with_the_python_player(page, visit):
    tree = for_play(load_tree("wordle"))
    games = {secret: game_of(tree, secret) for secret in tree.game.answers}

    def parts_after(played):
        parts = defaultdict(list)
        for game in games.values():
            if game[: len(played)] == played:
                parts[game[len(played)][1]].append(len(game))
        return sorted(parts.items(), key=lambda part: (-len(part[1]), part[0]))

    def check_table(played):
        while (more := page.locator(".scroller + .more")).is_visible():
            more.click()
        for row, (reply, taken) in zip(table(page), parts_after(played), strict=True):
            assert (row[0], int(row[1]), int(row[3])) == (reply, len(taken), max(taken))
            assert float(row[2]) == pytest.approx(sum(taken) / len(taken), abs=0.0051)

    visit("wordle", "explore")
    assert page.locator(".figures dd").all_inner_texts() == ["3.4220", "5", "7,922", "2,315"]
    bars = page.locator(".histogram > div > :last-child").all_inner_texts()
    assert bars == [f"{tree.result.histogram.get(taken, 0):,}" for taken in range(1, 6)]
    check_table([])
    areas = page.locator(".cell").evaluate_all(
        "all => all.map(cell => cell.getBoundingClientRect()).map(box => box.width * box.height)"
    )
    sizes = [len(taken) for _, taken in parts_after([])]
    assert [2315 * area / sum(areas) for area in areas] == pytest.approx(sizes, rel=0.02)

    page.locator(".cell").first.click()
    check_table([("salet", "00000")])
    page.locator(".parts button").first.press("Enter")
    assert len(moves(page, ".crumbs")) == 2
    page.locator(".crumbs button").nth(1).click()
    assert moves(page, ".crumbs") == [("salet", "00000")]

    hardest = page.locator(".hardest bdi").all_inner_texts()
    assert hardest == [secret for secret, game in games.items() if len(game) == 5][:12]
    page.locator(".hardest button").first.click()
    assert moves(page, ".found") == games[hardest[0]]
    page.get_by_role("searchbox").fill(" CRANE ")
    assert moves(page, ".found") == games["crane"]
    page.locator(".secret-path button").last.click()
    assert page.locator(".branches h2").inner_text() == f"Solved in {len(games['crane'])} guesses"
    page.get_by_role("searchbox").fill("cran")
    assert page.locator(".found bdi").all_inner_texts() == ["crane", "crank"]
    page.get_by_role("searchbox").fill("qqqqq")
    assert "is not among the answers" in page.locator(".found").inner_text()


@pytest.mark.parametrize(
    ("claims", "said"),
    [
        ({}, "Proven optimal."),
        (
            {"forced_first": True},
            "Proven optimal for this opener.",
        ),
        ({"proven": False, "lower_bound": 9}, "Best found; no tree can do better than 9."),
    ],
)
def test_the_proof_is_stated_as_claimed(page, visit, ills_tree, claims, said):
    visit(Tree(ills_tree.game, replace(ills_tree.result, **claims), ills_tree.nodes), "explore")
    assert page.locator(".proof").text_content() == said


def test_weights_decide_sizes_and_averages(page, visit):
    words = ("cat", "cot", "cut", "dog")
    visit(naive_tree(Game(words, words, feedback="jotto", weights=(1, 1, 3, 15))), "explore")
    assert table(page) == [
        ["0", "1\n75.0%", "2.00", "2"],
        ["2", "2\n20.0%", "2.75", "3"],
        ["win", "1\n5.0%", "1.00", "1"],
    ]


def test_a_tree_1000_deep(page, visit):
    words = tuple(chr(0x4E00 + number) for number in range(1000))
    nodes = [{"guess": word, "next": {"0": index + 1}} for index, word in enumerate(words)]
    nodes[-1]["next"] = {}
    histogram = dict.fromkeys(range(1, 1001), 1)
    result = Result(1000, words[0], 500_500, 500.5, 1000, histogram, False, False, 0, 0)
    page.set_viewport_size({"width": 375, "height": 700})
    visit(Tree(Game(words, words, feedback="matches"), result, nodes), "play" + "/0" * 998)
    for reply in "01":
        type_reply(page, reply)
    assert "Solved in 1,000 guesses" in page.inner_text("main")
    page.evaluate("location.hash = `#explore?branch=${'0/'.repeat(999)}win`")
    page.locator(".histogram").wait_for()
    assert sum(map(int, page.locator(".histogram > div > :last-child").all_inner_texts())) == 1000
    button(page, "995 more").click()
    assert len(moves(page, ".crumbs")) == 1000
    page.get_by_role("searchbox").fill(words[-1])
    assert "takes 1,000 guesses" in page.locator(".found").inner_text()
    assert fits_width(page)


def test_a_tree_that_needs_no_guess(page, visit):
    words = ("dog", "god")
    visit(naive_tree(Game(words, words, feedback="jotto", finish="identify")))
    expect(page.locator(".secret-words li")).to_have_text(["dog", "god"])
    button(page, "Explore").click()
    assert page.locator(".branches h2").inner_text() == "Identified in 0 guesses"


def test_words_stay_text(page, visit):
    words = tuple(sorted(["</script>", "<!--<b>&;", "<script >", "__proto__", "$policy\u2028\\"]))
    tree = naive_tree(Game(words, words))
    visit(tree)
    for _, reply in game_of(tree, "</script>"):
        type_reply(page, reply)
    assert page.locator(".secret-words").inner_text() == "</script>"
    button(page, "Explore").click()
    for word in words:
        page.get_by_role("searchbox").fill(word)
        assert moves(page, ".found") == game_of(tree, word)


@pytest.mark.parametrize(("scheme", "length"), [("light", 5), ("dark", 16)])
def test_on_a_phone_and_without_colour(page, visit, scheme, length):
    page.set_viewport_size({"width": 375, "height": 700})
    page.emulate_media(color_scheme=scheme)
    words = tuple(word.ljust(length, "z") for word in WORDS)
    visit(naive_tree(Game(words, words)))
    red = page.evaluate(r"Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0])")
    assert (red < 128) == (scheme == "dark")
    page.keyboard.type("byg")
    looks = page.locator(".picker .tile").evaluate_all(
        "all => all.map(t => [getComputedStyle(t).borderRadius + getComputedStyle(t, '::after').content,"
        " t.ariaLabel.split(': ')[1]])"
    )
    shapes, names = zip(*looks[:3], strict=True)
    assert len(set(shapes)) == 3
    assert names == ("absent", "elsewhere", "right place")
    assert fits_width(page)
    button(page, "Explore").click()
    page.get_by_role("searchbox").fill(words[-1])
    page.locator(".parts button").first.click()
    assert fits_width(page)


def test_the_javascript_rules_equal_the_python_ones(page, live_server):  # noqa: F811
    page.goto(f"{live_server}/?game=guess-the-word")
    # Every pattern of repeats in four places, with a letter that takes two UTF-16 units.
    words = tuple(map("".join, product("abé😀", repeat=4)))
    guesses = words[::3]
    for feedback, finish in product(FEEDBACKS, ["guess", "identify"]):
        game = Game(words, words, feedback=feedback, finish=finish)
        replies = page.evaluate(
            """async ([game, guesses, secrets]) => {
                const { reply } = await import("/static/rules.js");
                return guesses.flatMap(guess => secrets.map(secret => reply(game, guess, secret))).join(" ");
            }""",
            [{"feedback": feedback, "finish": finish}, guesses, words],
        )
        assert replies.split() == [game.reply(guess, secret) for guess in guesses for secret in words]

    typed = ["CRANE", "IŞIK", "İyi", "ΟΔΌΣ", "οδός", "שָׁלוֹם", "Cafe\u0301", "STRAẞE", "한글", "किताब", "ᾳ"]
    for language, accents in product([None, "tr", "az", "el", "he"], [False, True]):
        folded = page.evaluate(
            "([game, all]) => import('/static/rules.js')"
            ".then(({ fold }) => all.map(text => fold(game, text)))",
            [describe(Game(("a",), ("a",), language=language, fold_accents=accents)), typed],
        )
        assert folded == [fold(text, language, accents) for text in typed]


def test_export_refuses_a_depth_and_a_faulty_tree(run, tmp_path):
    status, out, err = run("export", "wordle", "--format", "html", "--depth", "2")
    assert (status, out) == (2, "")
    assert "takes no depth" in err
    document = ills_document()
    del document["nodes"][0]["next"]["20000"]
    (tmp_path / "faulty.json").write_text(json.dumps(document))
    assert run("export", "faulty.json", "--format", "html", "-o", "page.html").status == 1
    assert not (tmp_path / "page.html").exists()
