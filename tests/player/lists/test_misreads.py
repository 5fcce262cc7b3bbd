"""Lists that could pass for other lists: each is read rightly or refused."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from list_files import parse, workbook

from guesstree.player import InputError, load_game
from guesstree.player.lists.formats.encodings import decode
from guesstree.player.lists.options import ListContent

WORDS = ["crane", "moist", "sloth"]
NAMES = "crane\nCrane\nmoist\nNAACP\nParis\nsloth\n"


@given(st.text(st.characters(categories=["Ll", "Lo", "Nd", "Sm"]), min_size=1, max_size=8))
def test_valid_utf8_is_never_misread(word):
    for text in (word, f"BM{word}\n+AGE-\n~{{ab~}}", f"# coding: cp1251\n{word}"):
        assert decode(text.encode(), None, pytest.fail) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("şeker\nbahçe\nkağıt\nkitap\n", "cp1254"),  # noqa: RUF001
        ("señor\nniñas\nperro\n", "cp1252"),
        ("СЛОВО\nКНИГА\nШКОЛА\n", "cp1251"),  # noqa: RUF001
        ("perro\nniñas\ngatos\nsueño\n", "cp850"),
        ("книга\nшкола\nручка\n", "cp866"),  # noqa: RUF001
    ],
    ids=range(5),
)
def test_code_pages_are_found(text, encoding):
    assert decode(text.encode(encoding), None, len) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("cafès\ncançó\nperò\nmàgic\nòliba\nllengua\nètica\n", "cp1252"),
        ("crane\nZoë\nmoist\n", "cp1252"),
        ("ΘΑΛΑΣΣΑ\nΚΟΣΜΟΣ\nΛΕΞΕΙΣ\nΠΑΙΔΙΑ\n", "cp1253"),  # noqa: RUF001
        ("crane\n" * 50_000 + "żółty\nłąka\nświęto\nksiążka\nmiłość\nczęść\npiękny\n", "cp1250"),
    ],
    ids=range(4),
)
def test_bytes_that_fit_several_code_pages_are_refused_with_the_readings(text, encoding):
    with pytest.raises(InputError, match=r"could be \S+ \('.+'\) or \S+ \('.+'\); choose with --encoding"):
        decode(text.encode(encoding), None, len)
    assert decode(text.encode(encoding), encoding, pytest.fail) == text


@pytest.mark.parametrize(
    "content", ["ni?as\nperro\ngatos", "caf?\nbeer", "?????\n?????", "word,n\nçi?ek,1\nkitap,2"]
)
def test_lost_letters_are_refused(content):
    with pytest.raises(InputError, match="letters were lost"):
        parse(content)


@pytest.mark.parametrize(
    "content",
    ["perro,hound\ncabra,goats", "perro hound chien\ncabra goats vache", "cabra,cabras\nperro,perros"],
)
def test_translations_are_not_merged(content):
    with pytest.raises(InputError, match="--column"):
        parse(content)
    assert parse(content, column=1)[0] == ["cabra", "perro"]


@pytest.mark.parametrize("content", ["ef ab\ncd gh\nij", "ab cd\nef gh", "kl ab cd ij ef\ngh op mn st qr"])
def test_a_wrapped_list_is_read_whole(content):
    assert parse(content)[0] == sorted(content.split())


@pytest.mark.parametrize(
    ("name", "code"),
    [
        *(
            ("w.py", f"words = {WORDS}{rest}")
            for rest in (
                "[:2]",
                " * 2",
                " if easy else other",
                "\nwords.insert(0, word)",
                "\nwords.pop()",
                "\ndel words[0]",
                "\nwords[0] = word",
                "\nwords = words[1:]",
                "\nwords = [word for word in words if len(set(word)) == 5]",
            )
        ),
        ("w.py", f"words = [word for word in {WORDS} if word < last]"),
        ("w.py", f"words = random.sample({WORDS}, 2)"),
        ("w.py", "words = 'crane moist'.split()[:1]"),
        ("w.py", f"def words():\n    return more + {WORDS}"),
        ("w.js", f"const words = {WORDS}\n  .slice(1);"),
        ("w.js", f"const words = {WORDS};\nwords.length = 1;"),
        ("w.js", f"const words = {{easy: {WORDS}}};\nwords.easy.splice(0, 1);"),
        ("w.php", f"<?php $words = {WORDS}; array_pop($words);"),
        ("w.go", 'var words = []string{"crane", "moist"}\nfunc init() { words = append(words, word) }'),
    ],
)
def test_code_that_alters_a_list_is_refused(name, code):
    for column in (None, 1):
        with pytest.raises(InputError, match="no code is run, so write the list out in full"):
            parse(code, name=name, column=column)


@pytest.mark.parametrize("use", ["answers = words[:2]", "trim(words)", "other = words\nother.pop()"])
def test_a_list_that_may_be_altered_must_be_named(use):
    with pytest.raises(InputError, match=r"line 2 may change or slice the list.*--column words"):
        parse(f"words = {WORDS}\n{use}", name="w.py")
    assert parse(f"words = {WORDS}\n{use}", name="w.py", column="words")[0] == WORDS


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("w.py", f"words = {WORDS}\nprint(random.choice(words), words[0])\nif word in words:\n    pass"),
        ("w.js", f"const words = {WORDS};\nwords.includes(words[words.length - 1]);\nexport {{ words }};"),
        ("w.json", '{"CRANE": [[12, "2030-01-01"]], "MOIST": [[13, "2030-01-02"]], "SLOTH": []}'),
        ("w.yaml", "base: &base\n  words: [crane, moist, sloth]\ngame:\n  <<: *base\n  title: mine"),
        ("w.yaml", "answers: &all [crane, moist, sloth]\nguesses: *all"),
    ],
)
def test_the_words_are_found(name, content):
    assert parse(content, name=name)[0] == WORDS


def test_a_word_that_is_also_a_heading_does_not_end_the_titles():
    assert parse("bird,it flies\ncode,a cipher\nfish,it swims", column=1)[0] == ["bird", "code", "fish"]


def test_a_merge_key_of_yaml_takes_in_what_is_not_overridden():
    content = "a: &a {crane: 1, moist: 5}\nb: &b {moist: 7}\nc:\n  <<: [*a, *b]\n  crane: 4\n  sloth: 9"
    assert parse(content, weighted=True, column="c")[0] == {"crane": 4, "moist": 5, "sloth": 9}


def test_a_hidden_sheet_counts_only_by_name():
    content = workbook(hidden=["old"], old=[["aahed"]], new=[[word] for word in WORDS])
    assert parse(content)[0] == parse(content, column="all")[0] == WORDS
    assert parse(content, column="old")[0] == ["aahed"]


def test_names_are_dropped_from_a_list_in_lower_case():
    words, notes = parse(NAMES)
    assert words == WORDS
    assert "dropped 2 capitalised, as names: 'NAACP', 'Paris'; --capitals keep keeps them" in notes
    assert parse(NAMES, capitals="keep")[0] == ["crane", "moist", "naacp", "paris", "sloth"]


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("Tisch\ngehen\nklein\n", {}),
        ("gehen\nTisch\nStuhl\n", {}),
        ("gehen\nTisch\nweißt\n", {}),
        ("gehen\nTisch\nklein\n", {"language": "de"}),
        ("".join(f"zzz{a}{b}\n" for a in "abcdefghijk" for b in "abcdefghijk") + "Tisch", {}),
    ],
    ids=["only the first", "most", "German letters", "German", "one in a hundred"],
)
def test_capitals_stay_where_they_may_mean_something_else(content, options):
    assert "tisch" in parse(content, **options)[0]
    assert "tisch" not in parse(content, capitals="drop", **options)[0]


def test_names_are_dropped_in_any_order():
    assert parse("sloth crane moist awake Texas Paris")[0] == ["awake", "crane", "moist", "sloth"]


def test_words_that_were_added_in_upper_case_are_not_taken_for_names():
    content = "awake blush cigar focal SLATE CRANE Tiger"
    with pytest.raises(InputError, match="--capitals drop or --capitals keep"):
        parse(content)
    assert [len(parse(content, capitals=choice)[0]) for choice in ("drop", "keep")] == [4, 7]


def test_a_truth_value_in_a_workbook_is_a_word():
    assert parse(workbook(words=[["crane"], [False], ["moist"]]))[0] == ["crane", "false", "moist"]


@pytest.mark.parametrize(
    "head", ["place", "puesto", "Wordle #", "Häufigkeitsklasse", "freq_rank", "letter count", "log frequency"]
)
def test_a_header_must_say_that_its_numbers_are_weights(head):
    content = f"word,{head}\ncrane,70\nmoist,9"
    with pytest.raises(InputError, match="--weight-column 2"):
        parse(content, weighted=True)
    assert parse(content, weighted=True, weight_column=head)[0] == {"crane": 70, "moist": 9}


@pytest.mark.parametrize(
    "head", ["Worthäufigkeit", "freq_per_million", "FREQcount", "Frecuencia (%)", "частота"]
)
def test_headers_of_weights(head):
    assert parse(f"word,place,{head}\ncrane,3,70\nmoist,8,9", weighted=True)[0] == {"crane": 70, "moist": 9}


@pytest.mark.parametrize(
    "content",
    [
        "January 2024\nCRANE\nMOIST\nMarch 2024\nSLOTH",
        "Round 1\ncrane\nRound 2\nmoist\nRound 3\nsloth",
        "words,count\ncrane,3\nmoist,4\nWords,Count\nsloth,5",
    ],
)
def test_headings_among_the_words_are_dropped(content):
    assert parse(content, length=5)[0] == WORDS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("crane\nmoist\nround 2\nsloth", "may be a heading.*--column 1"),
        ("INSERT INTO words VALUES ('crane');\nINSERT INTO words VALUES ('moist');", "SQL"),
        ("<li>crane</li>\n<li>moist</li>", "markup"),
        ("**crane**\n**moist**", "markup"),
        ("begin\n" + 'say:"crane"\nsay:"moist"\nsay:"sloth"\n', "nearly all the text.*--column"),
    ],
)
def test_text_that_is_no_list_is_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        parse(content)


def test_an_error_repeats_a_guessed_encoding():
    with pytest.raises(InputError, match=r"mixes word lengths.*read as cp1251.*--encoding"):
        parse("книга\nшкола\nокно\n".encode("cp1251"))  # noqa: RUF001


def test_a_capitalised_word_is_still_excluded():
    past = ListContent(b"crane\nMoist\nblaze\nflint", "past")
    assert load_game(WORDS, exclude=past).answers == ("sloth",)


@pytest.mark.parametrize(
    "kind", [pd.Series, pd.Index, np.array, iter, set, dict.fromkeys, lambda words: (word for word in words)]
)
def test_iterables_of_words(kind):
    game = load_game(kind(WORDS), guesses=kind(["blaze"]), exclude=kind(["sloth"]))
    assert (game.answers, game.guesses) == (("crane", "moist"), ("blaze", *WORDS))
    assert {type(word) for word in game.guesses} == {str}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (pd.DataFrame({"words": WORDS, "count": [3, 9, 1]}), "this DataFrame has rows and columns"),
        (np.array([WORDS, WORDS]), "this ndarray has rows and columns"),
        (np.array("crane"), "a word list is a path"),
        (b"crane", "a word list is a path"),
        ({"answers": WORDS, "guesses": WORDS}, "keys or among its values"),
        ({"perro": "hound"}, "keys or among its values"),
        (pd.Series([3, 9, 1], WORDS), "has 3, which is not a string"),
        (pd.Series(["crane", None]), "which is not a string"),
        ([pd.Series(WORDS)], "which is not a string"),
    ],
)
def test_other_objects_are_refused_in_one_line(words, cause):
    for arguments in ({"answers": words}, {"answers": WORDS, "guesses": words}):
        with pytest.raises(InputError, match=cause) as refusal:
            load_game(**arguments)
        assert "\n" not in str(refusal.value)


def test_a_mappings_numbers_are_not_ignored_in_silence():
    counts = {"crane": 3, "moist": 9}
    with pytest.warns(UserWarning, match="give it as weights too"):
        assert load_game(counts).weights is None
    assert load_game(counts, weights=pd.Series(counts), on_note=pytest.fail).weights == (3, 9)


def test_whole_weights_that_are_too_large_are_scaled():
    game = load_game(WORDS, weights={"crane": 9 * 10**12, "moist": 4 * 10**12, "sloth": 10**6})
    assert game.weights == (9 * 10**10, 4 * 10**10, 10**4)


def test_small_faults(shared_data, run):
    def words(name, *flags):
        return run("words", shared_data / "small-faults" / name, *flags)

    assert words("past-as-keys.json").out.split() == WORDS
    assert {"şeker", "kağıt"} < set(words("turkish-1254.txt").out.split())  # noqa: RUF001
    assert "no weights" in words("rank-only.csv", "--weighted").err
    assert "letters were lost" in words("question-marks.txt").err
    assert "--column" in words("two-languages.csv").err
    assert "changes the list" in words("changed-list.py").err
    assert "slices it" in words("sliced-list.py").err
