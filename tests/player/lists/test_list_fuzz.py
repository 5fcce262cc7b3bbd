"""Any list or reply gives a sound result or an InputError."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from guesstree.player import Game, InputError, load_game
from guesstree.player.lists.options import ListOptions
from guesstree.player.lists.reader import parse_list
from guesstree.player.rules.feedback import RULES
from guesstree.player.rules.folding import fold
from guesstree.player.rules.replies import check_possible, read_reply

PIECES = [
    *"\n\n\n\r\t ,,;:[]{}()\"'`#/\\=.*-|%\0\u0308\u2028\xa0İIßς²٣",
    *"crane slate word words total 1 2.5 1,500 1e999 nan null const // /* \\ud800 1.".split(),  # noqa: SIM905
]
SEEDS = [
    "word,count\nab,1\ncd,2.5\nef,3\n",
    '{"words": ["ab", "cd"]}',
    '[{"word": "ab", "n": 1}, {"word": "cd", "n": 2}]',
    '[["ab", 1], ["cd", 2]]',
    "const w = {ab: 1, 'cd': 2};",
    "2\nab/S\ncd",
    "1. ab\n2. cd\n3. ef",
    "",
]
CHOICES = {
    "length": [2, 5],
    "language": ["tr", "el"],
    "fold_accents": [True],
    "encoding": ["utf-16", "utf-7", "hex"],
    "column": [1, "2", "word", "all"],
    "header": [True, False],
    "weight_column": [2],
    "decimal": ["comma"],
    "secondary": [True],
}


def is_read(content, weighted=False, secondary=False, **options):
    reading = ListOptions(**options, on_note=len)
    try:
        found = parse_list(
            content, "fuzz", reading.as_secondary() if secondary else reading, weighted=weighted
        )
    except InputError as error:
        assert "\n" not in str(error)
        return False
    game = Game(tuple(found), tuple(found))
    assert secondary or game.length == options.get("length", game.length)
    assert "".join(found).isprintable()
    assert not weighted or (list(found.weights) == found.words and min(found.weights.values()) > 0)
    return True


def fuzz(seed, rounds):
    chance, read = random.Random(seed), 0
    for _ in range(rounds):
        text = list(chance.choice(SEEDS))
        for _ in range(chance.randint(1, 8)):
            at = chance.randint(0, len(text))
            text[at : at + chance.choice([0, 0, 1, 5])] = chance.choices(PIECES, k=chance.randint(0, 2))
        options = {name: chance.choice(values) for name, values in CHOICES.items() if chance.random() < 0.1}
        read += is_read("".join(text).encode(), chance.choice([False, False, True, None]), **options)
    return read


def test_damaged_lists():
    assert 500 < fuzz(1, 8000) < 7500


@given(st.sampled_from([b"", b"\x1f\x8b", b"\xff\xfe", b"["]), st.binary(max_size=40), st.booleans())
def test_any_bytes(start, content, weighted):
    is_read(start + content, weighted)


@given(st.sets(st.text("bcñéж", min_size=4, max_size=4), min_size=1), st.sampled_from("\n\r\t ,;["))
def test_a_written_list_reads_back(words, sign):
    text = json.dumps(sorted(words)) if sign == "[" else sign.join(sorted(words)).upper()
    assert parse_list(text.encode(), "fuzz").words == sorted(words)


@given(st.text(st.characters(categories=["Lu", "Ll"], max_codepoint=0x52F)), st.sampled_from([None, "tr"]))
def test_folding_keeps_the_length_and_is_stable(word, language):
    folded = fold(word, language)
    assert len(folded) == len(word)
    assert fold(folded, language) == folded


@pytest.mark.parametrize("feedback", RULES)
def test_any_reply(feedback):
    game, chance, read = load_game(["ab", "ba"], feedback=feedback), random.Random(2), 0
    pieces = [*"00112239,, bwyg-:🟩⬛²٣\ufe0f\0\ud800", "win", "green_square", "9" * 5000]
    for _ in range(3000):
        try:
            reply = read_reply(game, "".join(chance.choices(pieces, k=chance.randint(0, 4))))
            check_possible(game, "ab", reply)
        except InputError:
            continue
        assert reply.isascii()
        assert read_reply(game, reply) == reply
        read += 1
    assert read > 10
