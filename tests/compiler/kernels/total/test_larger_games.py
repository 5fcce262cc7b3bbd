"""Games too large for the brute force: several blocks of 64 guesses, heavy weights, great depth."""

import random
from dataclasses import replace
from itertools import product

import pytest
from tunings import eager

from guesstree.compiler.compilation import search
from guesstree.compiler.kernels.total import state
from guesstree.compiler.runtime.settings import Settings
from guesstree.compiler.search.engines.total import Tuning
from guesstree.player import Game, NoTreeError, load_game, verify

USUAL = Tuning(memo_bytes=1 << 20, stack_bytes=1 << 22)
EAGER = eager(USUAL)
CRAMPED = replace(EAGER, memo_bytes=1 << 12, stack_bytes=1 << 10)
PLAIN = replace(USUAL, pruning=state.MEMO | state.SCAN_BOUND, few_replies=0, pairwise_limit=0)


def larger_game(seed):
    """30 to 100 answers among more than 64 guesses, which are often a whole list, with every symmetry."""
    rng = random.Random(seed)
    length, letters = rng.choice([(3, 5), (4, 3), (4, 4), (5, 3), (7, 2)])
    words = ["".join(word) for word in product("abcde"[:letters], repeat=length)]
    guesses = sorted(words if rng.random() < 0.5 else rng.sample(words, 80))
    pool = guesses if rng.random() < 0.5 else guesses[: max(len(guesses) // letters, 30)]
    answers = sorted(rng.sample(pool, min(rng.choice([30, 50, 70, 100]), len(pool))))
    skewed = tuple(max(int(2**40 // len(answers) * rng.random() ** 8), 1) for _ in answers)
    by_letter = tuple(1 + (word[-1] == "a") for word in answers)
    feedback = rng.choice(["wordle", "wordle", "pegs"])
    return Game(
        tuple(answers),
        tuple(guesses),
        feedback=feedback,
        objective=rng.choice(["average", "minimax"]),
        mode=rng.choice(["normal", "strict", *["hard"] * (feedback == "wordle")]),
        finish=rng.choice(["guess", "guess", "identify"]),
        max_guesses=rng.choice([None, None, 3, 4]),
        weights=rng.choice([None, None, skewed, by_letter]),
    )


def best_tree(game, jobs, tuning):
    try:
        return search(game, Settings(jobs=jobs, tuning=tuning)).tree
    except NoTreeError:
        return None


@pytest.mark.parametrize("seed", range(60))
def test_code_paths_agree_on_a_larger_game(seed):
    game = larger_game(seed)
    tree, plain = best_tree(game, 1, USUAL), best_tree(game, 1, PLAIN)
    assert best_tree(game, 2, CRAMPED) == tree
    assert (tree is None) == (plain is None)
    if tree is not None:
        verify(tree)
        assert tree.result.proven
        assert tree.result.total == plain.result.total
        assert game.objective == "average" or tree.result.worst == plain.result.worst


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_words_of_one_letter_are_guessed_one_by_one(mode):
    words = tuple(chr(0x4E00 + i) for i in range(270))
    game = Game(words, words, mode=mode)
    result = best_tree(game, 1, CRAMPED).result
    assert (result.total, result.worst, result.proven) == (270 * 271 // 2, 270, True)
    assert best_tree(replace(game, max_guesses=269), 1, USUAL) is None


def test_a_game_a_thousand_guesses_deep():
    letters = [chr(0x4E00 + i) for i in range(1000)]
    result = search(load_game(letters), Settings(jobs=1)).tree.result
    assert (result.total, result.worst, result.proven) == (sum(range(1001)), 1000, True)
