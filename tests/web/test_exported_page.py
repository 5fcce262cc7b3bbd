"""The file that `export --format html` writes, opened from disk in Chromium."""

import json
from collections import defaultdict
from dataclasses import replace
from itertools import product

import pytest
from sample_trees import ills_document, naive_tree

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

    return visit


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def suggestion(page):
    return page.locator(".picker").get_attribute("data-guess")


def moves(page, within):
    rows = page.locator(f"{within} .move")
    return [
        tuple(row) for row in rows.evaluate_all("all => all.map(m => [m.dataset.guess, m.dataset.reply])")
    ]


def game_of(tree, secret):
    """The moves that the Python player makes."""
    player, played = Player(tree), []
    while player.guess:
        played.append((player.guess, tree.game.reply(player.guess, secret)))
        player.advance(played[-1][1])
    return played


def tap(page, feedback, reply):
    if reply == "win":
        button(page, "That's it").click()
        return
    if feedback == "wordle":
        for tile, mark in zip(page.locator(".picker .tile").all(), reply, strict=True):
            for _ in range(int(mark)):
                tile.click()
    else:
        for row, count in zip(page.locator(".numbers").all(), reply.split(","), strict=True):
            button(row, count).click()
    if feedback in ("wordle", "pegs"):
        button(page, "Enter reply").click()


def type_reply(page, _feedback, reply):
    page.keyboard.type(f"{reply}\n")


def table(page):
    rows = page.locator(".parts tbody tr")
    return rows.evaluate_all(
        "all => all.map(r => [r.dataset.reply, ...[...r.cells].slice(2).map(c => c.innerText)])"
    )


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


@pytest.mark.parametrize("finish", ["guess", "identify"])
@pytest.mark.parametrize("feedback", FEEDBACKS)
def test_whole_games_by_keyboard_and_by_tapping(page, visit, feedback, finish):
    tree = naive_tree(Game(WORDS, WORDS, feedback=feedback, finish=finish))
    visit(tree)
    for secret, give in [("act", type_reply), ("god", type_reply), ("cat", tap)]:
        expected = game_of(tree, secret)
        for _, reply in expected:
            give(page, feedback, reply)
        assert moves(page, ".board") == expected
        status = page.get_by_role("status")
        assert f"{'Solved' if finish == 'guess' else 'Identified'} in {len(expected)} " in status.inner_text()
        assert status.locator("b").inner_text().split(", ") == [
            w for w in WORDS if tree.game.fits(w, expected)
        ]
        for _ in expected:
            page.keyboard.press("Control+z")


@pytest.mark.parametrize(("feedback", "keys"), [("wordle", "ggg\n"), ("matches", "3\n"), ("pegs", "30\n")])
def test_the_full_reply_is_a_win(page, visit, feedback, keys):
    visit(naive_tree(Game(WORDS, WORDS, feedback=feedback)))
    page.keyboard.type(keys)
    assert moves(page, ".board") == [("act", "win")]


def test_wordle_with_mistakes_undo_reload_and_reset(page, visit, tmp_path):
    visit("wordle")
    assert (tmp_path / "page.html").stat().st_size < 1_000_000
    assert button(page, "Undo").is_disabled()
    page.keyboard.type("w\n")
    assert "“salet” is not among the answers" in page.get_by_role("alert").inner_text()
    page.keyboard.type("ggggy\n")
    assert "No answer in this list gives that reply" in page.get_by_role("alert").inner_text()
    page.keyboard.type("bg")
    page.keyboard.press("Backspace")
    page.keyboard.type("ybyb\n")
    expected = game_of(load_tree("wordle"), "crane")
    for _, reply in expected[1:]:
        type_reply(page, "wordle", reply)
    page.reload()
    assert moves(page, ".board") == expected
    button(page, "Undo").click()
    assert suggestion(page) == "crane"
    button(page, "Explore from here").click()
    assert moves(page, ".crumbs") == expected[:-1]
    button(page, "Play").click()
    button(page, "Reset").click()
    assert (suggestion(page), moves(page, ".board")) == ("salet", [])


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
    page.keyboard.type("0\n1\n")
    assert "Solved in 1,000 guesses" in page.get_by_role("status").inner_text()
    button(page, "Explore from here").click()
    assert sum(map(int, page.locator(".histogram > div > :last-child").all_inner_texts())) == 1000
    button(page, "995 more").click()
    assert len(moves(page, ".crumbs")) == 1000
    page.get_by_role("searchbox").fill(words[-1])
    assert "takes 1,000 guesses" in page.locator(".found").inner_text()
    assert not overflows(page)


def test_a_tree_that_needs_no_guess(page, visit):
    words = ("dog", "god")
    visit(naive_tree(Game(words, words, feedback="jotto", finish="identify")))
    assert "one of dog, god" in page.get_by_role("status").inner_text()
    button(page, "Explore").click()
    assert page.locator(".branches h2").inner_text() == "Identified in 0 guesses"


def test_words_stay_text(page, visit):
    words = tuple(sorted(["</script>", "<!--<b>&;", "<script >", "__proto__", "$policy\u2028\\"]))
    tree = naive_tree(Game(words, words))
    visit(tree)
    assert page.locator(".remaining li").all_text_contents() == list(words)
    for _, reply in game_of(tree, "</script>"):
        type_reply(page, "wordle", reply)
    assert page.locator("[role=status] b").inner_text() == "</script>"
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
    assert not overflows(page)
    button(page, "Explore").click()
    page.get_by_role("searchbox").fill(words[-1])
    page.locator(".parts button").first.click()
    assert not overflows(page)


def test_the_javascript_rules_equal_the_python_ones(page, visit, ills_tree):
    visit(ills_tree)
    # Every pattern of repeats in four places, with a letter that takes two UTF-16 units.
    words = tuple(map("".join, product("abé😀", repeat=4)))
    guesses = words[::3]
    for feedback, finish in product(FEEDBACKS, ["guess", "identify"]):
        game = Game(words, words, feedback=feedback, finish=finish)
        replies = page.evaluate(
            """async ([game, guesses, secrets]) => {
                const { reply } = await import("rules.js");
                return guesses.flatMap(guess => secrets.map(secret => reply(game, guess, secret))).join(" ");
            }""",
            [{"feedback": feedback, "finish": finish}, guesses, words],
        )
        assert replies.split() == [game.reply(guess, secret) for guess in guesses for secret in words]

    typed = ["CRANE", "IŞIK", "İyi", "ΟΔΌΣ", "οδός", "שָׁלוֹם", "Cafe\u0301", "STRAẞE", "한글", "किताब", "ᾳ"]
    for language, accents in product([None, "tr", "az", "el", "he"], [False, True]):
        folded = page.evaluate(
            "([game, all]) => import('rules.js').then(({ fold }) => all.map(text => fold(game, text)))",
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
