"""Seeded games of every kind, under the objective `wins`."""

import random
from dataclasses import replace
from itertools import product

from listed_games import random_listed_game
from random_games import random_game

from guesstree.player import Game


def small_game(seed):
    """A game and an opening, which may be empty. The cap seldom lets every answer be found."""
    rng = random.Random(f"wins {seed}")
    game, first = random_game(seed, 14) if seed % 2 else random_listed_game(seed // 2)
    cap = rng.choice([1, 2, 2, 3, 3, 3, 4]) - (game.finish == "identify" and rng.random() < 0.5)
    opening = (first,) if first else ()
    if game.mode == "normal" and rng.random() < 0.1:
        opening = tuple(rng.choices(game.guesses, k=rng.randint(2, 3)))
    return replace(game, objective="wins", max_guesses=max(cap, 1)), opening


def medium_game(seed, answers=36, others=34):
    """A game with more guesses than a vector has lanes, and few enough replies that some answers are lost."""
    rng = random.Random(seed)
    feedback, length, letters, splits = rng.choice(
        [
            ("wordle", 2, 12, 2),
            ("wordle", 3, 9, 2),
            ("wordle", 3, 14, 2),
            ("wordle", 4, 4, 1),
            ("pegs", 3, 6, 2),
            ("matches", 4, 4, 2),
            ("jotto", 3, 7, 2),
        ]
    )
    words = rng.sample(
        ["".join(word) for word in product("abcdefghijklmn"[:letters], repeat=length)], answers + others
    )
    finish = rng.choice(["guess", "guess", "identify"])
    weights = rng.choice([None, None, [1, 2, 3], [1, 5, 70_000, 3_000_001]])
    return Game(
        tuple(sorted(words[:answers])),
        tuple(sorted(words)),
        feedback=feedback,
        objective="wins",
        mode=rng.choice(
            ["normal", "normal", "normal", "strict", "hard" if feedback == "wordle" else "normal"]
        ),
        finish=finish,
        max_guesses=splits + (finish == "guess"),
        weights=weights and tuple(rng.choices(weights, k=answers)),
        avoid=tuple(sorted(rng.sample(words, rng.choice([0, 0, 0, 30])))),
    )
