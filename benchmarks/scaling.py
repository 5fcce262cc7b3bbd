"""How time and memory grow with more answers and with longer words."""

from random import Random

from benchmarks.inputs import Inputs
from benchmarks.measuring import Run, compile_list, heading, list_file, prove, row, skip
from guesstree.player import load_game

LARGEST_SECONDS = 600
LARGEST_RECORD = 52896  # of the tree `lants.bighidden.origwords.tree` in Alex Selby's repository; not proven
WIDE_LENGTHS = range(5, 9)
WIDE_ANSWERS, WIDE_GUESSES, WIDE_SECONDS = 2315, 9972, 30

_COLUMNS = "answers", "first", "total", "lower bound", "worst", "nodes", "seconds", "whole process", "MB"


def _cells(done: Run) -> list[object]:
    keys = "answers", "first", "total", "lower_bound", "worst", "search_nodes", "search_seconds"
    return [*(done.result[key] for key in keys), done.seconds, done.megabytes]


def growth(inputs: Inputs) -> None:
    """Prove the total of the best opener for 2,315 answers and for --answers-3158, on one core."""
    heading("guesses", *_COLUMNS)
    row("wordle", *_cells(prove(7920, "wordle", "--first", "salet")))
    if inputs.answers_3158 is None:
        return skip("the longer list needs --answers-3158")
    game = inputs.answers_3158, "--guesses", "wordle-nyt", "--max-guesses", 6
    row("wordle-nyt", *_cells(prove(11219, *game, "--first", "tarse")))


def largest(inputs: Inputs) -> None:
    """The best tree within 6 guesses with all 12,972 words as answers, in 10 minutes on two cores."""
    done = _compile_all_words(6, LARGEST_SECONDS)
    if done.status:
        print(f"\nNo tree within 6 guesses was found in {done.seconds:.0f} s, using {done.megabytes:.0f} MB.")
        return
    heading(*_COLUMNS, "record", "% over it")
    row(*_cells(done), LARGEST_RECORD, 100 * done.result["total"] / LARGEST_RECORD - 100)


def within_five(inputs: Inputs) -> None:
    """Rule out five guesses with all 12,972 words as answers, in at most a minute on two cores."""
    done = _compile_all_words(5, 60)
    heading("within 5", "whole process", "MB")
    row({0: "possible", 1: "impossible", 3: "undecided"}[done.status], done.seconds, done.megabytes)


def _compile_all_words(cap: int, seconds: int) -> Run:
    with list_file(load_game("wordle").guesses) as answers:
        return compile_list(answers, "--max-guesses", cap, "--time-limit", seconds, jobs=2, allowed=(0, 1, 3))


def wide(inputs: Inputs) -> None:
    """Wordle on equal samples of 5- to 8-letter words, for at most 30 s each on one core."""
    heading("letters", "guesses", *_COLUMNS, "nodes a second")
    for length in WIDE_LENGTHS:
        words = Random(inputs.seed).sample(load_game(f"jotto-{length}").answers, WIDE_GUESSES)
        with list_file(words[:WIDE_ANSWERS]) as answers, list_file(words) as guesses:
            game = answers, "--guesses", guesses
            compile_list(*game, "--time-limit", 0.01, allowed=(0, 3))  # Wide replies have their own kernel.
            done = compile_list(*game, "--time-limit", WIDE_SECONDS)
        row(length, len(words), *_cells(done), done.result["search_nodes"] / done.result["search_seconds"])
