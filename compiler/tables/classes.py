"""The rows of a reply table: answers, grouped where no guess can tell them apart."""

from collections.abc import Hashable, Iterable

import numpy as np

from guesstree.player import Game


def group_answers(game: Game, names: Iterable[Hashable]) -> tuple[list[list[str]], np.ndarray]:
    """The answers that share a name, in alphabetical order, and the weight of each such class."""
    by_name: dict[Hashable, list[str]] = {}
    for word, name in zip(game.answers, names, strict=True):
        by_name.setdefault(name, []).append(word)
    weight = dict(zip(game.answers, game.weights or [1] * len(game.answers), strict=True))
    classes = sorted(by_name.values())
    return classes, np.array([sum(map(weight.__getitem__, words)) for words in classes], np.int64)
