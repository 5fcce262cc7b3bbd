"""Guess the Word and Jotto."""

from benchmarks.inputs import Inputs
from benchmarks.measuring import compile_list, heading, row, skip

# For each length, the total of the tree that always plays the guess of highest entropy.
GREEDY_JOTTO = {3: 9873, 4: 36567, 5: 69871, 6: 118350, 7: 156371, 8: 191103}


def matches(inputs: Inputs) -> None:
    """Prove the least total and the least worst of each Guess the Word list in --word-lists, on one core."""
    if inputs.word_lists is None:
        return skip("it needs --word-lists")
    heading("list", "within 10", "least total", "nodes", "seconds", "least worst", "its total", "seconds")
    for path in sorted(inputs.word_lists.iterdir()):
        game = path, "--feedback", "matches"
        quick = compile_list(*game, "--max-guesses", 10, "--time-limit", 0.05, allowed=(0, 1, 3))
        average = compile_list(*game, "--prove").result
        minimax = compile_list(*game, "--prove", "--objective", "minimax").result
        row(
            path.stem,
            {0: "yes", 1: "impossible", 3: "undecided"}[quick.status],
            *(average[key] for key in ("total", "search_nodes", "search_seconds")),
            *(minimax[key] for key in ("worst", "total", "search_seconds")),
        )


def jotto(inputs: Inputs) -> None:
    """The best tree and bound for each Jotto list under `identify`, in 60 s on two cores."""
    heading("list", "total", "greedy", "% under greedy", "lower bound", "worst", "MB")
    for length, greedy in GREEDY_JOTTO.items():
        done = compile_list(f"jotto-{length}", "--finish", "identify", jobs=2)
        total, lower, worst = (done.result[key] for key in ("total", "lower_bound", "worst"))
        row(f"jotto-{length}", total, greedy, 100 - 100 * total / greedy, lower, worst, done.megabytes)
