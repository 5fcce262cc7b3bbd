"""Hold our totals and our times against Selby's solver, on openers that the search was not tuned on."""

import sys
from pathlib import Path
from random import Random

from benchmarks.inputs import Inputs
from benchmarks.measuring import compile_list, heading, row, skip
from benchmarks.peers import run_selby, selby_seconds, selby_totals
from guesstree.player import load_game

COUNT = 30
POOL = 500  # His solver takes minutes to hours over a bad opener, so the draw is from the promising ones.
TUNED_ON = frozenset("adieu audio crane crept crine raise salet soare stare torse train".split())  # noqa: SIM905
Mode = ("normal", "hard")


def crosscheck(inputs: Inputs) -> None:
    """Prove 30 random openers on one core, in normal and hard mode, beside --selby. --seed draws others."""
    if inputs.selby is None:
        return skip("it needs --selby")
    words = draw_openers(inputs.seed)
    differences = sum(compare(inputs.selby, mode, words) for mode in list(Mode))
    if differences:
        sys.exit(f"{differences} of {len(Mode) * len(words)} totals differ from Selby's")
    print(f"\nAll {len(Mode) * len(words)} totals agree.")


def draw_openers(seed: int) -> list[str]:
    """A sample of the guesses that split the answers into the most parts."""
    from guesstree.compiler.tables.reply_table import Table  # The plain rules would take a minute.

    table = Table(load_game("wordle"))
    parts = {word: len(set(table.cells[:, guess].tolist())) for guess, word in enumerate(table.words)}
    promising = sorted(parts.keys() - TUNED_ON, key=lambda word: (-parts[word], word))[:POOL]
    return sorted(Random(seed).sample(promising, COUNT))


def compare(selby: Path, mode: str, words: list[str]) -> int:
    """Print both totals and both times of each opener, each from a fresh process. Returns how many differ."""
    heading("opener", "mode", "total", "Selby's total", "seconds", "Selby", "ratio")
    differences, ours, theirs = 0, [], []
    for word in words:
        done = compile_list("wordle", "--mode", mode, "--first", word, "--prove", allowed=(0, 1))
        total = None if done.status else done.result["total"]
        ours.append(done.seconds if done.status else done.result["search_seconds"])
        peer = run_selby(selby, mode, "-w", word)
        their_total = selby_totals(peer).get(word, "higher")
        theirs.append(selby_seconds(peer))
        differences += their_total != total
        row(
            word,
            mode,
            total or "no tree",
            their_total or "no tree",
            ours[-1],
            theirs[-1],
            theirs[-1] / ours[-1],
        )
    row("together", mode, None, None, sum(ours), sum(theirs), sum(theirs) / sum(ours))
    return differences
