"""What the companion knows of a game's words: their weights, which are familiar, and which are slurs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from guesstree.player import Game
from guesstree.player.lists.familiar import familiarity, slurs_in
from guesstree.player.rules.game import withheld

_SAMPLE = 50


class Words:
    """What takes a pass over a game's lists. All the turns of a game share one, so each is done once."""

    def __init__(self, game: Game) -> None:
        self._game = game

    @cached_property
    def slurs(self) -> frozenset[str]:
        return frozenset(slurs_in(self._game))

    @cached_property
    def avoid(self) -> tuple[str, ...]:
        """The game's own words to avoid, and the slurs."""
        return tuple(sorted(self.slurs.union(self._game.avoid)))

    @cached_property
    def withheld(self) -> frozenset[str]:
        """The guesses that are not to be suggested, slurs included."""
        return withheld(self._game) | self.slurs

    def weights(self, answers: Sequence[str]) -> dict[str, int]:
        if self._game.weights is None:
            return dict.fromkeys(answers, 1)
        weights = self._weights
        return {word: weights[word] for word in answers}

    def unlisted_weights(self, words: Sequence[str]) -> dict[str, int]:
        """How likely each of some words is to be the secret, though none is an answer."""
        return {word: familiarity(word) for word in words} if self._is_english else dict.fromkeys(words, 1)

    @cached_property
    def _weights(self) -> dict[str, int]:
        return dict(zip(self._game.answers, self._game.weights or (), strict=True))

    @cached_property
    def _is_english(self) -> bool:
        """Whether this is an English Wordle list, which is one whose answers are mostly familiar."""
        game = self._game
        sample = game.answers[:: len(game.answers) // _SAMPLE + 1]
        return game.rule.colours_letters and 2 * sum(familiarity(word) > 1 for word in sample) > len(sample)


def avoiding_slurs(game: Game) -> Game:
    return replace(game, avoid=Words(game).avoid)
