"""A slur is advised or shown only when no other word is left. Made-up words stand in for slurs here."""

import random
from dataclasses import replace

import pytest
from brute_force import optimum
from random_games import random_game

from guesstree.companion import Boards, Companion, Solver
from guesstree.companion.mending import without_slurs
from guesstree.compiler import compile_game
from guesstree.player import NoTreeError, load_game, load_tree, save_tree, verify
from guesstree.player.exchange import export_tree
from guesstree.player.lists import familiar
from guesstree.player.tree.slurs import for_play, plays_slur

SOLVER = Solver(jobs=1)
AMPLE = 30.0


@pytest.fixture
def slurs(monkeypatch):
    words = set()
    monkeypatch.setattr(familiar, "slurs", lambda: words)
    return words


@pytest.fixture
def tree(slurs):
    """It takes four guesses at most, and five without its probe bcdz."""
    answers = ["xwab", "xwac", "xwad", "xwae", "mmmm", "nnnn", "oooo", "pppp", "qqqq"]
    slurs.add("bcdz")
    return compile_game(load_game(answers, guesses=["bcdz", "mnop"])).tree


def follow(companion, seen):
    """The guesses that each candidate takes by the advice. `seen` gets each position, with its advice."""
    if not (advice := companion.advice(AMPLE)):
        return dict.fromkeys(companion.candidates, 0)
    taken = {}
    for reply in companion.replies(advice.guess):
        below = companion.fork()
        below.play(advice.guess, reply)
        taken |= {word: count + 1 for word, count in follow(below, seen).items()}
    seen.append((companion, advice, taken))
    return taken


def test_random_games_name_a_slur_last_and_prove_only_what_they_play(slurs):
    avoided = proven = 0
    for seed in range(80):
        game, rng = random_game(seed, most_answers=9, most_others=4)[0], random.Random(seed)
        slurs.clear()
        slurs.update(rng.sample(game.guesses, 1 + len(game.guesses) // 4))
        try:
            tree = compile_game(game, jobs=1).tree
        except NoTreeError:
            continue
        avoided += plays_slur(tree, slurs)
        avoid, seen = rng.choice([None, rng.sample(game.guesses, len(game.guesses) // 2 + 1)]), []
        follow(Companion(tree, avoid=avoid, solver=SOLVER), seen)
        for companion, advice, taken in seen:
            hints = companion.hints(9)
            named = {advice.guess, *(hint.word for hint in hints.by_expected + hints.by_largest)}
            assert slurs.isdisjoint(named) or slurs.issuperset(companion.candidates), f"seed {seed}"
            if advice.proven and advice.within_cap:
                position = companion.position()
                weights = position.weights or [1] * len(taken)
                total = sum(taken[word] * each for word, each in zip(position.answers, weights, strict=True))
                assert advice.expected == total / sum(weights), f"seed {seed}"
                assert total == optimum(position)[0], f"seed {seed}"
                proven += 1
    assert avoided > 15
    assert proven > 150


@pytest.mark.parametrize("name", ["wordle", "wordle-minimax"])
def test_the_published_trees_keep_their_total_and_are_played_without_slurs(name):
    stored = load_tree(name)
    played = for_play(stored)
    assert (stored.result.total, verify(played).total, played.result.proven) == (7920, 7922, True)
    assert played.game == load_game("wordle", objective=stored.game.objective, avoid="slurs")
    assert familiar.slurs().isdisjoint(node["guess"] for node in played.nodes)
    advice = Companion(stored).known_advice()
    assert (advice.guess, advice.expected, advice.proven) == ("salet", 7922 / 2315, True)
    assert Companion(stored, [("salet", "00200")]).known_advice().guess not in familiar.slurs()


def test_a_slur_gives_way_even_where_that_costs_a_guess(tree):
    seen, start = [], Companion(tree, solver=SOLVER)
    assert (tree.result.worst, tree.result.proven, start.advice().proven) == (4, True, False)
    assert max(follow(start, seen).values()) == 5
    assert "bcdz" not in {advice.guess for _, advice, _ in seen}


def test_a_review_never_names_a_slur_as_the_best(tree):
    moves = [(guess, tree.game.reply(guess, "xwab")) for guess in ("mnop", "bcdz", "xwab")]
    assert "bcdz" not in [grade.best.guess for grade in Companion(tree, moves, solver=SOLVER).review()]


def test_a_mended_tree_has_no_slur_and_no_proof(tree):
    mended = without_slurs(tree)
    assert (verify(mended).worst, mended.result.proven) == (5, False)
    assert "bcdz" not in {node["guess"] for node in mended.nodes}


def test_a_fixed_opener_is_the_users_choice(tree):
    forced = compile_game(tree.game, first="bcdz").tree
    assert Companion(forced).advice().guess == "bcdz"
    assert without_slurs(forced) is forced


def test_solve_and_the_sheet_do_without_it(run, tree, tmp_path):
    save_tree(tree, tmp_path / "tree.json")
    assert "bcdz" in run("export", "tree.json", "--format", "paths").out
    solved = run("solve", "tree.json", "xwae").out
    assert solved.endswith("xwae win\n")
    sheet = export_tree(tree, "sheet", depth=2)
    assert "<bdi>(?)</bdi>" in sheet
    assert "bcdz" not in solved + sheet


def test_the_last_guess_on_several_boards_is_no_slur(slurs):
    slurs.add("drill")
    game = replace(load_game(["drill", "frill", "grill", "moody"], guesses=["skill"]), weights=(9, 1, 2, 1))
    advice = Boards(game, 2, [("skill", "00222/00222")], max_guesses=3).advice()
    assert (advice.guess, advice.proven) == ("grill", False)


def test_show_counts_a_slur_and_does_not_name_it(run, slurs):
    slurs.add("frill")
    shown = run("play", "drill,frill,grill", typed="show\n").out
    assert shown.endswith("3 candidates\n  drill grill and 1 more\n")
