"""The reader of word lists: layouts, encodings, folding, notes and limits."""

import csv
import gzip
from decimal import Decimal

import pytest
from list_files import parse
from sample_trees import naive_tree

from guesstree.player import InputError, Master, load_game, load_tree, save_tree, verify
from guesstree.player.lists.formats.grid import MAX_BYTES, MAX_ENTRIES
from guesstree.player.lists.options import ListOptions
from guesstree.player.lists.reader import read_words
from guesstree.player.rules.replies import read_word

WORDS = ["crane", "käfig", "slate"]
LINES = "slate\nKÄFIG\ncrane\n"


@pytest.mark.parametrize(
    ("content", "note"),
    [
        (LINES.replace("\n", "\r"), ""),
        ("slate käfig\ncrane", ""),
        ('"slate","käfig","crane"', ""),
        ('{"count": 3, "words": ["slate", "k\\u00e4fig", "crane"]}', "ignored 'count'"),
        ('{"slate": 1, "käfig": 0, "crane": 2}', "ignored the other columns"),
        ("// list\nexport const W: string[] = [\n'slate', // 'moist'\n'käfig', /* x */ `crane`,\n];", ""),
        ("export default new Set(['slate', 'käfig', 'crane'])", ""),
        ("import os\nWORDS = ('slate',  # it's good\n 'k\\xe4fig', 'crane')", ""),
        ("words,score\nslate,1\nkäfig,2\ncrane,3", "header 'words score'"),
        ("My list\n\nTerm;Anzahl\nslate;1,5\nkäfig;2\ncrane;3", "title 'My list'"),
        ("slate,1\nkäfig,2\ncrane,3\nTotal,6", "the sum of the others"),
        ("id\tword\n1\tslate\n2\tkäfig\n3\tcrane", "column 2"),
        ('word,meaning\nslate,"a rock, grey"\nkäfig,cage\ncrane,a bird', "column 1"),
        ("word\n" + LINES, "header 'word'"),
        ("Five letter words\n" + LINES, "header 'Five letter words'"),
        ("1. slate\n2. käfig\n10) crane", "numbers"),
        ("# a list\nslate # moist\nkäfig\ncrane", "2 comments"),
        ("3\nslate/SM\nkäfig\ncrane/S\tpo:noun", "hunspell"),
        (LINES + "*****\n*****", "2 as placeholders"),
        (LINES + "Slate", "1 duplicate: 'slate'"),
        (LINES + "don't", "punctuation"),
        (LINES + "x-ray\n12345", "2 with digits or symbols"),
        (gzip.compress(LINES.encode(), mtime=0), ""),
        (LINES.lower().encode("cp1252"), "read as cp1252, with 'ä'"),
        *((LINES.encode(name), "") for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
    ],
)
def test_each_form_gives_the_words_and_says_what_was_dropped(content, note):
    words, notes = parse(content)
    assert words == WORDS
    assert note in notes if note else not notes


@pytest.mark.parametrize(
    ("content", "cause", "options", "words"),
    [
        ("ab\ncd\nefg", "2 of length 2 .*1 of length 3 .*--length", {"length": 3}, ["efg"]),
        ("words\nslate\ncrane", "--header or --no-header", {"header": True}, ["crane", "slate"]),
        ("words\nslate", "--header or --no-header", {"header": False}, ["slate", "words"]),
        ('{"a": ["xy"], "b": ["zz"]}', "2 lists .*--column", {"column": "b"}, ["zz"]),
        ("var a = ['xy']\nvar b = ['zz']", "2 lists .*--column", {"column": "a"}, ["xy"]),
        ("crane,a bird\nslate,a rock", "--column", {"column": 1}, ["crane", "slate"]),
        ("0012 3\n1122 15", "--column", {"column": 1}, ["0012", "1122"]),
        ("KIR\nKİR", "--language tr", {"language": "tr-TR"}, ["kir", "k\u0131r"]),
    ],
)
def test_an_ambiguous_file_names_the_option_that_settles_it(content, cause, options, words):
    with pytest.raises(InputError, match=cause):
        parse(content)
    assert parse(content, **options)[0] == words


@pytest.mark.parametrize(
    ("content", "options", "weights"),
    [
        ("ab;1,500\ncd;2", {"decimal": "comma"}, ["1.5", "2"]),
        ("ab;1,500\ncd;2", {"decimal": "point"}, ["1500", "2"]),
        ("ab;1.500\ncd;2,5", {}, ["1500", "2.5"]),
        ("ab;1,500\ncd;2,000,000", {}, ["1500", "2000000"]),
        ("ab,5,7\ncd,6,9", {"weight_column": 3}, ["7", "9"]),
        ("ab 75%\ncd 25%\nefg 0%", {"length": 2}, ["75", "25"]),
    ],
)
def test_weights_as_spreadsheets_write_them(content, options, weights):
    assert parse(content, True, **options)[0] == {"ab": Decimal(weights[0]), "cd": Decimal(weights[1])}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("x = ['ab' 'cd']", "where a comma should be"),
        ("x = ['ab', other]", "without quotes"),
        ("x = ['ab'] + more", "computes the list"),
        (gzip.compress(b"ab cd", mtime=0)[:-6], "gzip data is damaged"),
        ("käfig\n".encode() * 3 + "señor".encode("latin-1"), "line 4 is not utf-8"),
        ("käfig".encode().decode("latin-1"), "read in another encoding"),
        ("k\ufffdfig", "read in another encoding"),
        (b"ab\ncd\0\nef\n", "zero bytes"),
        (b"PK\3\4", "zip archive"),
    ],
)
def test_a_damaged_file_is_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        parse(content)


def test_limits():
    for content, cause in [
        (bytes(MAX_BYTES + 1), "32 MiB, the limit"),
        (gzip.compress(bytes(2**20), mtime=0) * 33, "32 MiB once unzipped"),
        (b"ab\n" * (MAX_ENTRIES + 2), "1,000,000 lines"),
        (b"ab " * (MAX_ENTRIES + 1), "1,000,000 entries"),
        (b"a" * 17, "1 to 16 letters"),
    ]:
        with pytest.raises(InputError, match=cause):
            parse(content)


@pytest.mark.parametrize(
    ("written", "options", "folded"),
    [
        ("ISIRİ", {"language": "tr"}, "\u0131s\u0131ri"),
        ("σοφός", {"language": "el"}, "σοφόσ"),
        ("ΣΟΦΌΣ", {"language": "el", "fold_accents": True}, "σοφοσ"),
        ("שלום", {"language": "he"}, "שלומ"),
        ("Gru\u0308ße", {"fold_accents": True}, "gruße"),
    ],
)
def test_everything_is_folded_as_the_list_was(tmp_path, written, options, folded):
    save_tree(naive_tree(load_game([written], weights={written: 2}, **options)), tmp_path / "tree.json")
    tree = load_tree(tmp_path / "tree.json")
    assert tree.game.answers == (folded,) == (read_word(tree.game, written),)
    assert verify(tree, answers=[written]).total == 2
    assert Master(written, [folded], **options).guess(written) == len(folded)


def test_the_guesses_may_be_laid_out_otherwise_than_the_answers(tmp_path):
    (tmp_path / "a").write_bytes("1;да;yes\n2;ну;well".encode("cp1251"))
    (tmp_path / "g").write_text("ой,12\nщи,34", "utf-8")
    with pytest.warns(UserWarning, match="ignored the other columns"):
        game = load_game(tmp_path / "a", guesses=tmp_path / "g", encoding="cp1251", column=2)
    assert game.guesses == ("да", "ну", "ой", "щи")


def test_public_lists_give_their_known_counts(shared_data):
    folder = shared_data / "word-lists"
    rows = list(csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t"))
    assert len(rows) == 18
    for row in rows:
        options = ListOptions(
            length=int(row["length"]), language="tr" if "_tr_" in row["file"] else None, on_note=print
        )
        assert len(read_words(folder / row["file"], options)) == int(row["words"]), row["file"]
