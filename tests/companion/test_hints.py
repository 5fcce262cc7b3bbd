"""One-step hints."""

from collections import Counter
from dataclasses import replace

from random_games import random_game

from guesstree.companion import Companion, Solver
from guesstree.player import load_game


def test_the_opening_hints_for_wordle_are_the_published_ones():
    game = load_game("wordle")
    hints = Companion(game).hints()
    shown = [
        (h.word, round(h.expected, 2), h.largest, h.is_candidate)
        for h in hints.by_expected + hints.by_largest
    ]
    assert shown == [
        ("roate", 60.42, 195, False),
        ("raise", 61.00, 168, True),
        ("raile", 61.33, 173, False),
        ("raise", 61.00, 168, True),
        ("arise", 63.73, 168, True),
        ("aesir", 69.88, 168, False),
    ]


def test_hints_count_as_the_plain_rules_do():
    for seed in range(150):
        game, _ = random_game(seed, most_answers=60, most_others=80)
        game = replace(game, suggest=None, avoid=())
        candidates, legal = game.answers[:: 1 + seed % 2], game.guesses[:: 1 + seed % 3]
        legal, solver = tuple(sorted({*candidates, *legal})), Solver()
        solver.hints(game, 1)  # Its table serves for the smaller position too.
        rows = []
        alike = (game.feedback, game.finish) == ("jotto", "identify")
        for word in {"".join(sorted(word)) if alike else word: word for word in reversed(legal)}.values():
            sizes = Counter(game.reply(word, secret) for secret in candidates).values()
            rows.append(
                (sum(n * n for n in sizes) / len(candidates), max(sizes), word not in candidates, word)
            )
        hints = solver.hints(replace(game, answers=candidates, guesses=legal, weights=None), 5)
        assert [(h.expected, h.largest, not h.is_candidate, h.word) for h in hints.by_expected] == sorted(
            rows
        )[:5]
        assert [h.word for h in hints.by_largest] == [r[3] for r in sorted(rows, key=lambda r: (r[1], r))[:5]]
