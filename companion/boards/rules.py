"""Which games can be played on several boards, and their cap."""

from guesstree.player import Game, InputError

FEWEST_BOARDS, MOST_BOARDS = 2, 16
SPARE_GUESSES = 5
"""By default the cap is this many more than the boards, as in the daily games."""


def check_count(game: Game, count: int) -> None:
    if type(count) is not int or not FEWEST_BOARDS <= count <= MOST_BOARDS:
        raise InputError(f"the number of boards must be {FEWEST_BOARDS} to {MOST_BOARDS}, not {count!r:.40}")
    if count > len(game.answers):
        raise InputError(f"{count} boards need {count} different answers, but there are {len(game.answers)}")


def check_rules(game: Game) -> None:
    """Refuse the rules that have no meaning on several boards."""
    if game.mode.restricts:
        raise InputError(f"several boards have no {game.mode} mode, as no guess fits every board's replies")
    if not game.finish.plays_secret:
        raise InputError(f"several boards end when each secret is played, so not by the finish {game.finish}")
    if game.objective != "average":
        raise InputError(f"several boards are played for the objective average, not {game.objective}")


def cap_for(count: int, max_guesses: int | None) -> int | None:
    """None asks for the usual cap, and 0 for none."""
    if max_guesses is None:
        return count + SPARE_GUESSES
    if type(max_guesses) is not int or (max_guesses < count and max_guesses != 0):
        raise InputError(f"{count} boards need a cap of at least {count} guesses, not {max_guesses!r:.40}")
    return max_guesses or None
