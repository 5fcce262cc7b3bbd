"""guesstree today, and the fixed openings that it shares with play."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest
from sample_trees import ILLS

from guesstree.player import load_tree, save_tree
from guesstree.player.lists.bundled import LISTS, BundledList

PLANNING = "Planning the game"


@pytest.fixture
def small_list(monkeypatch):
    """Let `today` play a list whose searches take no time. Calling this changes the list."""

    def bundle(answers=ILLS):
        guesses = sorted([*ILLS, "fudgy", "crane"])
        monkeypatch.setitem(
            LISTS, "small", BundledList("", lambda: sorted(answers), lambda: guesses, "wordle", 4)
        )

    monkeypatch.setattr("guesstree.cli.commands.today.TODAY", "small")
    bundle()
    return bundle


@pytest.mark.parametrize(
    ("options", "name"), [([], "wordle-today"), (["--mode", "hard"], "wordle-today-hard")]
)
def test_today_plays_the_bundled_tree_and_stores_nothing(run, config_folder, options, name):
    result = load_tree(name).result
    outcome = run("today", *options, typed="krump\nwin\n")
    assert outcome.out.startswith(f"Guess 1: {result.first}  ({result.answers} candidates)\n")
    assert f"{result.average:.2f} guesses expected, {result.worst} at most" in outcome.out
    assert outcome.out.endswith("Solved in 1 guess: krump\n")
    assert not config_folder.exists()


def test_plain_play_is_the_daily_game(run):
    assert run("play", typed="krump\nwin\n") == run("today", typed="krump\nwin\n")


@pytest.mark.parametrize("command", [["today"], ["play"], ["play", "wordle-today", "--mode", "hard"]])
def test_a_past_answer_is_still_a_candidate(run, command):
    outcome = run(*command, "--exclude", "giant", typed="crane 00220\nshow\n")
    assert "(4714 candidates)" in outcome.out
    assert " giant " in outcome.out


def test_an_opening_that_was_remembered_under_earlier_weights_is_kept(run, config_folder):
    tree = load_tree("wordle-today")
    weights = tuple(
        40 if word == "oking" else each
        for word, each in zip(tree.game.answers, tree.game.weights, strict=True)
    )
    config_folder.mkdir(parents=True)
    save_tree(replace(tree, game=replace(tree.game, weights=weights)), config_folder / "today.tree.json")
    (config_folder / "today.json").write_text('{"first":["crane"],"mode":"normal"}\n')
    assert run("today").out.startswith("Guess 1: crane")
    assert load_tree(config_folder / "today.tree.json").game == tree.game


def test_today_starts_without_the_compiler():
    script = "import sys; from guesstree.cli import main; assert main() == 0; print(*sys.modules)"
    output = subprocess.check_output(
        [sys.executable, "-c", script, "today", "--mode", "hard"], input="", text=True
    )
    assert "numpy" not in output.splitlines()[-1].split()


def test_an_opening_is_remembered_with_its_tree_until_it_is_forgotten(run, small_list, config_folder):
    once = run("today", "--first", "drill")
    assert PLANNING in once.err
    assert not config_folder.exists()
    assert (
        "Remembered the opening drill and normal mode" in run("today", "--first", "DRILL", "--remember").err
    )
    again = run("today")
    assert again.out == once.out
    assert again.out.startswith(
        "Guess 1: drill  (5 candidates)\n  from here 2.80 guesses expected, 4 at most"
    )
    assert "Remembered: the opening drill and normal mode" in again.err
    assert PLANNING not in again.err
    assert run("today", "--forget").out == "Forgot the opening and the mode.\n"
    assert list(config_folder.iterdir()) == []
    assert run("today").out.startswith("Guess 1: fudgy")
    assert run("today", "--forget").out == "Nothing is remembered.\n"


def test_a_flag_overrides_the_memory_for_one_game(run, small_list, config_folder):
    run("today", "--first", "drill", "--remember")
    stored = {path: path.read_bytes() for path in config_folder.iterdir()}
    assert run("today", "--first", "krill").out.startswith("Guess 1: krill")
    assert {path: path.read_bytes() for path in config_folder.iterdir()} == stored
    assert "the opening drill and hard mode" in run("today", "--mode", "hard", "--remember").err
    assert "legal in hard mode" in run("today").err


@pytest.mark.parametrize("harm", ["truncate", "remove", "rewire", "other list"])
def test_a_useless_stored_tree_is_rebuilt_once(run, small_list, config_folder, harm):
    run("today", "--first", "drill", "--remember")
    tree = config_folder / "today.tree.json"
    if harm == "other list":
        small_list(ILLS[:4])
    elif harm == "remove":
        tree.unlink()
    else:
        text = tree.read_text()
        tree.write_text(
            text[:99] if harm == "truncate" else text.replace('"guess":"fudgy"', '"guess":"crane"')
        )
    outcome = run("today")
    assert ("another list" if harm == "other list" else "missing or damaged") in outcome.err
    assert outcome.out.startswith("Guess 1: drill")
    assert PLANNING not in run("today").err


@pytest.mark.parametrize("text", ["", "[]", '{"first":"drill","mode":"hard"}', '{"first":[],"mode":"easy"}'])
def test_damaged_settings_are_ignored(run, small_list, config_folder, text):
    config_folder.mkdir(parents=True)
    (config_folder / "today.json").write_text(text)
    outcome = run("today")
    assert "cannot be read" in outcome.err
    assert outcome.out.startswith("Guess 1: fudgy")


def test_an_unwritable_folder_loses_only_the_memory(run, small_list, config_folder):
    config_folder.parent.mkdir(parents=True)
    config_folder.write_text("a file is in the way")
    outcome = run("today", "--first", "drill", "--remember", typed="win\n")
    assert "could not be remembered" in outcome.err
    assert "Remembered" not in outcome.err
    assert (outcome.status, outcome.out.splitlines()[-1]) == (0, "Solved in 1 guess: drill")


def test_an_opening_that_breaks_the_cap_plays_and_says_so(run, small_list, config_folder):
    for options in (["--first", "drill,frill,grill", "--remember"], []):
        outcome = run("today", *options, typed="02222\n02222\n02222\n02222\nwin\n")
        assert (
            "The cap of 4 cannot be promised with the opening drill,frill,grill. It is proven" in outcome.err
        )
        assert (PLANNING in outcome.err) == bool(options)
        assert "Guess 3: grill" in outcome.out
        assert "Solved in 5 guesses" in outcome.out
    assert json.loads((config_folder / "today.json").read_text())["no_tree"]["ruled_out"]


@pytest.mark.parametrize("first", [["--first", "drill,krill"], ["--first", "drill", "--first", "krill"]])
@pytest.mark.parametrize("narrowing", [[], ["--exclude", "grill"], ["--avoid", "krill"]])
def test_each_word_of_an_opening_is_played(run, ills_file, first, narrowing):
    shown = run("play", ills_file, *first, *narrowing, typed="02222\n").out
    assert "Guess 1: drill" in shown
    assert "Guess 2: krill" in shown
    assert shown.count("your opening") == 2


def test_the_opening_ends_when_the_user_leaves_it(run, ills_file):
    assert "Guess 2: fudgy" in run("play", ills_file, "--first", "drill,krill", typed="frill 02222\n").out


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("today --remember", "give one of them"),
        ("today --forget --first crane", "goes alone"),
        ("today --first zzzzz --remember", "'zzzzz' is not among the guesses"),
        ("today --mode easy --remember", "unknown mode"),
        ("today --exclude -", "as files"),
        ("play --first crane --host", "no use for --first"),
    ],
)
def test_a_mistake_is_one_line_and_stores_nothing(run, config_folder, command, cause):
    outcome = run(*command.split())
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err
    assert not config_folder.exists()


def test_an_earlier_list_points_to_today(run, ills_file):
    assert run("play", "wordle", typed="krump\nzzzzz\n").err.count("guesstree today") == 2
    assert "guesstree today" in run("next", "wordle", "krump:00000").err
    assert "today" not in run("play", ills_file, typed="krump\n").err.replace(str(ills_file), "")


@pytest.mark.parametrize("typed", ["udno", "\nudno"], ids=["as a guess", "as a reply"])
def test_a_near_miss_of_a_command_hints_at_it(run, typed):
    assert "did you mean the command undo?" in run("today", typed=typed).err


def test_the_greeting_and_a_refused_reply_give_the_letters(run):
    err = run("today", typed="\nbbgy").err
    assert err.count("2 or g for green") == 2 and "did you mean" not in err


def test_several_boards_play_the_remembered_words(run, small_list):
    run("today", "--first", "fudgy", "--mode", "hard", "--remember")
    outcome = run("today", "--boards", "2")
    assert outcome.out.startswith("Guess 1 of 7: fudgy") and "fudgy and normal mode" in outcome.err
    run("today", "--boards", "2", "--mode", "normal", "--first", "crane,fudgy", "--remember")
    assert "Guess 2 of 7: fudgy" in run("today", "--boards", "2", typed="02000/02000").out
    assert "rebuilt" not in run("today").err


def test_the_plan_for_one_word_does_not_go_by_the_clock(run, ills_file, monkeypatch):
    monkeypatch.setattr("guesstree.compiler.compile_game", None)
    assert "your opening, proven optimal for this opener" in run("play", ills_file, "--first", "drill").out
    lost = run("play", "drill,frill,grill,krill", "--max-guesses", "3", "--first", "drill")
    assert "cannot be promised with the opening drill. It is proven" in lost.err
