"""What makes one tree better than another."""

from guesstree.player.rules.choice import Choice


class Objective(Choice):
    AVERAGE = "average"
    """The least total."""
    MINIMAX = "minimax"
    """The least worst case, and then the least total."""
    WINS = "wins"
    """The most weight found within the cap."""

    @property
    def counts_wins(self) -> bool:
        """Whether the cap only says which secrets count. Otherwise no tree may pass it."""
        return self is Objective.WINS

    @property
    def minds_worst(self) -> bool:
        """Whether the worst case comes before the total."""
        return self is Objective.MINIMAX

    @property
    def without_wins(self) -> "Objective":
        """The aim that is left once the cap is safe or spent, which is a short game."""
        return Objective.AVERAGE if self.counts_wins else self
