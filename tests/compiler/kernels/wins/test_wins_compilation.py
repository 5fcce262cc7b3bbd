"""The objective `wins` as a caller meets it."""

import random
import signal
from dataclasses import replace
from itertools import product

import pytest
from brute_force import least_total
from brute_force_wins import most_wins
from listed_games import table_game
from stopping import stop_after
from wins_games import medium_game, small_game

from guesstree.compiler import compile_game
from guesstree.compiler.runtime import session
from guesstree.player import Game, load_game, verify


def for_wins(game, cap):
    return replace(game, objective="wins", max_guesses=cap)


def test_where_every_answer_fits_the_total_is_the_least_within_the_cap():
    fitting = 0
    for game, opening in map(small_game, range(60)):
        game = for_wins(game, game.max_guesses + 1)
        if most_wins(game, opening) == sum(game.weights or [len(game.answers)]):
            result = compile_game(game, first=opening or None, jobs=1).tree.result
            assert result.proven and result.wins == result.wins_bound
            assert result.total == result.lower_bound == least_total(game, game.max_guesses, opening)
            fitting += 1
    assert fitting > 15


def test_a_rule_with_over_256_replies():
    rng = random.Random(0)
    words = rng.sample(["".join(word) for word in product("abc", repeat=6)], 280)
    for finish, cap in ("guess", 2), ("identify", 1):
        game = load_game(words, objective="wins", max_guesses=cap, finish=finish)
        result = compile_game(game, jobs=1).tree.result
        assert (result.wins, result.proven) == (most_wins(game), True)


def test_a_question_with_over_256_replies():
    rng = random.Random(0)
    rows = [[str(min(row, 270)), *(str(rng.randrange(3)) for _ in range(4))] for row in range(330)]
    for cap in 1, 2, 3:
        game = for_wins(table_game(rows), cap)
        result = compile_game(game, jobs=1).tree.result
        assert (result.wins, result.proven) == (most_wins(game), True)


def test_a_deep_game_is_finished_far_past_its_cap():
    words = tuple(chr(0x4E00 + i) for i in range(400))
    tree = compile_game(Game(words, words, "matches", "wins", max_guesses=150), jobs=1).tree
    assert (tree.result.wins, tree.result.proven, tree.result.worst) == (150, True, 400)


def test_a_cap_beyond_any_need():
    game = load_game(["ab", "ac", "ad"], objective="wins", max_guesses=2**31 - 1)
    assert compile_game(game, jobs=1).tree.result.wins == 3


def test_wordle_within_two_guesses():
    tree = compile_game(load_game("wordle", objective="wins", max_guesses=2), jobs=1).tree
    assert (tree.result.first, verify(tree).wins, tree.result.proven) == ("trace", 150, True)


def test_with_no_time_at_all_there_is_still_a_tree():
    game = medium_game(3)
    found = compile_game(game, time_limit=1e-9, jobs=1)
    assert found.stopped == "time limit" and not found.tree.result.proven
    assert 0 < found.tree.result.wins <= most_wins(game) <= found.tree.result.wins_bound


def test_progress_is_true_and_ctrl_c_keeps_the_best_tree(monkeypatch):
    monkeypatch.setattr(session, "REPORT_SECONDS", 0)
    reports = []

    def interrupt_the_proof(progress):
        reports.append(progress)
        if progress.stage == "proving":
            signal.raise_signal(signal.SIGINT)

    game = load_game("mastermind-5x5", objective="wins", max_guesses=5)
    found = compile_game(game, jobs=2, time_limit=None, on_progress=interrupt_the_proof)
    result, last = found.tree.result, reports[-1]
    assert (found.stopped, result.proven) == ("interrupt", False)
    assert 0 < last.wins <= result.wins < result.wins_bound <= last.wins_bound
    assert 0 <= last.openers_settled < last.openers


@pytest.mark.parametrize("stop", ["time limit", "interrupt"])
def test_a_stop_while_the_total_is_lowered_is_reported(stop):
    def interrupt(progress):
        if stop == "interrupt" and progress.lower_bound:
            signal.raise_signal(signal.SIGINT)

    game = load_game("jotto-3", objective="wins", max_guesses=40)
    found = compile_game(game, time_limit=None if stop == "interrupt" else 1, on_progress=interrupt)
    assert found.stopped == stop


@pytest.mark.parametrize("more_guesses", [0, 3], ids=["some are lost", "all are found"])
def test_a_search_that_is_stopped_again_and_again_resumes_to_the_same_tree(more_guesses, tmp_path):
    for seed, opening in (0, 0), (1, 2):
        game = for_wins(medium_game(seed), medium_game(seed).max_guesses + more_guesses)
        options = {
            "jobs": 1,
            "time_limit": None,
            "first": game.guesses[:opening] if not game.mode.restricts else (),
        }
        expected, notes = compile_game(game, **options).tree, []
        for checks in range(1, 12):
            with pytest.MonkeyPatch.context() as patch:
                stop_after(patch, checks)
                result = compile_game(game, checkpoint=tmp_path / str(seed), **options).tree.result
            assert result.wins <= expected.result.wins <= result.wins_bound
        resumed = compile_game(game, checkpoint=tmp_path / str(seed), on_note=notes.append, **options).tree
        assert resumed == expected and any(note.startswith("Resuming") for note in notes)
