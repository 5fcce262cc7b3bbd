"""The Jotto lists, both finish rules and --weighted, through the commands."""

import json
from pathlib import Path

import pytest
from sample_trees import naive_tree

from guesstree.player import load_game, load_tree, save_tree

SIZES = {
    3: (1295, 1176),
    4: (4995, 3836),
    5: (9972, 6373),
    6: (17464, 8077),
    7: (23714, 7882),
    8: (29842, 6074),
}
ANIMALS = ["act", "cat", "cot", "dog", "god"]


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "animals.txt").write_text("\n".join(ANIMALS))
    for finish in ("guess", "identify"):
        save_tree(naive_tree(load_game(ANIMALS, feedback="jotto", finish=finish)), tmp_path / finish)


@pytest.mark.parametrize("length", SIZES)
def test_the_jotto_lists(length):
    words, isograms = load_game(f"jotto-{length}"), load_game(f"jotto-{length}-isograms")
    assert (len(words.answers), len(isograms.answers)) == SIZES[length]
    assert isograms.answers == tuple(word for word in words.answers if len(set(word)) == length)
    for game in (words, isograms):
        assert (game.length, game.feedback, game.max_guesses) == (length, "jotto", None)
        assert game.guesses == game.answers


def test_each_jotto_word_is_stored_once(repository):
    words = [word for path in repository.glob("wordlists/jotto*.txt") for word in path.read_text().split()]
    assert len(words) == len(set(words)) == sum(size for size, _ in SIZES.values())


def test_list_shows_the_defaults_and_the_finish(run):
    rows = [line.split() for line in run("list").out.splitlines()]
    assert ["jotto-8-isograms", "6074", "6074", "jotto", "none"] in [row[:5] for row in rows]
    shown = [row[2:8] for row in rows if row[:1] == ["guess-the-word"]]
    assert ["7", "1.7500", "2", "normal", "average", "guess"] in shown


@pytest.mark.parametrize(("finish", "total"), [("guess", 10), ("identify", 5)])
def test_compile_takes_the_finish(run, finish, total):
    outcome = run("compile", "animals.txt", "--feedback", "jotto", "--finish", finish, "--json")
    assert json.loads(outcome.out)["total"] == total
    assert run("verify", "animals.tree.json").status == 0


def test_identify_names_the_whole_class(run):
    named = "Identified in 1 guess: dog or god\n"
    assert run("solve", "identify", "god") == (0, f"act 0\n{named}", "")
    named = "Identified in 1 guess: dog or god, if your word is on the list\n"
    assert run("next", "identify", "act:0") == (0, "", named)
    assert run("play", "identify", typed="0\n").out.endswith(named)
    report = json.loads(run("next", "identify", "act:0", "--json").out)
    assert report == {
        "guess": None,
        "remaining": 2,
        "on_tree": True,
        "words": ["dog", "god"],
        "unlisted": False,
        "also_fit": 0,
    }


def test_identify_hears_a_win_as_the_full_count(run):
    assert run("next", "identify", "act:win") == (0, "", "Identified in 1 guess: act or cat\n")


def test_an_anagram_is_no_win(run):
    assert run("solve", "guess", "cat").out == "act 3\ncat win\n"
    outcome = run("play", "guess", typed="3\n3\nfix\n")
    assert outcome.out.endswith("Solved in 2 guesses: cat\n")
    assert "for the secret write win" in outcome.err


@pytest.mark.parametrize(
    ("heavy", "light", "total", "remark"),
    [
        (10, 1, 23, "Wrote"),
        (2.5, 0.25, 575, "multiplied by 10**2, exactly"),
        (2 / 3, 2 / 30, 1_533_333_333_338, "5 of 5 are then rounded"),
    ],
)
def test_weights_change_the_opener(run, heavy, light, total, remark):
    Path("ills.csv").write_text(f"grill,{heavy}\n" + "".join(f"{letter}rill,{light}\n" for letter in "dfkp"))
    Path("extra.txt").write_text("fudgy")
    outcome = run("compile", "ills.csv", "--weighted", "--guesses", "extra.txt")
    result = load_tree("ills.tree.json").result
    assert (result.first, result.total, result.proven) == ("grill", total, True)
    assert remark in outcome.err
    assert run("verify", "ills.tree.json", "--answers", "ills.csv").status == 0


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("compile animals.txt --weighted", "in 'animals.txt', there are no weights"),
        ("compile jotto-3 --weighted", "'jotto-3' has no weights"),
        ("compile counts.txt --weighted -o counts.txt", "is also an input"),
        ("compile animals.txt --finish never", "choose from guess, identify"),
    ],
)
def test_bad_input_is_one_line(run, command, cause):
    Path("counts.txt").write_text("cat 2\ndog 1")
    outcome = run(*command.split())
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err
