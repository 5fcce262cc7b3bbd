"""Print times and node counts as Markdown tables, and ratios beside any peer that is given.

A ratio is the other time over ours, so above 1 we are faster.
"""

import argparse
import os
from pathlib import Path

from benchmarks import (
    boards,
    certificates,
    codes,
    crosscheck,
    daily,
    few_replies,
    keys,
    long_proofs,
    phone,
    rankings,
    reading,
    scaling,
    serving,
    startup,
    tables,
    waiting,
    wins,
    wordle,
)
from benchmarks.inputs import Inputs
from benchmarks.measuring import warm_up

# The suites run in this order. Those from `reading` on make this process large, and a child's peak memory
# includes that of its parent, so the suites that report a child's memory come first.
SUITES = {
    suite.__name__.replace("_", "-"): suite
    for suite in (
        *(wordle.proofs, wordle.avx2),
        *(codes.mastermind, codes.bulls, codes.large_proof, codes.large_tree),
        *(startup.process, startup.startup),
        *(scaling.growth, scaling.within_five, scaling.largest, scaling.wide),
        *(few_replies.matches, few_replies.jotto),
        *(wins.wins, wins.wins_in_four),
        *(certificates.certificates, certificates.certify_in_four),
        tables.own_rule,
        serving.serving,
        long_proofs.resumed_ranking,
        *(rankings.openings, rankings.every_opener, rankings.every_hard_opener),
        reading.reading,
        *(tables.tables, keys.keys),
        daily.daily,
        boards.boards,
        *(waiting.advice, waiting.first_trees),
        phone.phone,
        long_proofs.long_proofs,
        crosscheck.crosscheck,
    )
}


def _existing(text: str) -> Path:
    if not os.path.exists(text):
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return Path(text)


def _program(text: str) -> Path:
    if not (_existing(text).is_file() and os.access(text, os.X_OK)):
        raise argparse.ArgumentTypeError(f"{text} is not a program")
    return Path(text)


def main() -> None:
    listing = "\n".join(f"  {name:17} {suite.__doc__}" for name, suite in SUITES.items())
    parser = argparse.ArgumentParser(
        "python -m benchmarks",
        description=__doc__,
        epilog=f"suites:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("suites", nargs="*", metavar="SUITE", help="what to run (default: proofs), or all")
    add("--selby", type=_program, metavar="BINARY", help="built from github.com/alex1770/wordle")
    add("--mmstrat", type=_program, metavar="BINARY", help="built from github.com/widmaN/mastermind-strategy")
    add("--sample", type=_existing, metavar="FILE", help="of 100 random Wordle openers, one a line")
    add("--answers-3158", type=_existing, metavar="FILE", help="of the 3,158 extended Wordle answers")
    add("--daily-answers", type=_existing, metavar="FILE", help="of real Wordle answers, one a line")
    add("--word-lists", type=_existing, metavar="FOLDER", help="of lists for Guess the Word")
    add(
        "--tables",
        type=_existing,
        metavar="FOLDER",
        help="of tables; put weighted in the names of those that are",
    )
    add("--totals", type=_existing, metavar="FILE", help="of each opener of wordle-nyt: word, average, total")
    add("--hard-totals", type=_existing, metavar="FILE", help="of the same in hard mode")
    add("--pairs", type=_existing, metavar="FILE", help="of the best pairs: both words, average, total")
    add("--seed", type=int, default=0, metavar="N", help="for the random draws (default: 0)")
    options = vars(parser.parse_args())
    names = options.pop("suites") or ["proofs"]
    if unknown := set(names) - {*SUITES, "all"}:
        parser.error(f"there is no suite {unknown.pop()!r}")
    warm_up()
    for name, suite in SUITES.items():
        if name in names or "all" in names:
            print(f"\n## {name}", flush=True)
            suite(Inputs(**options))


main()
