"""The other side of a game: it keeps a secret, and scores guesses."""

import random
from collections.abc import Iterable

from guesstree.companion.advice import split
from guesstree.companion.words import Words, check_known
from guesstree.player import Game, InputError, NoMatchError, Tree
from guesstree.player.rules.replies import read_listed, read_secret, write_moves
from guesstree.player.rules.rule import Move
from guesstree.player.rules.wordle import ELSEWHERE, IN_PLACE


class Host:
    """Without a `secret` it draws an answer, as likely as its weight, and the same for the same `seed`.

    An `adversary` draws none. It always gives the reply that keeps most candidates, and its `secret` is
    whichever answer it would name now.
    """

    def __init__(
        self,
        source: Tree | Game,
        secret: str | None = None,
        *,
        seed: str | None = None,
        adversary: bool = False,
    ) -> None:
        self.game = game = source.game if isinstance(source, Tree) else source
        self.adversary, self._candidates, self._words = adversary, game.answers, Words(game)
        if adversary and (secret is not None or seed is not None):
            raise InputError("an adversary chooses its replies as it goes, so it takes no secret and no seed")
        if adversary:
            self.secret = game.answers[0]
        elif secret is None:
            self.secret = random.Random(seed).choices(game.answers, game.weights)[0]
        elif game.table is None:
            self.secret = read_listed(game, secret)
            check_known(game, self.secret)
        else:
            self.secret = read_secret(game, secret)
            if self.secret not in game.answers:
                raise InputError(f"{self.secret[:60]!r} names no row of this game's table")

    def reply(self, guess: str) -> str:
        """The reply to a guess as typed. Raises InputError unless it is in the guess list."""
        guess = read_listed(self.game, guess)
        if self.adversary:
            _, part = max(split(self.game, guess, self._candidates).items(), key=self._worth)
            self._keep(part)
        return self.game.reply(guess, self.secret)

    def follow(self, history: Iterable[Move]) -> None:
        """Hold an adversary to these moves in place of its own replies so far, as after an undo."""
        if self.adversary:
            moves = list(history)
            fitting = [word for word in self.game.answers if self.game.fits(word, moves)]
            if not fitting:
                raise NoMatchError(f"no answer fits {write_moves(moves)}")
            self._keep(fitting)

    def _keep(self, candidates: list[str]) -> None:
        self._candidates, self.secret = tuple(candidates), candidates[0]

    def _worth(self, choice: tuple[str, list[str]]) -> tuple[int, ...]:
        """Of equal parts it takes one that is no win, then the heavier, then that with the fewest colours."""
        reply, part = choice
        colours = (IN_PLACE, ELSEWHERE) if self.game.rule.colours_letters else ()
        weight = sum(self._words.weights(part).values())
        return len(part), not self.game.is_win(reply), weight, *(-reply.count(colour) for colour in colours)
