"""Hold our totals against Selby's solver, on openers that the search was not tuned on."""

import sys
from pathlib import Path
from random import Random

from benchmarks.inputs import Inputs
from benchmarks.measuring import GUESSTREE, heading, row, run, skip
from benchmarks.peers import run_selby, selby_seconds, selby_totals
from guesstree.player import load_game

COUNT = 30
POOL = 200  # His solver takes minutes to hours over a bad opener, so the draw is from the promising ones.
TUNED_ON = frozenset({"audio", "crane", "crept", "raise", "salet", "soare"})
MODES = ("normal", "hard")


def crosscheck(inputs: Inputs) -> None:
    """Check 30 random openers against --selby, in normal and hard mode. Another --seed draws others."""
    if inputs.selby is None:
        return skip("it needs --selby")
    words = draw_openers(inputs.seed)
    differences = sum(compare(inputs.selby, mode, words) for mode in MODES)
    if differences:
        sys.exit(f"{differences} of {len(MODES) * len(words)} totals differ from Selby's")
    print(f"\nAll {len(MODES) * len(words)} totals agree.")


def draw_openers(seed: int) -> list[str]:
    """A sample of the guesses that split the answers into the most parts."""
    from guesstree.compiler.tables.reply_table import Table  # The plain rules would take a minute.

    table = Table(load_game("wordle"))
    parts = {word: len(set(table.cells[:, guess].tolist())) for guess, word in enumerate(table.words)}
    promising = sorted(parts.keys() - TUNED_ON, key=lambda word: (-parts[word], word))[:POOL]
    return sorted(Random(seed).sample(promising, COUNT))


def compare(selby: Path, mode: str, words: list[str]) -> int:
    """Print both totals of each opener, and return how many differ."""
    ranked = run([*GUESSTREE, "rank", "wordle", "--mode", mode, "--openers", ",".join(words), "--json"])
    ours = {opener["word"]: opener["total"] for opener in ranked.result}
    heading("opener", "mode", "total", "Selby's total", "his seconds")
    differences = 0
    for word in words:
        total = ours[word]
        # Below a cutoff his result is exact, so this shows that he reaches our total and finds none lower.
        done = run_selby(selby, mode, "-w", word, *(() if total is None else ("-b", total + 1)))
        theirs = selby_totals(done).get(word, "higher")
        differences += theirs != total
        row(word, mode, total or "no tree", theirs or "no tree", selby_seconds(done))
    return differences
