"""Whole rankings, held against Alex Selby's tables of every opener and of the best pairs."""

from pathlib import Path

from benchmarks.inputs import Inputs
from benchmarks.measuring import GUESSTREE, Run, expect, heading, row, run, skip
from benchmarks.peers import time_selby_sample
from benchmarks.wordle import BEST

PAIRS = 200


def _rank(*arguments: object, jobs: int = 1) -> Run:
    return run([*GUESSTREE, "rank", *map(str, arguments), "--jobs", str(jobs), "--json"])


def _lines(path: Path) -> list[list[str]]:
    return [line.split() for line in path.read_text().lower().splitlines()]


def _every_opener(inputs: Inputs, path: Path | None, mode: str) -> None:
    if path is None:
        return skip("this needs a file of totals to compare")
    known = {word: None if "infinity" in rest else int(rest[-1]) for word, *rest in _lines(path)}
    done = _rank("wordle-nyt", "--all", "--mode", mode)
    found = {opener["word"]: opener["total"] for opener in done.result}
    for word in sorted(found.keys() | known.keys()):
        expect(found.get(word, "nothing"), known.get(word, "nothing"), word)
    heading(
        "mode", "openers that agree", "without a tree", "whole process", "MB", "Selby's sample", "samples"
    )
    sample = time_selby_sample(inputs.selby, inputs.sample, BEST["normal"] + 1)
    counts = len(found), [*found.values()].count(None)
    row(mode, *counts, done.seconds, done.megabytes, sample, sample and done.seconds / sample)


def every_opener(inputs: Inputs) -> None:
    """Prove the total of every opener of wordle-nyt on one core, and compare each with --totals."""
    _every_opener(inputs, inputs.totals, "normal")


def every_hard_opener(inputs: Inputs) -> None:
    """Prove every opener of wordle-nyt in hard mode on one core, and compare each with --hard-totals."""
    _every_opener(inputs, inputs.hard_totals, "hard")


def openings(inputs: Inputs) -> None:
    """The best words after stare on one core, and the best pairs on two. Compare those with any --pairs."""
    heading("ranking", "best", "total", "whole process", "MB")
    done = _rank("wordle", "--first", "stare")
    row("after stare", *done.result[0].values(), done.seconds, done.megabytes)
    game = "wordle-nyt", "--guesses", "wordle", "--words", 2
    done = _rank(*game, "--top", PAIRS if inputs.pairs else 10, jobs=2)
    expect(done.result[0], {"word": "parse,clint", "total": 8302}, "the best pair")
    row(f"the best {len(done.result)} pairs", *done.result[0].values(), done.seconds, done.megabytes)
    found = {frozenset(pair["word"].split(",")): pair["total"] for pair in done.result}
    # A pair in the file may be in its worse order, which costs one more.
    for first, second, _, total in _lines(inputs.pairs) if inputs.pairs else ():
        if int(total) < done.result[-1]["total"]:
            ours = found.get(frozenset((first, second)), 0)
            expect(int(total) - ours in (0, 1), True, f"whether {first},{second} agrees, at {ours}")
