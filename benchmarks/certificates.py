"""Making and checking certificates."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from benchmarks.inputs import Inputs
from benchmarks.measuring import GUESSTREE, expect, heading, row, run

_BUNDLED = "wordle", "wordle-hard", "wordle-minimax", "mastermind-4x6", "bulls-and-cows"


def certificates(inputs: Inputs) -> None:
    """Certify bundled trees and the lists of Guess the Word, and check each certificate on one core."""
    _measure(lambda folder: _trees(inputs, folder))


def certify_in_four(inputs: Inputs) -> None:
    """Certify the most Wordle answers within four guesses, which takes half an hour and 7 GB."""
    _measure(_best_in_four)


def _measure(trees_in: Callable[[str], Iterable[tuple[str, str]]]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "certificate"))
        run(
            [*GUESSTREE, "certify", "guess-the-word", "-o", path]
        )  # Both commands compile on their first run.
        run([*GUESSTREE, "verify", "guess-the-word", "--certificate", path])
        heading("tree", "total", "worst", "claims", "kB", "certify, s", "MB", "check, s", "MB")
        for name, tree in trees_in(folder):
            made = run([*GUESSTREE, "certify", tree, "-o", path, "--json"])
            checked = run([*GUESSTREE, "verify", tree, "--certificate", path, "--jobs", "1", "--json"])
            counts = checked.result["total"], checked.result["worst"], made.result["claims"]
            costs = made.seconds, made.megabytes, checked.seconds, checked.megabytes
            row(name, *counts, made.result["size"] / 1000, *costs)


def _best_in_four(folder: str) -> Iterator[tuple[str, str]]:
    tree, options = str(Path(folder, "tree.json")), ("--objective", "wins", "--max-guesses", "4", "--prove")
    done = run([*GUESSTREE, "compile", "wordle", *options, "--json", "-o", tree])
    expect(done.result["wins"], 2298, "the most wins in four")
    yield "wordle, the most in four", tree


def _trees(inputs: Inputs, folder: str) -> Iterator[tuple[str, str]]:
    yield from zip(_BUNDLED, _BUNDLED, strict=True)
    tree = str(Path(folder, "tree.json"))
    for path in sorted(inputs.word_lists.iterdir()) if inputs.word_lists else ():
        for objective in "average", "minimax":
            options = "--feedback", "matches", "--objective", objective, "--prove", "-o", tree
            run([*GUESSTREE, "compile", str(path), *options])
            yield f"{path.stem}, {objective}", tree
