"""guesstree words, and the reading options on other commands."""

import sys
from pathlib import Path

from guesstree.player import load_tree


def test_words_from_standard_input(run):
    outcome = run("words", "-", "--length", 5, "--fold-accents", typed="Señor\ncrane\nCRANE\nox")
    assert (outcome.status, outcome.out) == (0, "crane\nsenor\n")
    assert "In standard input: dropped 1 duplicate: 'crane'" in outcome.err


def test_words_with_weights(run):
    assert run("words", "-", "--weighted", typed="cd;1,5\nab;2").out == "ab 2\ncd 1.5\n"


def test_the_weights_of_a_bundled_list(run):
    weights = dict(map(str.split, run("words", "wordle-today", "--weighted").out.splitlines()))
    assert int(weights["about"]) > int(weights["uvula"]) > 0


def test_past_answers_may_be_empty(run):
    Path("past.txt").write_text("# none yet\n")
    outcome = run("next", "wordle", "--exclude", "past.txt")
    assert (outcome.status, outcome.out) == (0, run("next", "wordle").out)
    assert "no words" in run("words", "past.txt").err


def test_mixed_lengths_get_one_line(run):
    outcome = run("words", "-", typed="ab\ncd\nefg")
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert "--length" in outcome.err


def test_standard_input_is_read_once(run):
    assert "only one list" in run("compile", "-", "--guesses", "-", typed="ab").err
    assert "as files" in run("play", "-", typed="ab").err


def test_a_turkish_list_from_compiling_to_playing(run):
    text = "KIR\nKİR\nKAR\nKIRK"
    assert run("compile", "-", "--length", 3, "--language", "tr", "--first", "KIR", typed=text).status == 0
    assert load_tree("words.tree.json").result.first == "k\u0131r"
    Path("list.txt").write_bytes(text.encode("cp1254"))
    assert run("verify", "words.tree.json", "--answers", "list.txt", "--encoding", "cp1254").status == 0
    assert run("next", "words.tree.json", "KIR:202", "--exclude", "-", typed="KAR").out == "kir\n"


def test_a_missing_library_is_named(run, tmp_path, monkeypatch):
    (tmp_path / "words.yaml").write_text("- crane\n- moist\n")
    monkeypatch.setitem(sys.modules, "yaml", None)
    status, _, err = run("words", "words.yaml")
    assert status == 2 and err.endswith("pip install PyYAML\n")
