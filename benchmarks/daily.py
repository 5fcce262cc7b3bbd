"""How the bundled trees do on real answers of the daily game."""

from statistics import mean

from benchmarks.inputs import Inputs
from benchmarks.measuring import heading, row, skip
from guesstree.player import Tree, load_tree
from guesstree.player.rules.rule import WIN

TREES = "wordle-today", "wordle-nyt", "wordle-today-hard", "wordle-nyt-hard"
CAP = 6


def guesses_taken(tree: Tree, secret: str) -> int:
    """Follow the companion's advice until it wins, past the cap if need be."""
    from guesstree.companion import Companion

    companion = Companion(tree)
    while advice := companion.advice():
        companion.play(advice.guess, tree.game.reply(advice.guess, secret))
    assert companion.history[-1] == (secret, WIN)
    return len(companion.history)


def daily(inputs: Inputs) -> None:
    """Play each of the --daily-answers by the companion's advice."""
    if inputs.daily_answers is None:
        return skip("no --daily-answers")
    secrets = inputs.daily_answers.read_text("utf-8").lower().split()  # An answer may recur.
    heading("tree", "games", "not among its answers", "average", "worst", "lost")
    for name in TREES:
        tree = load_tree(name)
        taken = [guesses_taken(tree, secret) for secret in secrets]
        unlisted = sum(secret not in tree.game.answers for secret in secrets)
        lost = sum(guesses > CAP for guesses in taken)
        row(f"`{name}`", len(taken), unlisted, f"{mean(taken):.3f}", max(taken), lost)
