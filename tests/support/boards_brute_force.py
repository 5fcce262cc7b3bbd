"""The naive twin of the search for several boards: every guess, against every tuple of different secrets.

It knows nothing of groups, sure words or bounds, counts in whole numbers, and borrows nothing of the product.
"""

from functools import cache
from itertools import permutations
from math import inf, prod

from brute_force import score

LOST_GAME = 1000


class BoardsBruteForce:
    """A world is the secret of each open board. A cost is guesses times weights, summed over the worlds."""

    def __init__(self, game, secrets, played=(), rule=None):
        """The position after some guesses were played against these secrets."""
        self._guesses, self._withheld = game.guesses, set(game.avoid)
        self._hear = cache(
            lambda g, s: "win" if g == s else rule(g, s) if rule else score(game.feedback, g, s)
        )
        weight = dict(zip(game.answers, game.weights or [1] * len(game.answers), strict=True))

        def heard(world):
            return [self._hear(guess, secret) for guess in played for secret in world]

        truth = tuple(secret for secret in secrets if secret not in played)
        worlds = [world for world in permutations(game.answers, len(truth)) if heard(world) == heard(truth)]
        self.worlds = frozenset((world, prod(weight[secret] for secret in world)) for world in worlds)
        self.mass = sum(weight for _, weight in self.worlds)
        self._cost = cache(self._least)

    def expected(self, left, first=None, lost_game=inf):
        """The least expected guesses, where a game that takes more than `left` adds `lost_game`."""
        return self._least(self.worlds, left, lost_game, first) / self.mass

    def _least(self, worlds, left, lost_game, first=None):
        boards, mass = len(next(iter(worlds))[0]), sum(weight for _, weight in worlds)
        if left is not None and left < boards:
            return inf if lost_game == inf else lost_game * mass + self._least(worlds, None, 0, first)
        best = inf if boards else 0
        for guess in [first] if first else self._guesses:
            if guess in self._withheld and not all(guess in world for world, _ in worlds):
                continue
            parts = {}
            for world, weight in worlds:
                rest = tuple(secret for secret in world if secret != guess)
                parts.setdefault(tuple(self._hear(guess, secret) for secret in world), set()).add(
                    (rest, weight)
                )
            if len(parts) > 1 or "win" in next(iter(parts)):
                later = None if left is None else left - 1
                best = min(
                    best, mass + sum(self._cost(frozenset(p), later, lost_game) for p in parts.values())
                )
        return best
