"""A result that Wordle has shared, pasted into play and review."""

import json

import pytest

ROWS = ["⬛🟩🟩🟩🟩", "⬛⬛⬛⬛⬛", "🟩🟩🟩🟩🟩"]
WORDS = ["drill", "fudgy", "krill"]
GRID = "\n".join(ROWS)
SHARE = f"Wordle 1,650 3/6\n\n{GRID}\n"
LOST = "Wordle 1,650 X/6\n\n" + f"{ROWS[0]}\n" * 6
SHARES = [
    SHARE,
    SHARE.replace("\n", "\r\n"),
    SHARE.replace(" 3/6", ""),
    SHARE.replace("1,650 3/6", "#2000").replace("\n", " "),
    SHARE.replace("Wordle 1,650 3/6\n", "Scoredle 3/6\n\n14,855"),
    SHARE.replace("1,650", "1.650").replace("⬛", "⬜\ufe0f").replace("🟩", "🟧"),
    SHARE.replace("1,650", "1\u202f650").replace("\n", "\n\n"),
    SHARE.replace("1,650", "1 000 🎉") + "\nhttps://www.nytimes.com/games/wordle/index.html\n",
    SHARE.replace("⬛", ":black_large_square:").replace("🟩", ":large_green_square:"),
    SHARE.replace("\n", " ") + "#Wordle\n",
]


@pytest.mark.parametrize("share", SHARES)
def test_play_asks_for_the_words(run, ills_file, share):
    outcome = run("play", ills_file, typed=share + "\n".join(WORDS))
    assert "holds no words" in outcome.err
    assert "  1  d  r  i  l  l  02222\n  2  f  u  d  g  y  00000\n" in outcome.out
    assert outcome.out.endswith("Solved in 3 guesses: krill\n")


@pytest.mark.parametrize("share", SHARES)
def test_review_takes_a_share_however_it_comes(run, ills_file, share):
    expected = run("review", ills_file, *WORDS).out
    assert "Solved in 3 guesses: krill" in expected
    assert run("review", ills_file, share, *WORDS).out == expected
    assert run("review", ills_file, *WORDS, *share.split()).out == expected
    assert run("review", ills_file, share, typed="\n".join(WORDS)).out == expected
    assert run("review", ills_file, typed=share + " ".join(WORDS)).out == expected
    assert run("review", ills_file, "-", *WORDS, typed=share).out == expected


@pytest.mark.parametrize("before", ["", "\n"])
@pytest.mark.parametrize(
    "share", [SHARE, SHARE + "cancel\n", SHARE.replace("3/6", "4/6"), SHARE.replace("3/6", "2/6"), LOST]
)
def test_a_share_is_never_a_reply_to_the_suggestion(run, ills_file, before, share):
    outcome = run("play", ills_file, typed=before + share)
    assert outcome.out.count("Guess") == 1
    assert "Solved" not in outcome.out


def test_words_that_do_not_fit_are_asked_for_again(run, ills_file):
    outcome = run(
        "play", ills_file, typed=f"{SHARE}fudgy drill krill\ndrill\nfrill\nundo\ntrill\nfudgy krill\n"
    )
    assert "row 1 of the share is 02222, but fudgy gets 00000 when the secret is krill" in outcome.err
    assert "'trill' is not in this game's list" in outcome.err
    assert outcome.out.endswith("Solved in 3 guesses: krill\n")


def test_a_lost_game_needs_no_secret(run, ills_file):
    report = json.loads(run("review", ills_file, LOST, *["drill"] * 6, "--json").out)
    assert (report["solved"], len(report["moves"])) == (False, 6)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([SHARE], "holds no words"),
        ([SHARE, "drill", "krill"], "has 3 rows and each needs its word, but 2 words were given"),
        ([SHARE, "fudgy", "drill", "krill"], "row 1 of the share is 02222"),
        ([LOST, *["drill"] * 6, "fudgy"], "row 1 of the share is 02222"),
        ([LOST, *["fudgy"] * 6], "do not go with the share"),
        (["Wordle 1,650 3/6", *WORDS], "needs its rows"),
        ([SHARE.replace("3/6", "4/6"), *WORDS], "says 4/6, but has 3 rows"),
        ([], "no game to review"),
    ],
)
def test_review_names_what_is_wrong(run, ills_file, arguments, cause):
    outcome = run("review", ills_file, *arguments)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err


def test_a_share_alone_is_reviewed_on_todays_list(run):
    for share in (["Wordle 9 1/6 🟩🟩🟩🟩🟩"], ["Wordle", "9", "1/6", "🟩🟩🟩🟩🟩"]):
        assert (
            run("review", *share, "zzzzz").err == "guesstree: 'zzzzz' is not in this game's list of guesses\n"
        )


@pytest.mark.parametrize(
    ("title", "row"),
    [
        ("Wordle 2000\n", "{} {}"),
        ("Wordle 2,000\r\n", "{} ||{}||"),
        ("Scoredle 3/6\n\n14,855", "{} >!{}!< (90)"),
        ("Scoredle 3/6\n\n14.855", "{} \\>!{}!< 1,204 left"),
    ],
)
def test_a_share_may_have_its_words_and_counts_beside_the_rows(run, ills_file, title, row):
    share = "\n".join([title, *(row.format(*each) for each in zip(ROWS, map(str.upper, WORDS), strict=True))])
    assert run("review", ills_file, "-", typed=share).out == run("review", ills_file, *WORDS).out != ""
    assert run("play", ills_file, typed=share).out.endswith("Solved in 3 guesses: krill\n")


@pytest.mark.parametrize(
    "title", ["Wordle 1,650 2/6*", "Wordle 1650*", "Scoredle 2/6\\*", "**Wordle 1,650 2/6***"]
)
def test_a_share_with_a_star_is_graded_as_hard_mode(run, title):
    game, share = ["drill,frill,grill,krill,prill", "--guesses", "fudgy,"], f"{title}\n{ROWS[0]}\n{ROWS[2]}"
    hard, normal = (run("review", *game, "--mode", mode, "drill", "krill").out for mode in ("hard", "normal"))
    assert run("review", *game, share, "drill", "krill").out == hard != normal
    assert run("review", *game, "--mode", "normal", share, "drill", "krill").out == normal


@pytest.mark.parametrize("title", ["**Wordle 1,650 2/6**", "*Wordle 1,650 2/6*"])
def test_a_share_in_bold_is_not_hard_mode(run, title):
    game, share = ["drill,frill,grill,krill,prill", "--guesses", "fudgy,"], f"{title}\n{ROWS[0]}\n{ROWS[2]}"
    assert (
        run("review", *game, share, "drill", "krill").out == run("review", *game, "drill", "krill").out != ""
    )


def test_a_starred_share_of_the_daily_game_is_graded_by_the_hard_tree(run):
    report = json.loads(run("review", f"Wordle 9 1/6* {ROWS[2]}", "plate", "--json").out)
    assert (report["moves"][0]["best"]["guess"], report["moves"][0]["best"]["on_tree"]) == ("plate", True)


def test_words_alone_are_reviewed_on_todays_list(run):
    assert run("review", "slate", "snafu") == run("review", "wordle-today", "slate", "snafu")
    assert "4714 -> " in run("review", "slate").out


SUTOM = "#SUTOM #67 2/6 02:15\n\n🟥🟦🟦🟦🟦🟦\n🟥🟥🟥🟥🟥🟥\n\nhttps://sutom.nocle.fr\n"
NERDLE = "mini nerdlegame 104 2/6\n\n🟪⬛⬛🟪⬛🟩\n🟩🟩🟩🟩🟩🟩\n\nhttps://nerdlegame.com #nerdle\n"


@pytest.mark.parametrize(
    ("share", "words", "reply"),
    [(SUTOM, ["mother", "maxima"], "200000"), (NERDLE, ["4*7=28", "14-6=8"], "100102")],
)
def test_the_shares_of_sutom_and_nerdle(run, share, words, reply):
    game = ",".join(words)
    played = run("play", game, typed=share + "\n".join(words))
    assert "holds no words" in played.err
    assert played.out.endswith(f"Solved in 2 guesses: {words[1]}\n")
    moves = json.loads(run("review", game, share, *words, "--json").out)["moves"]
    assert [move["reply"] for move in moves] == [reply, "win"]


def test_a_lost_sutom(run):
    share = "SUTOM #67 -/6\n" + "🟥🟦🟦🟦🟦🟦\n" * 6
    assert not json.loads(run("review", "mother,maxima", share, *["mother"] * 6, "--json").out)["solved"]


@pytest.mark.parametrize(
    ("game", "share", "cause"),
    [
        ("drill,frill", SUTOM, "of 5 squares each"),
        ("mother,maxima", SHARE, "of Wordle, and this is another game"),
        ("mother,maxima", SUTOM.replace("🟦", "🟩", 1), "mixes the colours"),
    ],
)
def test_a_share_of_another_game_is_refused_whole(run, game, share, cause):
    outcome = run("play", game, typed=share)
    assert cause in outcome.err
    assert outcome.out.count("Guess") == 1 and "Solved" not in outcome.out
