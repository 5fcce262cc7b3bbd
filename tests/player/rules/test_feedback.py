from itertools import product

import pytest

from guesstree.player import InputError, load_game
from guesstree.player.rules.feedback import RULES
from guesstree.player.rules.replies import read_reply

WORDS = ["".join(letters) for letters in product("abc", repeat=3)]


@pytest.mark.parametrize(
    ("rule", "guess", "secret", "reply"),
    [
        ("wordle", "geese", "those", "00022"),
        ("wordle", "added", "dread", "11012"),
        ("wordle", "rigor", "vigor", "02222"),
        ("wordle", "kafig", "käfig", "20222"),
        ("wordle", "speed", "abide", "00101"),
        ("matches", "acckzz", "ccbazz", "3"),
        ("matches", "a" * 16, "a" * 16, "16"),
        ("jotto", "glass", "sissy", "2"),
        ("jotto", "pasta", "class", "2"),
        ("pegs", "1122", "1234", "1,1"),
        ("pegs", "1212", "2121", "0,4"),
    ],
)
def test_known_replies(rule, guess, secret, reply):
    assert RULES[rule].reply(guess, secret) == reply


def test_the_rules_agree_on_greens_and_yellows():
    for guess, secret in product(WORDS, WORDS):
        squares = RULES["wordle"].reply(guess, secret)
        green, yellow = squares.count("2"), squares.count("1")
        assert RULES["pegs"].reply(guess, secret) == f"{green},{yellow}"
        assert RULES["matches"].reply(guess, secret) == str(green)
        assert RULES["jotto"].reply(guess, secret) == str(green + yellow)


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_the_full_reply_marks_exactly_the_words_that_no_guess_tells_apart(rule):
    """The verifier relies on this at the leaves."""
    for a, b in product(WORDS, WORDS):
        alike = all(rule.reply(guess, a) == rule.reply(guess, b) for guess in WORDS)
        assert (rule.reply(a, b) == rule.reply(a, a)) == alike
        assert alike == (a == b if rule.sees_order else sorted(a) == sorted(b))


@pytest.mark.parametrize("feedback", RULES)
@pytest.mark.parametrize("finish", ["guess", "identify"])
def test_every_reply_reads_back_as_itself(feedback, finish):
    game = load_game(WORDS, feedback=feedback, finish=finish)
    for reply in {game.reply(guess, secret) for guess, secret in product(WORDS, WORDS)}:
        assert read_reply(game, f" {reply.upper()} ") == reply


@pytest.mark.parametrize(
    ("feedback", "text"),
    [("wordle", "01"), ("wordle", "013"), ("matches", "4"), ("jotto", "-1"), ("pegs", "2,2"), ("pegs", "1")],
)
def test_malformed_replies_are_refused(feedback, text):
    with pytest.raises(InputError, match="is not a reply"):
        read_reply(load_game(WORDS, feedback=feedback), text)


def test_candidates_respect_repeated_letters():
    game = load_game("wordle")
    assert game.fits("input", [("limit", "01002")])
    assert not game.fits("unfit", [("limit", "01002")])


def test_hard_mode_counts_copies_of_a_letter():
    game = load_game("wordle", mode="hard")
    assert game.allows("cynic", [("cecum", "20100")])
    assert not game.allows("candy", [("cecum", "20100")])


@pytest.mark.parametrize(("mode", "legal"), [("normal", 14855), ("hard", 809), ("strict", 154)])
def test_legal_guesses_in_each_mode(mode, legal):
    game = load_game("wordle-nyt", mode=mode)
    assert sum(game.allows(word, [("tarse", "02001")]) for word in game.guesses) == legal


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("letters", ["abc", "^-]", "\\.ä"])
def test_the_sieve_keeps_every_word_that_fits(rule, letters):
    words = ["".join(word) for word in product(letters, repeat=3)]
    for guess, secret in product(words, repeat=2):
        assert secret in RULES[rule].sieve(words, (guess, RULES[rule].reply(guess, secret)))
    assert all(word in RULES[rule].sieve(words, (word, "win")) for word in words)


def test_wordles_sieve_drops_the_words_that_plainly_do_not_fit():
    words = ["habit", "batch", "tapas", "cabin", "taboo"]
    assert list(RULES["wordle"].sieve(words, ("salet", "02001"))) == ["batch", "taboo"]
