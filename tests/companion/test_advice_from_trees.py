"""What a companion says when it starts from a tree, and when words are withheld or dropped."""

import random
from dataclasses import replace

import pytest
from brute_force import optimum
from random_games import random_game
from sample_trees import ILLS

from guesstree.companion import Companion, Solver
from guesstree.compiler import compile_game
from guesstree.player import InputError, NoTreeError, load_game, load_tree
from guesstree.player.lists.familiar import slurs

SOLVER = Solver(jobs=1)
AMPLE = 30.0


def positions_of(companion):
    """Every position that following the advice can lead to, with that advice."""
    if advice := companion.advice(AMPLE):
        yield companion, advice
        for reply in sorted({companion.game.reply(advice.guess, word) for word in companion.candidates}):
            below = companion.fork()
            below.play(advice.guess, reply)
            yield from positions_of(below)


def longest(companion):
    return max(len(each.history) + 1 for each, _ in positions_of(companion)) - len(companion.history)


@pytest.mark.parametrize("objective", ["average", "minimax"])
def test_proven_advice_from_a_tree_is_that_of_brute_force(objective):
    proven = mended = 0
    for seed in range(120):
        (game, first), rng = random_game(seed, most_answers=10, most_others=5), random.Random(seed)
        try:
            tree = compile_game(replace(game, objective=objective), first=first, jobs=1).tree
        except NoTreeError:
            continue
        some = rng.sample(game.guesses, 1 + len(game.guesses) // 3)
        limits = rng.choice([{}, {}, {"avoid": some}, {"suggest": some}])
        for companion, advice in positions_of(Companion(tree, solver=SOLVER, **limits)):
            position = companion.position()
            best = optimum(position) if companion.guesses_left != 0 else None
            assert advice.cap_ruled_out == (best is None), f"seed {seed}"
            assert longest(companion) <= advice.guaranteed or not advice.proven, f"seed {seed}"
            if advice.proven and advice.within_cap:
                assert advice.expected == best[0] / sum(position.weights or [1] * len(position.answers))
                assert objective == "average" or advice.guaranteed == best[1], f"seed {seed}"
                proven += 1
            mended += companion.on_tree and not advice.on_tree
    assert proven > 400
    assert mended > 10


def test_a_branch_of_a_minimax_tree_is_not_taken_for_the_best():
    advice = Companion(load_tree("wordle-minimax"), [("salet", "00011"), ("trite", "22202")]).advice()
    assert (advice.guaranteed, advice.expected, advice.proven, advice.on_tree) == (2, 2, True, False)


def test_other_words_that_fit_are_counted():
    game = load_game(["hover", "mover"], guesses=["cover", "lover", "crane"])
    companion = Companion(game)
    assert companion.also_fit == 3
    companion.play("hover", "02222")
    assert (companion.candidates, companion.also_fit) == (("mover",), 2)
    companion.play("mover", "02222")
    assert (companion.candidates, companion.also_fit) == (("cover", "lover"), 0)


def test_familiar_words_come_first_off_the_list():
    moves = [("tarse", "01010"), ("planc", "00210"), ("snaky", "22200")]
    assert Companion(load_tree("wordle-nyt"), moves).advice(AMPLE).guess == "snafu"


def test_no_slur_is_advised_or_hinted():
    moves = [("salet", "00000"), ("courd", "01000"), ("owing", "10101")]
    companion = Companion(load_tree("wordle"), moves)
    assert slurs().intersection(companion.candidates)
    hints = companion.hints(50)
    assert companion.advice(AMPLE).guess == "gizmo"
    assert slurs().isdisjoint(hint.word for hint in hints.by_expected + hints.by_largest)


def test_hints_keep_to_the_words_to_suggest_until_those_tell_nothing(ills_tree):
    companion = Companion(ills_tree, suggest=["fudgy"])
    assert [hint.word for hint in companion.hints().by_expected] == ["fudgy"]
    companion.play("fudgy", "00000")
    assert [hint.word for hint in companion.hints().by_expected] == ["krill", "prill"]
    assert companion.read_guess("drill") == "drill"


def test_a_dropped_word_is_neither_a_candidate_nor_a_guess(ills_tree):
    companion = Companion(ills_tree)
    companion.drop("FUDGY")
    assert (companion.advice(AMPLE).guess in ILLS, companion.advice().guaranteed) == (True, 5)
    companion.undo()
    companion.play("fudgy", "00000")
    companion.drop("krill")
    assert (companion.candidates, companion.advice().guess, companion.also_fit) == (("prill",), "prill", 0)
    with pytest.raises(InputError, match="fudgy has been played"):
        companion.drop("fudgy")


def test_a_correction_keeps_later_guesses_that_now_break_hard_mode():
    companion = Companion(load_tree("wordle-hard"), [("salet", "00002"), ("mount", "00022")])
    companion.correct(1, "01002")
    assert companion.history == (("salet", "01002"), ("mount", "00022"))
    with pytest.raises(InputError, match="not legal in hard mode"):
        companion.play("print", "00022")


def test_a_cap_that_is_proven_impossible_is_said_to_be():
    advice = Companion(load_game(ILLS, max_guesses=4)).advice(AMPLE)
    assert (advice.within_cap, advice.cap_ruled_out) == (False, True)


def test_a_trees_last_resort_is_not_reused_once_it_is_none():
    tree = compile_game(load_game(["ab", "cd", "ef"], guesses=["zz"], suggest=["zz"])).tree
    assert Companion(tree, exclude=[tree.result.first]).known_advice() is None
    tree = compile_game(load_game(["ab", "ac", "ad"], guesses=["xx"], suggest=["xx"])).tree
    assert Companion(tree, suggest=["ad"]).advice(AMPLE).guess == "ad"


def test_avoiding_a_word_can_beat_the_trees_proof():
    probes = ["bbf", "cab", "ced", "dff"]
    game = load_game(
        ["aae", "aba", "afd", "dce", "dcf", "faa"], guesses=probes, suggest=probes, mode="strict"
    )
    advice = Companion(compile_game(game).tree, avoid=["bbf"]).advice(AMPLE)
    assert not advice.proven or advice.expected == 13 / 6


@pytest.mark.parametrize("asked_at", [(), (0, 1, 2), (1,), (2,)])
def test_the_other_words_that_fit_do_not_depend_on_when_they_were_counted(asked_at):
    companion = Companion(load_tree("wordle"), solver=SOLVER)
    game = companion.game
    for row, guess in enumerate(["salet", "courd", "geese", "mover"]):
        if row in asked_at or row == 3:
            fitting = sum(game.fits(word, companion.history) for word in game.guesses)
            assert companion.also_fit == fitting - len(companion.candidates)
        companion.play(guess, game.reply(guess, "roger"))
