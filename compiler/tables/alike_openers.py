"""Find the openers that are alike, as 1123 and 4556 are in Mastermind.

If swapping two letters, or two places, turns every guess into a guess of the same weight that is withheld or
not alike, it turns each tree into one that wins as much. That holds in every mode, for the rules that go by
features. So of the openers that such swaps lead to, only one need be searched.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from guesstree.compiler.tables.reply_table import Table

_MOST_LETTERS = 64  # Trying the swaps of more could take longer than the search.


def _swaps(letters: np.ndarray) -> Iterator[np.ndarray]:
    """The words after each swap that leaves every letter as common in every place as it was."""
    alphabet, length = int(letters.max()) + 1, letters.shape[1]
    counts = np.array([np.bincount(place, minlength=alphabet) for place in letters.T])
    for a, b in combinations(range(length), 2):
        if (counts[a] == counts[b]).all():
            order = np.arange(length)
            order[[a, b]] = b, a
            yield letters[:, order]
    first_with: dict[bytes, int] = {}
    for b in range(min(alphabet, _MOST_LETTERS)):
        if (a := first_with.setdefault(counts[:, b].tobytes(), b)) != b:
            yield np.where(letters == a, b, np.where(letters == b, a, letters))


def _texts(letters: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(letters, np.int32).view(f"V{4 * letters.shape[1]}").ravel()


def kinds_of_opener(table: Table) -> list[int]:
    """For each guess, the lowest id among those that are alike."""
    kinds = np.arange(len(table.words))
    if not table.by_features:
        return list(kinds.tolist())
    texts, images = _texts(table.letters), []
    order, weights = np.argsort(texts), np.pad(table.weights, (0, len(texts) - table.answer_count))
    for swapped in map(_texts, _swaps(table.letters)):
        image = order[np.searchsorted(texts[order], swapped) % len(texts)]
        if all(
            map(
                np.array_equal,
                (swapped, weights, table.withheld),
                (texts[image], weights[image], table.withheld[image]),
            )
        ):
            images.append(image)
    before = None
    while before is None or (before != kinds).any():
        before = kinds
        for image in images:
            kinds = np.minimum(kinds, kinds[image])
    return list(kinds.tolist())
