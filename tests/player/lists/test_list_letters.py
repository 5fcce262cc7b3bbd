"""Letters of several code points, and each language's folding, from the list to the stored tree."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from list_files import parse
from sample_trees import naive_tree

from guesstree.player import InputError, load_game, load_tree, save_tree, verify
from guesstree.player.rules.letters import join_syllables, spell

PLAIN = "".join(f"ab{letter}\n" for letter in "cdefghijk")


@pytest.mark.parametrize(
    ("word", "options", "letters"),
    [
        ("किताब", {"letters": "points"}, "क ि त ा ब"),
        ("किताब", {"letters": "graphemes"}, "कि ता ब"),
        ("அம்மா", {"letters": "graphemes"}, "அ ம் மா"),
        ("학교", {"letters": "jamo"}, "ㅎ ㅏ ㄱ ㄱ ㅛ"),
        ("blijf", {"digraphs": "IJ, ch"}, "b l ij f"),
        ("dzsem", {"digraphs": ["dz", "zs", "dzs"]}, "dzs e m"),
        ("col·le", {"language": "ca", "digraphs": "l·l"}, "c o l·l e"),
    ],
)
def test_a_stored_tree_spells_and_reads_lists_as_its_game_did(tmp_path, word, options, letters):
    save_tree(naive_tree(load_game([word], **options)), tmp_path / "tree.json")
    tree = load_tree(tmp_path / "tree.json")
    assert list(tree.game.spell(word)) == letters.split()
    (tmp_path / "list").write_text(unicodedata.normalize("NFD", word.upper()), "utf-8")
    assert verify(tree, answers=tmp_path / "list").total == 1


def test_korean_is_typed_as_syllables_or_as_jamo():
    game = load_game(["ㅎㅏㄱㄱㅛ", unicodedata.normalize("NFD", "사람")], letters="jamo")
    assert game.answers == ("사람", "학교")
    assert game.reply("ㅅㅏㄹㅏㅁ", "사람") == "win"
    assert game.reply("감사", "학교") == "12000"


@given(st.text("ㄱㄴㄸㄳㅏㅘ가닭a", max_size=8))
def test_one_run_of_jamo_has_one_written_form(text):
    joined = join_syllables(text)
    assert spell(joined, "jamo") == spell(text, "jamo")
    assert join_syllables(joined) == joined


def test_joined_jamo_get_a_note():
    content = unicodedata.normalize("NFD", "학교\n사람")
    words, notes = parse(content)
    assert words == ["사람", "학교"] and "--letters jamo" in notes
    with pytest.raises(InputError, match=r"no word has length 5.*--letters jamo"):
        parse(content, length=5)
    assert not parse("학교\n사람")[1]


def test_losing_over_a_tenth_to_marks_is_refused():
    words, notes = parse(PLAIN + "q\u0308a")
    assert len(words) == 9 and "dropped 1 with a leftover combining mark" in notes
    with pytest.raises(InputError, match=r"2 of 11 entries .*--letters graphemes"):
        parse(PLAIN + "q\u0308a\nq\u0308b")


def test_a_ligature_is_its_digraph():
    assert parse("blĳf\nblijf", digraphs="ij")[0] == ["blijf"]


def test_digraphs_regroup_a_bundled_list():
    game = load_game("wordle", digraphs="ch", length=4, on_note=len)
    assert "chair" in game.answers and "crane" not in game.guesses


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"letters": "bytes"}, "choose from points"),
        ({"digraphs": "i,j"}, "2 to 8"),
        ({"digraphs": 5}, "strings"),
    ],
)
def test_bad_letters_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        load_game(["ab"], **options)


@pytest.mark.parametrize(
    ("language", "written", "folded"),
    [
        ("es", "ÑANDÚ", "ñandu"),
        ("ru", "Тёплый", "теплый"),
        ("sv", "ÅÄÖÉ", "åäöe"),
        ("vi", "ấy", "ây"),
        ("ja", "ガラス", "がらす"),
        ("ca", "COĿLÍ", "col·li"),
        ("fr", "ñé", "ne"),
    ],
)
def test_folding_accents_keeps_a_languages_own_letters(language, written, folded):
    game = load_game([written], language=language, fold_accents=True)
    assert game.answers == (folded,) == (game.fold(written),)
