"""How large a reply table may be."""

from guesstree.compiler.system.machine import usable_memory
from guesstree.player import Game, InputError

MAX_ANSWERS = 63_245  # each is a guess too, so more would pass MAX_CELLS; the kernel counts them in 16 bits
MAX_GUESSES = 1_000_000
MAX_CELLS = 4_000_000_000


def check_size(game: Game) -> None:
    answers, guesses = len(game.answers), len(game.guesses)
    if answers > MAX_ANSWERS or guesses > MAX_GUESSES or answers * guesses > MAX_CELLS:
        fitting = min(MAX_ANSWERS, MAX_CELLS // min(guesses, MAX_GUESSES))
        raise InputError(
            f"{answers:,} answers by {guesses:,} guesses is too large: the limits are {MAX_ANSWERS:,} "
            f"answers, {MAX_GUESSES:,} guesses and {MAX_CELLS:,} for their product; "
            f"{fitting:,} answers by {min(guesses, MAX_GUESSES):,} guesses would fit"
        )


def _exceeded(size: int, budget: int | None) -> tuple[int, str] | None:
    """The first limit on memory that so many bytes would pass, and its name."""
    limits = (budget, "the memory budget"), (usable_memory(), "the memory that this process may use")
    return next(((limit, name) for limit, name in limits if limit is not None and size > limit), None)


def check_memory(answers: int, row_bytes: int, budget: int | None) -> None:
    if exceeded := _exceeded(answers * row_bytes, budget):
        limit, name = exceeded
        raise InputError(
            f"{name} is too small: the reply table alone takes {answers * row_bytes / 2**20:,.1f} MiB; "
            f"with these guesses {limit // row_bytes:,} answers would fit"
        )


def check_strict_memory(guesses: int, budget: int | None) -> None:
    """Without features, strict mode takes two bytes for each pair of guesses."""
    if exceeded := _exceeded(2 * guesses**2, budget):
        raise InputError(
            f"{exceeded[1]} is too small: with your own rule, strict mode needs each guess's reply to every "
            f"other, which takes {2 * guesses**2 / 2**20:,.1f} MiB; use fewer guesses, or normal mode"
        )
