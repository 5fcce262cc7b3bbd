"""The other side of a game on several boards: it keeps a secret for each, and scores guesses."""

import random
from collections.abc import Sequence
from itertools import accumulate

from guesstree.companion.boards.boards import Boards
from guesstree.companion.host import Host
from guesstree.player import Game, InputError


class BoardsHost:
    """Keeps different `secrets` for the boards of a game.

    Given none it draws them, each set as likely as the product of its weights, and the same for one `seed`.
    """

    def __init__(
        self, boards: Boards, secrets: Sequence[str] | None = None, *, seed: str | None = None
    ) -> None:
        if secrets is None:
            secrets = _draw(boards.game, boards.count, random.Random(seed))
        if isinstance(secrets, str) or len(secrets) != boards.count:
            raise InputError(
                f"{boards.count} boards need a list of {boards.count} secrets, not {secrets!r:.60}"
            )
        self._hosts = [Host(boards.game, secret) for secret in secrets]
        self.secrets = tuple(host.secret for host in self._hosts)
        if repeated := [secret for secret in self.secrets if self.secrets.count(secret) > 1]:
            raise InputError(f"the secrets must differ, but {repeated[0]} is given more than once")

    def replies(self, guess: str, boards: Boards) -> tuple[str | None, ...]:
        """Each board's reply to a guess as typed, with None for those that are finished in `boards`."""
        return tuple(
            host.reply(guess) if number in boards.open else None for number, host in enumerate(self._hosts, 1)
        )


def _draw(game: Game, count: int, rng: random.Random) -> list[str]:
    if game.weights is None:
        return rng.sample(game.answers, count)
    # sums[k][i] adds up the products of every k weights among the first i.
    sums = [[1] * (len(game.weights) + 1)]
    for _ in range(count):
        sums.append([0, *accumulate(w * fewer for w, fewer in zip(game.weights, sums[-1], strict=False))])
    secrets, end = [], len(game.weights)
    for row in sums[:0:-1]:
        ticket = rng.randrange(row[end])
        end = next(index for index in range(end) if row[index + 1] > ticket)
        secrets.append(game.answers[end])
    rng.shuffle(secrets)
    return secrets
