"""What a caller tells a search besides the game, and what the search tells the caller."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ParamSpec, Protocol, TypeVar

from guesstree.compiler.machine import usable_cores
from guesstree.compiler.runners.engine import Tuning
from guesstree.player import Game, InputError, NoTreeError
from guesstree.player.errors import InternalError
from guesstree.player.files import StrPath
from guesstree.player.lists.declarations import values_of, with_keywords
from guesstree.player.rules.game import withheld

MAX_JOBS = 1024
TABLE_STAGE = "building the table"  # Its units are guesses, and the time limit starts only after it.

Keywords = ParamSpec("Keywords")
Options = TypeVar("Options")
R_co = TypeVar("R_co", covariant=True)


@dataclass(frozen=True)
class Progress:
    """How a search stands. `total` and `worst` are None until it has a tree.

    `seconds_left` is to the time limit, or to the last unit at the recent pace if that is sooner.
    `seconds_needed` is what the proof still needs whatever the limit, or None while there is no estimate.
    `openers` counts those that the proof has to rule out, or a ranking to solve or rule out.
    `wins` and `wins_bound` are given under the objective `wins` alone.
    """

    stage: str
    total: int | None
    worst: int | None
    lower_bound: int
    units_done: int
    units: int
    seconds: float
    seconds_left: float | None
    openers_settled: int = 0
    openers: int = 0
    seconds_needed: float | None = None
    time_limit: float | None = None
    wins: int | None = None
    wins_bound: int | None = None


def ignore(_: object) -> None:
    """Nobody is listening."""


@dataclass(frozen=True)
class SearchOptions:
    """What every search takes. None of it changes a proven result."""

    time_limit: float | None = None
    jobs: int | None = None
    memory: int | None = None
    on_progress: Callable[[Progress], None] | None = None
    on_note: Callable[[str], None] | None = None
    checkpoint: StrPath | None = None
    scheduler: str | None = None

    def settings(self) -> "Settings":
        given = values_of(SearchOptions, self)
        return Settings(**{name: value for name, value in given.items() if value is not None})


@dataclass(frozen=True)
class Settings(SearchOptions):
    """The options once checked, with listeners that can always be called. Only tests vary the tuning."""

    on_progress: Callable[[Progress], None] = ignore
    on_note: Callable[[str], None] = ignore
    tuning: Tuning = field(default_factory=Tuning)

    def __post_init__(self) -> None:
        limit = self.time_limit
        if limit is not None and not (isinstance(limit, int | float) and limit > 0):
            raise InputError(f"the time limit must be a positive number of seconds, not {limit!r}")
        if self.jobs is not None and not (isinstance(self.jobs, int) and 1 <= self.jobs <= MAX_JOBS):
            raise InputError(f"the number of jobs must be from 1 to {MAX_JOBS}, not {self.jobs!r}")
        if self.memory is not None and not (isinstance(self.memory, int) and self.memory > 0):
            raise InputError(f"the memory budget must be a positive number of bytes, not {self.memory!r}")
        if self.checkpoint is not None and not (
            isinstance(self.checkpoint, str | os.PathLike) and self.checkpoint
        ):
            raise InputError(f"the checkpoint must be the path of a folder, not {self.checkpoint!r}")
        if self.scheduler is not None and not (isinstance(self.scheduler, str) and self.scheduler):
            raise InputError(f"the scheduler must be an address or 'local', not {self.scheduler!r}")

    @property
    def threads(self) -> int:
        """By default, the cores that this process may use."""
        return self.jobs or usable_cores()


class TakesGame(Protocol[Keywords, R_co]):
    def __call__(self, game: Game, *args: Keywords.args, **kwargs: Keywords.kwargs) -> R_co: ...


def takes_game_and(
    group: Callable[Keywords, Options],
) -> Callable[[Callable[[Game, Options], R_co]], TakesGame[Keywords, R_co]]:
    """As `takes_answers_and`, for a function of a game."""
    return lambda function: with_keywords(function, group)


def within_cap(game: Game) -> str:
    return f"within {game.max_guesses} guess{'' if game.max_guesses == 1 else 'es'}"


def no_tree_error(game: Game, opening: str) -> NoTreeError | InternalError:
    words = " with the words that may be suggested" if withheld(game) else ""
    if game.max_guesses is not None:
        return NoTreeError(f"proven: no tree{opening} finds every answer {within_cap(game)}{words}")
    # Guessing the candidates one by one finds the secret, if each is sure to tell itself from the others.
    # Failing that, some guess tells any two classes apart, but the mode or the user may have barred it.
    if game.rule.by_features or game.finish == "guess" or (game.mode == "normal" and not words):
        return InternalError(f"the search found no tree{opening}, though without a cap there always is one")
    mode = "" if game.mode == "normal" else f" in {game.mode} mode"
    return NoTreeError(
        f"proven: no tree{opening} identifies every answer{mode}{words}, "
        "as some are told apart only by guesses that may not be played by then"
    )
