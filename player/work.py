"""A limit on a search that does not depend on the machine."""

from guesstree.player.errors import InputError


class Work(float):
    """In place of a time limit: about as much search as one core does in so many seconds.

    The search counts its work and never looks at the clock, so it gives the same result on every machine and
    under any load. A plain number means seconds by the clock.
    """

    def __mul__(self, factor: float) -> "Work":
        return Work(float(self) * factor)

    def __truediv__(self, divisor: float) -> "Work":
        return Work(float(self) / divisor)


ADVICE_WORK = Work(0.4)
REVIEW_WORK = Work(3)


def check_time_limit(seconds: float) -> float:
    if not (isinstance(seconds, int | float) and seconds > 0):
        raise InputError(f"the time limit must be a positive number of seconds, not {seconds!r}")
    return seconds
