"""Tables of questions, and a rule of the user's own."""

import csv
import random
import tempfile
from dataclasses import dataclass
from pathlib import Path

from benchmarks.inputs import Inputs
from benchmarks.measuring import Run, compile_list, expect, heading, list_file, prove, row

SECONDS = 10
SIZES = 24, 50, 100, 200, 300, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000
RULES = Path(__file__).parents[1] / "examples" / "rules.py"


@dataclass(frozen=True)
class Kind:
    """A kind of random table. A lopsided question gives each later reply 0.15 to 0.4 of its first's odds."""

    replies: tuple[int, ...]
    questions: int
    lopsided: bool
    weighted: bool = False


KINDS = (
    Kind((2,), 20, lopsided=False),
    Kind((2,), 20, lopsided=True),
    Kind((2,), 50, lopsided=True),
    Kind((2,), 20, lopsided=False, weighted=True),
    Kind((3, 4), 20, lopsided=False),
    Kind((3, 4), 20, lopsided=True),
    Kind((3, 4), 50, lopsided=True),
    Kind((3, 4), 20, lopsided=False, weighted=True),
)


def _compile_table(kind: Kind, secrets: int, seed: int) -> Run:
    """Weights fall as one over the rank."""
    rng = random.Random(seed)
    columns: dict[str, list[object]] = {"name": [f"secret {i}" for i in range(secrets)]}
    for question in range(kind.questions):
        later = range(rng.choice(kind.replies) - 1)
        odds = [1, *(rng.uniform(0.15, 0.4) if kind.lopsided else 1 for _ in later)]
        columns[f"question {question}"] = [*rng.choices("abcd"[: len(odds)], odds, k=secrets)]
    if kind.weighted:
        columns["weight"] = [10**6 // (i + 1) for i in range(secrets)]
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "table.csv")).open("w", newline="") as file:
            csv.writer(file).writerows([columns, *zip(*columns.values(), strict=True)])
        weights = ["--weights", "weight"] * kind.weighted
        return compile_list(path, "--feedback", "table", "--time-limit", SECONDS, *weights)


def tables(inputs: Inputs) -> None:
    """For kinds of random table, the most secrets that are proven within 10 s on one core."""
    heading(
        *("replies", "questions", "odds", "weights", "s for 24, whole command"),
        *("most proven", "search s", "next size", "its gap, %"),
    )
    for kind in KINDS:
        proven: dict[int, Run] = {}
        beyond: tuple[object, object] = None, None
        for secrets in SIZES:
            result = (done := _compile_table(kind, secrets, inputs.seed)).result
            if not result["proven"]:
                beyond = secrets, 100 * (1 - result["lower_bound"] / result["total"])
                break
            proven[secrets] = done
        expect(SIZES[0] in proven, True, f"the proof of {SIZES[0]} secrets")
        row(
            " or ".join(map(str, kind.replies)),
            kind.questions,
            "lopsided" if kind.lopsided else "even",
            "1/rank" if kind.weighted else "equal",
            proven[SIZES[0]].seconds,
            max(proven),
            proven[max(proven)].result["search_seconds"],
            *beyond,
        )


def own_rule(inputs: Inputs) -> None:
    """Guess a number up to 1,000, and Wordle Peaks on four letters, by the rules in examples/rules.py."""
    heading("game", "total", "proven", "search s", "whole command, s")
    with list_file(map(str, range(1, 1001))) as numbers:
        # Halving finds 2**k numbers with guess k + 1, which no rule with two other replies can beat.
        halving = sum(number.bit_length() for number in range(1, 1001))
        runs = {"number": prove(halving, numbers, "--feedback", f"{RULES}:number")}
    runs["peaks"] = compile_list("english-4", "--feedback", f"{RULES}:peaks", "--time-limit", SECONDS)
    for name, done in runs.items():
        row(name, *(done.result[key] for key in ("total", "proven", "search_seconds")), done.seconds)
