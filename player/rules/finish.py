"""When a game is over."""

from guesstree.player.rules.choice import Choice


class Finish(Choice):
    GUESS = "guess"
    """The secret has been played."""
    IDENTIFY = "identify"
    """No guess can tell the candidates apart."""

    @property
    def plays_secret(self) -> bool:
        """Whether the secret has to be played. That guess then gets "win" in place of a reply."""
        return self is Finish.GUESS

    @property
    def done(self) -> str:
        """What to call a game that is over."""
        return "Solved" if self.plays_secret else "Identified"
