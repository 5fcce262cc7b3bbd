"""The lists that come from SCOWL, and the list of slurs."""

import importlib
from pathlib import Path

import pytest

from guesstree.player import InputError, load_game, load_tree
from guesstree.player.lists.familiar import familiarity, slurs
from guesstree.player.rules.game import withheld

SCOWL = Path("/usr/share/dict/scowl")


@pytest.fixture
def builder(repository, monkeypatch):
    monkeypatch.syspath_prepend(repository)
    return importlib.import_module("tools.scowl_lists")


def test_todays_answers_are_weighted_by_how_familiar_they_are():
    game, nyt = load_game("wordle-today"), load_game("wordle-nyt")
    weights = dict(zip(game.answers, game.weights, strict=True))
    assert (game.guesses, game.max_guesses) == (nyt.guesses, 6)
    assert {weights[word] for word in nyt.answers} == {200}
    assert [weights.get(word) for word in ("snafu", "atlas", "wazoo", "hylic")] == [40, 40, 10, None]
    assert not weights.keys() & {"books", "boxes", "baked", "tries", *slurs()}


def test_todays_probes_are_words_that_people_know():
    held = withheld(load_game("wordle-today"))
    assert held >= {"planc", "hylic", "mirkn", "tarse", "honky", "lynch"}
    assert not held & {"books", "gizmo", *load_game("wordle-nyt").answers}


@pytest.mark.parametrize("word", ["oking", "piing", "weest", "rifer", "hying", "slier", "hasps", "gibed"])
def test_a_rare_inflection_is_unlikely_and_never_a_probe(word):
    game = load_game("wordle-today")
    assert dict(zip(game.answers, game.weights, strict=True)).get(word, 1) == 1
    assert familiarity(word) <= 8
    assert word in withheld(game)


def test_an_inflection_has_a_size_of_its_own_only_if_it_is_seldom_written(builder):
    sizes = dict.fromkeys(["wee", "weest", "icy", "icier", "hie", "hying", "use", "using", "primp"], 35)
    seldom = {"weest", "icier", "hying", "primp"}
    assert [word for word in sizes if builder.own_size(word, sizes, seldom) == 70] == [
        "weest",
        "icier",
        "hying",
    ]


def test_the_daily_tree_plays_a_withheld_word_only_as_the_last_candidate():
    tree = load_tree("wordle-today")
    assert withheld(tree.game).isdisjoint(node["guess"] for node in tree.nodes if node["next"])


@pytest.mark.parametrize(
    ("better", "worse"), [("snafu", "snabs"), ("kazoo", "wazoo"), ("books", "snabs"), ("snafu", "snaps")]
)
def test_the_familiar_word_weighs_more(better, worse):
    assert familiarity(better) > familiarity(worse) >= familiarity("zzzzz") == 1


@pytest.mark.parametrize("length", range(3, 9))
def test_the_english_lists_have_inflections(length):
    game = load_game(f"english-{length}")
    assert (game.length, game.feedback) == (length, "jotto")
    assert ["ate", "cats", "girls", "walked", "running", "children"][length - 3] in game.answers
    assert set(game.avoid) == slurs().intersection(game.guesses)


def test_the_slurs_can_be_avoided_in_any_game():
    avoided = load_game("wordle-nyt", avoid="slurs").avoid
    assert "honky" in avoided
    assert not slurs().intersection(load_game("wordle-nyt").answers)
    with pytest.raises(InputError, match="letters"):
        load_game("slurs")


def test_a_word_may_only_look_inflected(builder):
    sizes = {
        "genu": 70,
        "genus": 40,
        "menu": 20,
        "menus": 20,
        "twee": 50,
        "tweed": 35,
        "fly": 10,
        "flies": 10,
    }
    assert [word for word in sizes if builder.is_inflected(word, sizes)] == ["menus", "flies"]


def test_names_and_rare_spellings_count_as_rare(builder, tmp_path):
    files = {
        "english-words.20": "café\ncat's\nmarch",
        "english-upper.10": "March\nSwiss",
        "variant_2-words.35": "gismo",
        "english-abbreviations.10": "etc",
        "english-words.95": "hylic",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    assert builder.read_sizes(tmp_path) == {"cafe": 20, "march": 20, "swiss": 70, "gismo": 70}


@pytest.mark.linux
def test_the_stored_lists_are_what_the_rules_give(builder, repository):
    if not SCOWL.is_dir():
        pytest.skip("needs Debian's package scowl")
    for name, lines in builder.build(builder.read_sizes(SCOWL)).items():
        assert (repository / "wordlists" / f"{name}.txt").read_text().splitlines() == sorted(lines), name
