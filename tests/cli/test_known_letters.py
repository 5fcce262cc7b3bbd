"""Games that start from given letters, as Lingo does."""

import json

LINGO = ("--known", "c__", "--guesses", "cot,dot,dab")


def test_only_words_with_the_letters_also_fit(run):
    assert json.loads(run("next", "cab,cat,hat", *LINGO, "--json").out)["also_fit"] == 1
    assert json.loads(run("next", "cab,cat,hat", "dot:002", *LINGO, "--json").out)["also_fit"] == 0


def test_a_word_without_the_letters_is_refused_for_that(run):
    for outcome in (
        run("next", "wordle", "salet:00000", "--known", "c____", "--mode", "hard"),
        run("review", "cab,cat,hat", "cab", "dab", *LINGO),
    ):
        assert outcome.status == 2
        assert "lacks the letters that are given, c__" in outcome.err
