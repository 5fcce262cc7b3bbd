"""Play every strategy on the same secrets, under the same rules."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from guesstree.player import Game, SearchStoppedError, load_game
from guesstree.player.tree.player import play_against
from guesstree.study.baselines import Baseline, greedy_minimax, heuristic
from guesstree.study.dictionary import Dictionary
from guesstree.study.sampling import draw_opener, draw_secrets, group_of
from guesstree.study.settings import STRATEGIES, Settings

Note = Callable[[str], None]


class Played(NamedTuple):
    """One game, and one row of games.csv. `path` is its guesses, with spaces between them."""

    strategy: str
    group: str
    length: int
    secret: str
    guesses: int
    path: str


class Round(NamedTuple):
    """The secrets that are played on one bundled list."""

    name: str
    game: Game
    secrets: list[str]


def plan_rounds(settings: Settings) -> list[Round]:
    """The secrets of each list. Words with repeats are always played on the whole dictionary."""
    rounds = []
    for length in settings.lengths:
        whole = f"jotto-{length}"
        lists = {"isograms": f"{whole}-isograms" if settings.isogram_lists else whole, "repeats": whole}
        games = {name: load_game(name, finish=settings.finish) for name in dict.fromkeys(lists.values())}
        secrets = draw_secrets(games[whole].answers, settings.secrets, settings.seed)
        for name, game in games.items():
            rounds.append(Round(name, game, [word for word in secrets if lists[group_of(word)] == name]))
    return rounds


def play_all(rounds: Sequence[Round], settings: Settings, note: Note) -> list[Played]:
    played: list[Played] = []
    for round_ in rounds:
        name, game, secrets = round_
        for strategy in settings.strategies:
            paths = _PLAYERS[strategy](round_, settings, note)
            played += (
                Played(strategy, group_of(secret), game.length, secret, len(path), " ".join(path))
                for secret, path in zip(secrets, paths, strict=True)
            )
            mean = sum(map(len, paths)) / len(paths)
            note(f"{name}, {STRATEGIES[strategy]}: {mean:.2f} guesses over {len(paths)} games")
    return played


def _play_heuristic(round_: Round, settings: Settings, _note: Note) -> list[list[str]]:
    _, game, secrets = round_
    baseline = Baseline(Dictionary(game), heuristic)
    return [
        baseline.play(secret, draw_opener(len(game.answers), secret, settings.seed)) for secret in secrets
    ]


def _play_minimax(round_: Round, _settings: Settings, _note: Note) -> list[list[str]]:
    baseline = Baseline(Dictionary(round_.game), greedy_minimax)
    return [baseline.play(secret) for secret in round_.secrets]


def _play_compiled(round_: Round, settings: Settings, note: Note) -> list[list[str]]:
    """The tree is compiled for the whole dictionary, and knows nothing of the sample."""
    from guesstree.compiler import compile_game  # The baselines do without the compiler.

    name, game, secrets = round_
    note(f"{name}: compiling a tree for up to {settings.time_limit:g} s")
    try:
        search = compile_game(game, time_limit=settings.time_limit, on_note=note)
    except SearchStoppedError as error:
        raise SearchStoppedError(f"{name}: {error}") from None
    if search.stopped == "interrupt":
        # The search took Ctrl-C to mean "keep this tree". Here it means the whole study.
        raise KeyboardInterrupt
    result = search.tree.result
    note(f"{name}: the tree averages {result.average:.3f} over all {result.answers} words")
    return [[guess for guess, _ in play_against(search.tree, secret).history] for secret in secrets]


_PLAYERS = {"heuristic": _play_heuristic, "minimax": _play_minimax, "compiled": _play_compiled}
