"""Advice where the cap cannot be promised, and from a tree of most wins, against brute force."""

import random
from dataclasses import replace

import pytest
from brute_force import optimum
from brute_force_wins import most_wins
from wins_games import small_game

from guesstree.companion import Companion, Solver
from guesstree.compiler import compile_game
from guesstree.player import NoTreeError, load_game

SOLVER = Solver(jobs=1)
AMPLE = 30.0


def found_in_time(companion):
    """The weight of the candidates that following the advice finds within the cap."""
    game, left = companion.game, companion.guesses_left
    if companion.over:
        weights = dict(zip(game.answers, game.weights or [1] * len(game.answers), strict=True))
        return sum(map(weights.get, companion.candidates))
    if not left:
        return 0
    guess, found = companion.advice(AMPLE).guess, 0
    for reply in companion.replies(guess):
        later = companion.fork()
        later.play(guess, reply)
        found += found_in_time(later)
    return found


@pytest.mark.parametrize("seed", range(30, 70))
def test_the_chance_is_true_and_proven_only_if_it_is_the_best(seed):
    (game, opening), rng = small_game(seed), random.Random(seed)
    if (game.feedback, game.mode, game.finish) == ("custom", "strict", "identify"):
        game = replace(game, mode="normal")  # A position of such a game is not a game of its own.
    try:
        tree = compile_game(game, first=opening or None, jobs=1).tree
    except NoTreeError:
        game = replace(game, suggest=None, avoid=())
        tree = compile_game(game, jobs=1).tree
    source = rng.choice([tree, tree, game, replace(game, objective="average")])
    companion, secret = Companion(source, solver=SOLVER), rng.choice(game.answers)
    is_free = game.suggest is None and not game.avoid
    while companion.guesses_left and (advice := companion.advice(AMPLE)):
        position = companion.position()
        weight = sum(position.weights or [1] * len(position.answers))
        wins, best = round(advice.chance * weight), most_wins(position)
        assert advice.within_cap == (wins == weight)
        assert not advice.cap_ruled_out or best < weight
        assert advice.on_tree or advice.proven or not is_free
        if advice.proven and advice.within_cap:
            assert advice.expected == optimum(replace(position, objective="average"))[0] / weight
        elif advice.proven:
            assert wins == best if is_free else wins >= best
        found = found_in_time(companion)
        assert found == wins if is_free or advice.proven else found >= wins
        guess = advice.guess if rng.random() < 0.7 or not is_free else rng.choice(position.guesses)
        companion.play(guess, game.reply(guess, secret))


def test_a_review_goes_by_the_chance():
    game = load_game("mastermind-3x4", max_guesses=2)
    companion = Companion(game, solver=SOLVER)
    advice = companion.advice(AMPLE)
    assert advice.proven and advice.cap_ruled_out
    assert advice.chance * 64 == most_wins(game) > most_wins(game, "111")
    companion.play("111", "0,0")
    (grade,) = companion.review(AMPLE)
    assert grade.played.proven and grade.played.chance * 64 == most_wins(game, "111")


def test_the_commands_say_what_is_proven(run):
    game = ("drill,frill,grill,krill,prill", "--objective", "wins", "--max-guesses", 2)
    assert run("compile", *game).out.endswith(
        "wins     2 of 5 answers (40.0%) within 2 guesses\n"
        "proven optimal: no tree finds more, though one may have a lower total\n"
    )
    assert '"wins":2,"wins_bound":2' in run("compile", *game, "--json").out
    played = run("play", "words.tree.json")
    assert "no tree finds more" in played.out and "a 40% chance" in played.err
    assert "! 40%" in run("review", "words.tree.json", "frill", "grill", "--figures").out


def test_a_chance_that_naming_a_withheld_word_can_beat_is_not_proven():
    answers, probes = ["beech", "flock", "leech", "small", "smock", "spell"], ["toxic", "unzip", "vigil"]
    game = load_game(answers, guesses=probes, suggest=probes, max_guesses=2)
    for source in game, compile_game(replace(game, objective="wins"), jobs=1).tree:
        advice = Companion(source, solver=SOLVER).advice(AMPLE)
        assert advice.cap_ruled_out and not advice.proven
