"""Replies as people type them, and the replies that a guess can get."""

from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from guesstree.player import InputError, load_game
from guesstree.player.rules.feedback import RULES
from guesstree.player.rules.replies import check_possible, read_reply

WORDLE = load_game(["crane"])
PEGS = load_game("mastermind-4x2")
SLACK = (
    ":white_large_square::black_large_square::large_orange_square::large_blue_square::large_orange_square:"
)
DISCORD = ":black_large_square: :black_large_square: :green_square: :yellow_square: :green_square:"


@pytest.mark.parametrize(
    "typed",
    [
        *("00212", "bbgyg", "BBGYG", "..gyg", "0 0 2 1 2", "b, b, g, y, g", " 00212\r", "\uff10\uff10212"),
        *("⬜⬜🟧🟦🟧", "⬛⬛🟩🟨🟩", "⬛\ufe0f⬜\ufe0f🟩🟨🟩", SLACK, SLACK[1:], DISCORD),
    ],
)
def test_squares(typed):
    assert read_reply(WORDLE, typed) == "00212"


@pytest.mark.parametrize("typed", ["1,2", "1 2", "1, 2", "1b2w", "1B 2W", "2w1b", "1A2B", "1b2c"])
def test_pegs(typed):
    assert read_reply(PEGS, typed) == "1,2"


@pytest.mark.parametrize(("game", "typed"), [(WORDLE, "🟩🟩🟩🟩🟩"), (WORDLE, "WIN"), (PEGS, "4A0B")])
def test_a_full_reply_is_a_win(game, typed):
    assert read_reply(game, typed) == "win"


@pytest.mark.parametrize(
    ("game", "typed", "cause"),
    [
        (WORDLE, "bbgy", "its length is 4"),
        (WORDLE, "⬜⬜🟥🟦🟧", "write 5 digits"),
        (WORDLE, "", "write 5 digits"),
        (PEGS, "3b2w", "at most 4 in all"),
        (PEGS, "2b", "right place, then wrong place"),  # Two blacks, or the two cows of 0A2B?
    ],
)
def test_refusals(game, typed, cause):
    with pytest.raises(InputError, match=cause):
        read_reply(game, typed)


@pytest.mark.parametrize("feedback", list(RULES))
@given(text=st.text(max_size=12) | st.text("012bgywa,. :🟩", max_size=7))
def test_any_text_is_a_reply_or_an_input_error(feedback, text):
    with suppress(InputError):
        reply = read_reply(load_game(["abc"], feedback=feedback), text)
        assert reply == "win" or RULES[feedback].is_reply(reply, 3)


@pytest.mark.parametrize("feedback", ["wordle", "pegs"])
@pytest.mark.parametrize("guess", ["abcde", "aabcd", "abbab", "abcab", "aaaab", "aaaaa", "cabaa"])
def test_a_reply_is_possible_exactly_if_some_string_gives_it(feedback, guess):
    rule, game = RULES[feedback], load_game([guess], feedback=feedback)
    forms = [*map("".join, product("012", repeat=5)), *map(",".join, product("012345", repeat=2))]
    accepted = set()
    for reply in (form for form in forms if rule.is_reply(form, 5)):
        with suppress(InputError):
            check_possible(game, guess, reply)
            accepted.add(reply)
    assert accepted == {rule.reply(guess, "".join(word)) for word in product({*guess, "z"}, repeat=5)}
