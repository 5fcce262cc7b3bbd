"""guesstree study jotto"""

import csv
import statistics
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from matplotlib.image import imread

from guesstree.player import load_game

BASELINES = ("study", "jotto", "--strategies", "heuristic,minimax")


def rows(path):
    return list(csv.DictReader(Path(path).read_text("utf-8").splitlines()))


def is_over(game, secret, path):
    if game.finish == "guess":
        return secret in path
    history = [(guess, game.reply(guess, secret)) for guess in path]
    return all(sorted(word) == sorted(secret) for word in game.answers if game.fits(word, history))


@pytest.mark.parametrize("finish", ["identify", "guess"])
def test_all_strategies_play_the_same_secrets_to_the_same_end(run, finish):
    outcome = run("study", "jotto", "--lengths", 3, "--secrets", 6, "--time-limit", 2, "--finish", finish)
    assert outcome.status == 0, outcome.err
    assert "compiled tree" in outcome.out
    assert "No curves are fitted" in outcome.out
    game, secrets = load_game("jotto-3", finish=finish), {}
    for row in rows("jotto-study/games.csv"):
        secrets.setdefault(row["strategy"], set()).add(row["secret"])
        path = row["path"].split()
        assert len(path) == int(row["guesses"])
        assert set(path) <= set(game.guesses)
        assert is_over(game, row["secret"], path)
        assert not is_over(game, row["secret"], path[:-1])
    assert secrets["heuristic"] == secrets["minimax"] == secrets["compiled"]
    assert len(secrets["compiled"]) == 12


def test_the_files_and_the_tables_agree(run):
    outcome = run(*BASELINES, "--lengths", "3-4,5", "--secrets", 5, "-o", "new/folder")
    assert outcome.status == 0, outcome.err
    games, means, fits = (rows(f"new/folder/{name}.csv") for name in ("games", "means", "fits"))
    assert (len(games), len(means), len(fits)) == (2 * 3 * 10, 2 * 3 * 3, 2 * 3 * 3)
    for mean in means:
        counts = [
            int(game["guesses"])
            for game in games
            if (game["strategy"], game["length"]) == (mean["strategy"], mean["length"])
            and mean["group"] in ("all", game["group"])
        ]
        assert float(mean["mean"]) == pytest.approx(statistics.mean(counts))
        assert (
            f"{float(mean['mean']):.2f} ± {float(mean['standard_error']):.2f} ({max(counts)})" in outcome.out
        )
    for fit in fits:
        assert fit["group"] != "all" or f"{float(fit['r_squared']):.4f}" in outcome.out
    colours = (imread("new/folder/jotto-study.png")[..., :3] * 255).round()
    assert (colours == (0x00, 0x9E, 0x73)).all(axis=2).any()


def test_the_seed_fixes_the_games(run):
    for folder, seed in (("a", 1), ("b", 1), ("c", 2)):
        assert run(*BASELINES, "--lengths", 3, "--secrets", 1, "--seed", seed, "-o", folder).status == 0
    assert rows("a/games.csv") == rows("b/games.csv") != rows("c/games.csv")


def test_isogram_lists_change_only_the_games_of_isograms(run):
    for options in (("-o", "whole"), ("-o", "split", "--isogram-lists")):
        assert run(*BASELINES, "--lengths", 4, "--secrets", 10, *options).status == 0
    whole, split = (
        {(r["strategy"], r["secret"]): r for r in rows(f"{d}/games.csv")} for d in ("whole", "split")
    )
    assert whole.keys() == split.keys()
    assert {row["group"] for key, row in split.items() if row != whole[key]} == {"isograms"}
    guesses = {guess for row in split.values() if row["group"] == "isograms" for guess in row["path"].split()}
    assert {len(set(guess)) for guess in guesses} == {4}


def test_the_papers_run_chooses_the_dictionary_by_whether_the_secret_repeats_a_letter(run):
    outcome = run("study", "jotto", "--isogram-lists", "--lengths", 3, "--secrets", 6, "--time-limit", 2)
    assert outcome.status == 0, outcome.err
    isograms, whole = (
        load_game("jotto-3-isograms", finish="identify"),
        load_game("jotto-3", finish="identify"),
    )
    games = rows("jotto-study/games.csv")
    assert len(games) == 3 * 12
    for row in games:
        secret, path = row["secret"], row["path"].split()
        game = isograms if len(set(secret)) == len(secret) else whole
        assert set(path) <= set(game.guesses)
        assert is_over(game, secret, path)
        assert not is_over(game, secret, path[:-1])


def test_a_run_on_other_dictionaries_than_the_papers_says_so(run):
    command = (*BASELINES, "--lengths", 3, "--secrets", 1)
    assert "add --isogram-lists" in run(*command).err
    assert "add --isogram-lists" not in run(*command, "--isogram-lists").err


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        *(("--lengths", text, "from 3 to 8") for text in ("2", "3-9", "5-4", "", "five", "3,,4")),
        ("--secrets", 0, "at least 1"),
        *(("--time-limit", text, "positive number") for text in ("0", "nan", "inf")),
        ("--strategies", "best", "unknown strategy 'best'"),
        ("--finish", "soon", "unknown finish 'soon'"),
        ("-o", "file", "cannot make the folder 'file'"),
        ("-o", "taken", "fits.csv"),
    ],
)
def test_bad_input_fails_before_any_game(run, option, value, cause):
    Path("file").touch()
    Path("taken/fits.csv").mkdir(parents=True)
    status, out, err = run("study", "jotto", "--lengths", 3, option, value)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert not Path("jotto-study").exists()


@pytest.mark.parametrize("module", ["scipy", "matplotlib"])
def test_without_the_extra(run, monkeypatch, module):
    monkeypatch.setitem(sys.modules, module, None)
    status, out, err = run("study", "jotto", "--lengths", 3)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert module in err
    assert "[study]" in err


def test_an_interrupted_search_ends_the_study(run, monkeypatch):
    monkeypatch.setattr(
        "guesstree.compiler.compile_game", lambda *_, **__: SimpleNamespace(stopped="interrupt")
    )
    assert run("study", "jotto", "--lengths", "3-4", "--secrets", 1).status == 130
    assert not list(Path("jotto-study").iterdir())
