"""Small seeded games, over alphabets small enough that replies collide."""

import random
from dataclasses import replace
from itertools import product

from guesstree.player import Game


def random_game(seed, most_answers=12, most_others=8):
    """A game, and an opener to force or None."""
    rng = random.Random(seed)
    length, letters = rng.choice(
        [(1, 9), (2, 4), (2, 7), (3, 2), (3, 3), (3, 5), (4, 2), (4, 3), (5, 3), (6, 2)]
    )
    words = ["".join(word) for word in product("abcdefghi"[:letters], repeat=length)]
    rng.shuffle(words)
    if rng.random() < 0.3:  # near neighbours make deep trees, which caps then bind
        words.sort(key=lambda word, first=words[0]: sum(a != b for a, b in zip(word, first, strict=True)))
    answers = sorted(words[: rng.randint(1, most_answers) if rng.random() < 0.3 else most_answers])
    guesses = sorted({*answers, *rng.sample(words, min(rng.randint(0, most_others), len(words)))})
    if len(words) <= 16 and rng.random() < 0.5:  # a whole list has every symmetry
        guesses = sorted(words)
        answers = rng.choice(
            [answers, [word for word in guesses if word[0] != word[-1]][:most_answers] or answers]
        )
    feedback = rng.choice(["wordle", "wordle", "matches", "jotto", "pegs"])
    weights = [rng.choice([1, 1, 2, 3, 10, 1000]) for _ in answers]
    game = Game(
        tuple(answers),
        tuple(guesses),
        feedback=feedback,
        objective=rng.choice(["average", "average", "minimax"]),
        mode=rng.choice(["normal", "normal", "strict", *["hard", "hard"] * (feedback == "wordle")]),
        finish=rng.choice(["guess", "guess", "identify"]),
        max_guesses=rng.choice([None, None, None, 1, 2, 3, 3, 4, 4, 5]),
        weights=rng.choice([None, None, None, tuple(weights), (3,) * len(answers)]),
    )
    first = rng.choice([None, None, None, rng.choice(guesses)])
    some = tuple(sorted(rng.sample(guesses, rng.randint(1, len(guesses)))))
    return replace(game, **rng.choice([{}, {}, {}, {}, {"suggest": some}, {"avoid": some}])), first
