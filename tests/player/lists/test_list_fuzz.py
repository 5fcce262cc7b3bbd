"""Any list or reply gives a sound result or an InputError."""

import csv
import io
import json
import random
import re
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from list_files import workbook, zipped

from guesstree.player import Game, InputError, load_game
from guesstree.player.lists.options import ListContent, ListOptions
from guesstree.player.lists.reader import read_list
from guesstree.player.rules.feedback import RULES
from guesstree.player.rules.folding import fold
from guesstree.player.rules.replies import check_possible, read_reply

PIECES = [
    *"\n\n\n\r\t ,,;:[]{}()\"'`#/\\=.*-|%\0\u0308\u2028\xa0İIßς²٣",
    *"crane slate word words total 1 2.5 1,500 1e999 nan null const // /* \\ud800 1.".split(),  # noqa: SIM905
    *[
        "```",
        "\n- ",
        ": ",
        "&a ",
        "*a",
        "---",
        '"""',
        "=>",
        ".split(",
        "#1",
        "l·l",
        "\u093e",
        "\u200d",
        "\u1100\u1161",
    ],
]
SEEDS = [
    "word,count\nab,1\ncd,2.5\nef,3\n",
    '{"words": ["ab", "cd"]}',
    '[{"word": "ab", "n": 1}, {"word": "cd", "n": 2}]',
    '[["ab", 1], ["cd", 2]]',
    "const w = {ab: 1, 'cd': 2};",
    "2\nab/S\ncd",
    "1. ab\n2. cd\n3. ef",
    'id,"a #1",word\n1,"b\nc, d",ab\n2,e,cd\n',
    "#,word\n1,ab\n2,cd",
    "ab: 1\ncd: 0\nef: 2.5",
    "word: &a\n  - ab\n  - cd\nmore: *a\n",
    "- word: ab\n  n: 1\n- word: cd\n  n: 2\n",
    '```json\n["ab", "cd"]\n```\n',
    '{"word": "ab"}\n{"word": "cd"}',
    'class A { String[] word = {"ab", "cd"}; }',
    'const w = {word: ["ab"], more: ["cd"]};',
    'w = "ab cd".split()',
    'a = ["ab"]; word = [...a, "cd", NULL]; a.push("ef")',
    "w = %w[ab cd]",
    "word:\nab\ncd\n[more]\nef",
    "a,b\nb,a",
    "2021-06-19 # ab\n2021-06-20 # cd",
    "",
]
CHOICES = {
    "length": [2, 5],
    "language": ["tr", "el", "ca", "ja"],
    "letters": ["points", "graphemes", "jamo"],
    "digraphs": ["ab"],
    "fold_accents": [True],
    "encoding": ["utf-16", "utf-7", "hex"],
    "column": [1, "2", "word", "all"],
    "header": [True, False],
    "weight_column": [2],
    "decimal": ["comma"],
    "secondary": [True],
    "name": ["a.yaml", "a.js", "a.csv", "a.dic"],
}


def is_read(content, weighted=False, secondary=False, name="fuzz", **options):
    reading = ListOptions(**options, on_note=len)
    try:
        found = read_list(
            ListContent(content, name), reading.as_secondary() if secondary else reading, weighted=weighted
        )
    except InputError as error:
        assert str(error).isprintable()
        return False
    game = Game(tuple(found), tuple(found), **reading.checked().spelling())
    assert secondary or game.length == options.get("length", game.length)
    assert "".join(found).replace("\u200d", "").isprintable()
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


def test_damaged_workbooks():
    with zipfile.ZipFile(io.BytesIO(workbook(Words=[["word", "n"], ["ab", 1], ["cd", 2.5]]))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    chance, read = random.Random(3), 0
    for _ in range(60):
        name = chance.choice([name for name in parts if re.search("sheet|book|String|Types", name)])
        at = chance.randrange(len(parts[name]))
        damaged = parts[name][:at] + chance.choice([b"", b"9", b"A", b"<"]) + parts[name][at + 1 :]
        content = zipped(parts | {name: damaged})
        read += is_read(content, chance.random() < 0.5)
        at = chance.randrange(len(content))
        is_read(content[:at] + chance.randbytes(2) + content[at + 2 :])
    assert 5 < read < 55


@given(st.lists(st.text('ab#/ ,;"\n', max_size=8), min_size=3, max_size=3), st.sampled_from(",;\t"))
def test_a_written_table_reads_back_whatever_its_notes_hold(remarks, delimiter):
    words, file = ["cigar", "rebut", "sissy"], io.StringIO()
    writer = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([("id", "note", "word"), *zip(range(3), remarks, words, strict=True)])
    assert read_list(ListContent(file.getvalue().encode(), "fuzz"), ListOptions(on_note=len)).words == words


@given(
    st.sampled_from([b"", b"PK\3\4", b"\x1f\x8b", b"\xff\xfe", b"["]), st.binary(max_size=40), st.booleans()
)
def test_any_bytes(start, content, weighted):
    is_read(start + content, weighted)


@given(st.sets(st.text("bcñéж", min_size=4, max_size=4), min_size=1), st.sampled_from("\n\r\t ,;["))
def test_a_written_list_reads_back(words, sign):
    text = json.dumps(sorted(words)) if sign == "[" else sign.join(sorted(words)).upper()
    assert read_list(ListContent(text.encode(), "fuzz")).words == sorted(words)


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
