"""The exact search for several boards, against brute force."""

import os
import random
from collections import Counter
from functools import partial
from itertools import permutations, product
from math import inf, prod

import pytest
from boards_brute_force import LOST_GAME, BoardsBruteForce

from guesstree.companion import Boards, BoardsHost
from guesstree.compiler.search.boards import position
from guesstree.player import Game

GAMES = int(os.environ.get("GUESSTREE_TEST_GAMES", "60"))


def random_position(seed):
    """A game on a few boards, with its secrets, after up to two guesses."""
    rng = random.Random(seed)
    count, moves = rng.choice([2, 2, 2, 3, 3, 4]), rng.choice([0, 1, 1, 2])
    size = rng.randint(count + 1, {2: 7, 3: 5, 4: 5}[count] + (4 - count) * min(moves, 1))
    if seed % 2:
        words = ["".join(word) for word in product("abcdef"[: rng.randint(3, 6)], repeat=rng.randint(2, 3))]
        guesses = rng.sample(words, min(len(words), 11))
    else:  # Families of answers, which only the other guesses tell apart well.
        guesses = rng.sample([letter + ending for letter in "abcdef" for ending in ("xx", "yy")], size)
        guesses += {"".join(rng.sample("abcdef", 3)): None for _ in range(4)}
    answers = sorted(guesses[:size])
    weights = [rng.choice([1, 1, 2, 5, 40]) for _ in answers]
    game = Game(
        tuple(answers),
        tuple(sorted(guesses)),
        feedback=rng.choice(["wordle", "wordle", "matches", "jotto", "pegs"]),
        weights=tuple(weights) if rng.random() < 0.5 else None,
        avoid=tuple(sorted(rng.sample(guesses, 3))) if rng.random() < 0.3 else (),
    )
    boards = Boards(game, count, max_guesses=count + rng.choice([0, 1, 2, 2, 3, 3, 4, 9]))
    host = BoardsHost(boards, rng.sample(answers, count))
    for guess in rng.sample(guesses, min(moves, count - 1)):
        boards.play(guess, host.replies(guess, boards))
    return boards, host.secrets


def check(boards, secrets, rule=None):
    """Hold the advice to brute force, and say what kind of position it was."""
    advice, left = boards.advice(60), boards.guesses_left
    if not advice.proven:
        assert boards.game.avoid
        return "withheld"
    brute = BoardsBruteForce(boards.game, secrets, [guess for guess, _ in boards.history], rule)
    can_keep_cap = brute.expected(left) < inf
    assert advice.within_cap == can_keep_cap == (advice.guaranteed <= left) != advice.cap_ruled_out
    lost_game = inf if can_keep_cap else LOST_GAME
    cost = pytest.approx(
        advice.expected + LOST_GAME * (1 - advice.chance), abs=2e-6 if lost_game < inf else 2e-9
    )
    assert brute.expected(left, None, lost_game) == cost
    assert brute.expected(left, advice.guess, lost_game) == cost
    return (
        "lost" if not can_keep_cap else "candidate" if advice.guess in sum(boards.candidates, ()) else "probe"
    )


def test_proven_advice_is_the_best_of_brute_force():
    kinds = Counter(check(*random_position(seed)) for seed in range(GAMES))
    assert min(kinds[kind] for kind in ("lost", "candidate", "probe")) >= 2 and kinds["withheld"] < GAMES / 6


def test_the_bounds_change_no_cost(monkeypatch):
    """These games are too large for brute force."""
    words = ["".join(word) for word in product("abcdef", repeat=3)]
    for seed in range(GAMES):
        rng = random.Random(seed)
        guesses = rng.sample(words, 40)
        weights = tuple(rng.randint(1, 1 + seed % 3 * 4) for _ in range(18))
        feedback = rng.choice(["wordle", "pegs"])
        game = Game(tuple(sorted(guesses[:18])), tuple(sorted(guesses)), feedback, weights=weights)
        count = rng.randint(2, 3)
        games = [Boards(game, count, max_guesses=count + 3 + seed % 2) for _ in range(2)]
        for boards in games:
            boards.play(guesses[-1], BoardsHost(boards, seed=str(seed)).replies(guesses[-1], boards))
        bounded = games[0].advice(60)
        with monkeypatch.context() as patch:
            patch.setattr(position, "BoardsQuestion", partial(position.BoardsQuestion, ignores_bounds=1))
            plain = games[1].advice(60)
        assert plain is not bounded
        assert bounded.proven and plain.proven
        assert (bounded.expected, bounded.chance) == pytest.approx((plain.expected, plain.chance), abs=1e-8)


@pytest.mark.parametrize("seed", range(12))
def test_following_the_advice_takes_what_it_says(seed):
    boards, _ = random_position(seed)
    start = Boards(boards.game, 2, max_guesses=boards.max_guesses + 1)
    game, advice, taken = start.game, start.advice(60), Counter()
    weight = dict(zip(game.answers, game.weights or [1] * len(game.answers), strict=True))
    for secrets in permutations(game.answers, 2):
        boards, host = start.fork(), BoardsHost(start, secrets)
        while step := boards.known_advice() or boards.advice(60):
            boards.play(step.guess, host.replies(step.guess, boards))
        taken[len(boards.history)] += prod(map(weight.get, secrets))
    mean = sum(guesses * mass for guesses, mass in taken.items()) / taken.total()
    in_time = sum(mass for guesses, mass in taken.items() if guesses <= start.max_guesses) / taken.total()
    assert (mean, in_time) == pytest.approx((advice.expected, advice.chance))
    assert max(taken) <= advice.guaranteed


def test_the_cap_comes_before_a_tiny_risk():
    """Naming the heavy words in turn is quicker, and loses only if the secrets are very light ones."""
    answers, probe = ("drill", "frill", "grill", "krill", "prill"), "fudgy"
    game = Game(answers, tuple(sorted((*answers, probe, "gawks"))), weights=(10**9, 10**9, 1, 1, 1))
    free, capped = (Boards(game, 2, max_guesses=cap) for cap in (9, 4))
    assert free.advice().expected == pytest.approx(2) and free.advice().guaranteed > 3
    assert check(capped, answers[:2]) != "lost"
    assert check(Boards(game, 2, max_guesses=3), answers[:2]) == "lost"


def test_a_rule_of_the_users_own():
    def compare(guess, secret):
        return "low" if guess < secret else "high"

    words = tuple("abcdefgh")
    assert check(Boards(Game(words, words, "custom", scorer=compare), 2), words[:2], compare) == "candidate"


def test_a_search_that_is_cut_short_proves_nothing():
    answers = tuple("".join(word) for word in product("abcd", repeat=2))
    game, best, claims = Game(answers, answers, "matches"), None, set()
    for seconds in 60, *(2**-power for power in range(2, 18)):
        advice = Boards(game, 2, max_guesses=20).advice(seconds)
        best = best or advice
        claims.add((advice.proven, advice.guaranteed is not None))
        assert not advice.proven or advice.expected == best.expected
        assert advice.guaranteed is None or advice.expected >= best.expected
    assert claims >= {(True, True), (False, False)}
