"""The modes against the brute force's own, and what `Game` does with words as people write them."""

import random

import pytest
from brute_force import keeps_hints, score

from guesstree.player import Game, InputError, load_game

WORDLE = load_game("wordle", mode="hard")


@pytest.mark.parametrize("mode", ["hard", "strict"])
@pytest.mark.parametrize("seed", range(10))
def test_a_mode_allows_what_the_brute_force_does(mode, seed):
    game = load_game("mastermind-4x4", feedback="wordle", mode=mode)
    secret, *guesses = random.Random(seed).sample(game.answers, 3)
    history = [(guess, game.reply(guess, secret)) for guess in guesses]

    def obeys(word, guess):
        marks = score("wordle", guess, secret)
        return keeps_hints(word, guess, marks) if mode == "hard" else score("wordle", guess, word) == marks

    allowed = tuple(word for word in game.guesses if all(obeys(word, guess) for guess in guesses))
    assert game.legal(game.guesses, history) == allowed
    assert tuple(word for word in game.guesses if game.allows(word, history)) == allowed


def test_words_are_folded_as_the_lists_were():
    assert WORDLE.reply("CRANE", " crane\n") == "win"
    assert WORDLE.reply("Salet", "SADLY") == "22100"
    assert WORDLE.fits("SADLY", [("SALET", "22100")])
    assert WORDLE.allows("SADLY", [("SALET", "22100")])
    assert not WORDLE.allows("CRANE", [("SALET", "22100")])
    assert load_game(["käfig"], fold_accents=True).reply("KA\u0308FIG", "kafig") == "win"


def test_the_words_of_a_game_made_by_hand_are_taken_as_they_are():
    assert Game(("Ab", "ab"), ("Ab", "ab")).reply("Ab", "ab") == "02"


@pytest.mark.parametrize("feedback", ["wordle", "matches", "jotto", "pegs"])
@pytest.mark.parametrize("word", ["cran", "cranes", "", "cran ", None])
def test_a_word_of_another_length_is_refused(feedback, word):
    game = load_game(["crane"], feedback=feedback)
    for pair in (word, "crane"), ("crane", word):
        with pytest.raises(InputError, match=r"has length|must be a string"):
            game.reply(*pair)
