"""Run other people's solvers, from binaries that the user has built. Each result is checked like our own."""

import re
import sys
from functools import cache
from pathlib import Path

from benchmarks.measuring import Run, expect, list_file, run
from guesstree.player import load_game

_SELBY_MODES = {"normal": (), "hard": ("-H",)}
_SELBY_NO_TREE = 1_000_000_000


def run_selby(binary: Path, mode: str, *options: object) -> Run:
    """Selby's solver on the `wordle` list. Its default cap is that list's."""
    game = load_game("wordle")
    with list_file(game.answers) as answers, list_file(game.guesses) as guesses:
        arguments = binary.resolve(), "-a", guesses, "-h", answers, *_SELBY_MODES[mode], *options
        return run(list(map(str, arguments)))


def selby_seconds(done: Run) -> float:
    """The search time that it reports, which leaves out its tables as ours does."""
    return float(re.findall(r"Time taken = ([\d.]+)s", done.output)[-1])


def selby_totals(done: Run) -> dict[str, int | None]:
    """The openers that it solved, None for one with no tree. One that only met the cutoff is left out."""
    exact = re.findall(r"First guess (\w+) += +(\d+)", done.output)
    return {word: int(total) if int(total) < _SELBY_NO_TREE else None for word, total in exact}


@cache
def time_selby_sample(binary: Path | None, sample: Path | None, cutoff: int) -> float | None:
    """Its time to show that no opener of the sample has a total below the cutoff. Measured once a run."""
    if binary is None or sample is None:
        return None
    done = run_selby(binary, "normal", "-b", cutoff, "-t", sample)
    bounds = re.findall(r"First guess (\w+) +>?= +(\d+)", done.output)
    refuted = {word for word, bound in bounds if int(bound) >= cutoff}
    if left := set(sample.read_text().split()) - refuted:
        sys.exit(
            f"Selby's solver did not refute {min(left)}; --sample must hold only openers worse than the best"
        )
    return selby_seconds(done)


def time_mmstrat(binary: Path | None, rules: str, total: int) -> float | None:
    """The time of its whole process, as it reports none."""
    if binary is None:
        return None
    done = run([str(binary.resolve()), "-r", rules, "-s", "optimal", "-S"])
    expect(re.findall(r"^optimal +(\d+)", done.output, re.MULTILINE), [str(total)], f"mmstrat on {rules}")
    return done.seconds
