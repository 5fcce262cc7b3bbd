"""The companion where nothing may be assumed of the rule: tables, and the user's own function."""

import random
from dataclasses import replace

import pytest
from brute_force import optimum
from listed_games import random_listed_game, table_game

from guesstree.companion import Companion, Host, Solver
from guesstree.companion.equivalence import are_equivalent
from guesstree.compiler import compile_game
from guesstree.player import (
    Game,
    InputError,
    NoMatchError,
    NoTreeError,
    RuleNeededError,
    load_game,
    load_tree,
    save_tree,
)

SOLVER = Solver(jobs=1)
AMPLE = 30.0
NUMBERS = [str(number) for number in range(1, 13)]


def higher(guess, secret):
    return "higher" if int(secret) > int(guess) else "not higher"


def is_over(game, candidates, history):
    if game.finish == "guess":
        return bool(history) and history[-1][1] == "win"
    return all(len({game.reply(guess, word) for word in candidates}) == 1 for guess in game.guesses)


@pytest.mark.parametrize("seed", range(60))
def test_endings_and_advice_agree_with_brute_force(seed):
    game, rng = replace(random_listed_game(seed)[0], max_guesses=None), random.Random(seed)
    try:
        source = compile_game(game, jobs=1).tree if seed % 2 else game
    except NoTreeError:
        source = game
    host, companion = Host(game, rng.choice(game.answers)), Companion(source, solver=SOLVER)
    weight = dict(zip(game.answers, game.weights or [1] * len(game.answers), strict=True))
    for _ in range(8):
        history = companion.history
        candidates = tuple(word for word in game.answers if game.fits(word, history))
        assert (companion.candidates, companion.over) == (candidates, is_over(game, candidates, history))
        if companion.over:
            break
        legal = tuple(word for word in game.guesses if game.allows(word, history))
        position = replace(
            game, answers=candidates, guesses=legal, weights=tuple(map(weight.get, candidates))
        )
        best = optimum(position)
        try:
            advice = companion.advice(AMPLE)
        except NoTreeError:
            assert best is None or (game.mode, game.finish) == ("strict", "identify")
            break
        if advice.proven:
            assert advice.expected == best[0] / sum(position.weights)
        assert advice.proven or game.objective == "minimax"
        assert all(hint.word in legal for hint in companion.hints().by_expected)
        guess = rng.choice([advice.guess, rng.choice(legal)])
        companion.play(guess, host.reply(guess))


@pytest.fixture
def stored(tmp_path):
    """A tree's file, which does not hold its rule."""
    game = load_game(NUMBERS, feedback=higher, objective="minimax")
    save_tree(compile_game(game, jobs=1).tree, tmp_path / "tree.json")
    return tmp_path / "tree.json"


def test_a_tree_plays_every_secret_without_its_rule(stored):
    start = Companion(load_tree(stored))
    for secret in NUMBERS:
        companion = start.fork()
        while advice := companion.advice():
            assert advice.on_tree and companion.also_fit == 0
            companion.play(advice.guess, "win" if advice.guess == secret else higher(advice.guess, secret))
        assert companion.candidates == (secret,)
        assert len(companion.review()) == len(companion.history)


def test_all_else_asks_for_the_rule_and_changes_nothing(stored):
    tree = load_tree(stored)
    companion = Companion(tree)
    for attempt in (
        lambda: companion.play("1", "higher"),
        lambda: companion.drop("1"),
        companion.hints,
        lambda: Companion(tree, exclude=["1"]),
        lambda: Companion(tree.game),
    ):
        with pytest.raises(RuleNeededError, match=r"--feedback FILE\.py:higher"):
            attempt()
    assert not companion.history
    with_rule = Companion(load_tree(stored, feedback=higher), [("1", "higher")], solver=SOLVER)
    assert with_rule.advice(AMPLE).proven


def test_a_rule_need_not_take_a_guess_as_the_secret():
    def rule(guess, secret):
        return int(secret) % 2 if guess == "odd" else higher(guess, secret)

    companion = Companion(load_game(NUMBERS, guesses=["odd"], feedback=rule), [("6", "higher")])
    assert companion.also_fit == 0
    companion.play("3", "not higher")
    assert companion.conflict().rows == (1, 2)
    with pytest.raises(NoMatchError):
        companion.advice()


def test_renaming_proves_nothing_under_a_rule_of_ones_own():
    words = ("1", "2", "3")
    assert are_equivalent(Game(words, words, "matches"), "1", "2")
    assert not are_equivalent(Game(words, words, "custom", scorer=higher), "1", "2")


def test_strict_mode_may_leave_no_guess_that_tells():
    words = ("1", "2", "3")
    rule = {("1", "3"): "far", ("3", "1"): "far"}
    game = Game(
        words, words, "custom", mode="strict", finish="identify", scorer=lambda *pair: rule.get(pair, "near")
    )
    companion = Companion(game, [("1", "near")])
    assert not companion.over
    with pytest.raises(NoTreeError, match="no guess that is still legal tells 1 and 2 apart"):
        companion.advice()


def test_a_cell_that_says_win_ends_nothing_and_a_conflict_is_mended():
    companion = Companion(table_game([("win", "a", "x"), ("win", "b", "x"), ("lose", "c", "y")]))
    companion.play("Is it 0?", "win")
    assert not companion.over and companion.replies("is it 1") == ("a", "b")
    companion.play("Is it 2?", "y")
    conflict = companion.conflict()
    assert (conflict.fix.row, conflict.fix.reply, conflict.fix.words) == (2, "x", ("Secret 0", "Secret 1"))
    assert not companion.candidates and "nothing in the table fits" in conflict.message


def test_a_table_can_lose_a_question_or_a_row():
    game = table_game([("a", "x"), ("a", "y"), ("b", "y")])
    companion = Companion(compile_game(game, jobs=1).tree, [("Is it 0?", "a")], solver=SOLVER)
    companion.drop("Is it 1?")
    assert companion.over and len(companion.candidates) == 2
    companion.undo()
    companion.drop("secret 0")
    assert companion.over and companion.candidates == ("Secret 1",)
    with pytest.raises(InputError, match="names no row"):
        Host(game, "Is it 0?")
