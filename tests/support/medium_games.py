"""Seeded games for the reference solver: up to a few hundred answers, and several blocks of 64 guesses."""

import os
import random
from functools import cache
from itertools import product

from reference import Reference

from guesstree.player import Game, load_game

SEEDS = range(int(os.environ.get("GUESSTREE_TEST_MEDIUM_GAMES", 32)))


@cache
def _list(name):
    return load_game(name)


def _wordle_sample(rng):
    """Many replies, and a shallow tree."""
    wordle = _list("wordle")
    return rng.sample(wordle.answers, rng.choice([70, 100, 140, 200])), rng.sample(wordle.guesses, 70)


def _wordle_part(rng):
    """Words with a letter in the same place, as after a green. Their trees are deeper."""
    wordle, place = _list("wordle"), rng.randrange(5)
    letter = rng.choice(wordle.answers)[place]
    alike = [word for word in wordle.answers if word[place] == letter]
    others = [word for word in wordle.guesses if word[place] == letter]
    others = rng.sample(others, min(40, len(others))) + rng.sample(wordle.guesses, 60)
    return rng.sample(alike, min(rng.choice([50, 80, 110]), len(alike))), others


def _long_words(rng):
    """Over 256 answers with over 256 replies, which need the kernel for 16-bit cells."""
    words = _list(rng.choice(["english-6", "english-7"])).answers
    return rng.sample(words, rng.randint(257, 270)), rng.sample(words, 10)


def _codes(rng):
    """Few letters, so that replies collide and renaming letters often changes nothing."""
    length, letters = rng.choice([(3, 5), (4, 3), (7, 2)])
    words = ["".join(word) for word in product("abcde"[:letters], repeat=length)]
    return rng.sample(words[: rng.choice([50, None])], rng.choice([20, 30])), words


def medium_game(seed):
    """A game, and an opener to force or None. Every 48 seeds have each list with each mode and weighting."""
    rng = random.Random(seed)
    make = (_wordle_sample, _wordle_part, _long_words, _codes)[seed % 4]
    mode = ("normal", "hard", "normal", "strict")[seed // 4 % 4]
    answers, others = make(rng)
    answers, guesses = tuple(sorted(answers)), tuple(sorted({*answers, *others}))
    weights = (
        None,
        tuple(max(int(2**40 // len(answers) * rng.random() ** 12), 1) for _ in answers),
        tuple(rng.choice([1, 1, 1, 2, 3, 50]) for _ in answers),
    )[seed % 3]
    some = tuple(sorted(rng.sample(guesses, len(guesses) // 2)))
    game = Game(
        answers,
        guesses,
        feedback="pegs" if make is _codes and mode != "hard" and rng.random() < 0.7 else "wordle",
        objective=rng.choice(["average", "average", "average", "minimax"]),
        mode=mode,
        finish=rng.choice(["guess", "guess", "guess", "identify"]),
        max_guesses=rng.choice([None, None, None, 3, 4, 5]),
        weights=weights,
        **rng.choice([{}, {}, {}, {}, {"suggest": some}, {"avoid": some}]),
    )
    return game, rng.choice([None, None, None, None, rng.choice(guesses)])


@cache
def solved(seed):
    """The game, its opener, and the reference's total and least worst, or None if it has no tree."""
    game, first = medium_game(seed)
    return game, first, Reference(game).optimum(first)
