"""Secrets for rollouts, spread more evenly than by chance, and the same every time."""

import numpy as np

from guesstree.compiler.kernels.boards.state import WEIGHT_UNIT
from guesstree.compiler.search.boards.position import Position

# The multiples of these roots, less their whole parts, fill a cube of up to 32 dimensions evenly.
_PRIMES = [number for number in range(2, 132) if all(number % factor for factor in range(2, number))]
_STEPS = np.sqrt(_PRIMES) % 1


class Sampler:
    """Draws different secrets for the boards, each set as likely as the product of its weights."""

    def __init__(self, position: Position) -> None:
        self._drawn, self._boards = 0, sum(position.boards)
        self._groups: list[tuple[int, list[np.ndarray]]] = []
        start = 0
        for size, boards in zip(position.sizes, position.boards, strict=True):
            # sums[k][i] adds up the products of every k weights among the group's first i.
            weights, sums = position.weights[start : start + size] * WEIGHT_UNIT, [np.ones(size + 1)]
            for _ in range(boards):
                sums.append(np.concatenate(([0], np.cumsum(weights * sums[-1][:-1]))))
            self._groups.append((start, sums[:0:-1]))
            start += size

    def draw(self, count: int) -> np.ndarray:
        """The next so many sets of secrets, as rows of the position. A group's last secret is drawn first."""
        numbers = np.arange(self._drawn, self._drawn + count) + 0.5
        secrets, board = np.empty((count, self._boards), np.int32), 0
        for start, sums in self._groups:
            end = np.full(count, len(sums[0]) - 1)
            for row in sums:
                tickets = numbers * _STEPS[board]
                tickets = (tickets - np.floor(tickets)) * row[end]
                end = np.minimum(np.searchsorted(row, tickets, "right"), end) - 1
                secrets[:, board], board = start + end, board + 1
        self._drawn += count
        return secrets
