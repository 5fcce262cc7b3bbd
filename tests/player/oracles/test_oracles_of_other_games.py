"""Oracles for a table, for a rule of one's own, and for letters of several code points."""

import sys
from pathlib import Path

import pytest
from command_lines import command_line

from guesstree.player import InputError, Master, find_secret_word, load_game, save_tree, tree_from_strategy


def first_candidate(candidates, history):
    return candidates[0]


def answering(replies):
    """A program that looks each line up."""
    script = f"import sys\nfor line in sys.stdin: print({replies!r}[line.strip()], flush=True)"
    return command_line([sys.executable, "-S", "-c", script])


def test_a_question_is_one_line_and_a_reply_may_be_any_text(run):
    long = "very " * 400 + "tall"
    Path("table.csv").write_text(f'name,"A\nhat?",Height?\nAda,win,{long}\nBo,win,-1\nCy,no,-1\n')
    game = load_game("table.csv", feedback="table")
    save_tree(tree_from_strategy(game, lambda _, history: game.guesses[len(history)]), "tree.json")
    for secret, height in (("Ada", long), ("Bo", "-1")):
        replies = {r'"A\nhat?"': "win", "A hat?": "win", "Height?": height}
        outcome = run("solve", "tree.json", "--oracle", answering(replies))
        assert (outcome.status, outcome) == (0, run("solve", "tree.json", secret))
        assert secret in outcome.out


def test_a_stored_tree_plays_an_oracle_without_its_rule(run):
    game = load_game(["1", "2", "30"], feedback=lambda guess, secret: -1 if guess < secret else 1)
    save_tree(tree_from_strategy(game, first_candidate), "tree.json")
    assert run("solve", "tree.json", "--oracle", answering({"1": -1, "2": "win"})).out == "1 -1\n2 win\n"
    outcome = run("solve", "tree.json", "--oracle", answering({"1": 7}))
    assert outcome.status == 2
    assert "'7' is not a reply to 1 in this tree; write -1 or win" in outcome.err


@pytest.mark.parametrize(
    ("words", "options"),
    [(["ijs", "in", "is"], {"digraphs": "ij"}), (["학교", "한자", "학자"], {"letters": "jamo"})],
)
def test_a_master_counts_whole_letters(words, options):
    game = load_game(words, feedback="matches", **options)
    tree = tree_from_strategy(game, first_candidate)
    for secret in words:
        assert Master(secret, words, **options).guess(secret) == game.length
        assert find_secret_word(tree, Master(secret, words, **options)) == secret


def test_a_master_is_for_matches_alone():
    tree = tree_from_strategy(load_game(["ab", "cd"], feedback=lambda guess, secret: 0), first_candidate)
    with pytest.raises(InputError, match="this tree is for custom feedback"):
        find_secret_word(tree, Master("ab", ["ab", "cd"]))
