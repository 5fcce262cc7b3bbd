"""The game's state, with no solver: history, candidates, clues, conflicts and undo."""

from collections import Counter
from dataclasses import replace

import pytest
from sample_trees import ILLS

from guesstree.companion import Host
from guesstree.companion.clues import Clues
from guesstree.companion.companion import Companion
from guesstree.companion.conflicts import Fix
from guesstree.player import InputError, NoMatchError, load_game, load_tree

NYT = load_game("wordle-nyt")
OFF_THE_LIST = [("crane", "00220"), ("giant", "20220"), ("gland", "20220")]


def test_the_root_promises_what_the_tree_claims():
    tree = load_tree("wordle-hard")
    advice = Companion(tree).advice()
    assert (advice.guess, advice.expected, advice.guaranteed) == ("salet", 8122 / 2315, tree.result.worst)
    assert advice.proven and advice.on_tree and advice.within_cap


def test_a_forced_opener_is_not_proven_but_what_follows_is(ills_tree):
    companion = Companion(replace(ills_tree, result=replace(ills_tree.result, forced_first=True)))
    assert not companion.advice().proven
    companion.play("fudgy", "00000")
    assert companion.advice().proven


def test_candidates_after_a_repeated_letter():
    candidates = Companion(NYT, [("limit", "01002")]).candidates
    assert "input" in candidates
    assert "unfit" not in candidates


def test_a_typed_guess_is_folded():
    assert Companion(load_game(["käfig", "kafig"])).read_guess(" KA\u0308FIG ") == "käfig"


def test_hard_mode_gives_the_reason():
    companion = Companion(replace(NYT, mode="hard"), [("cecum", "20100")])
    assert companion.read_guess("cynic") == "cynic"
    with pytest.raises(InputError, match="candy is not legal in hard mode: it must contain c 2 times"):
        companion.play("candy", "00000")
    assert len(companion.history) == 1


@pytest.mark.parametrize(("mode", "count"), [("normal", 14855), ("hard", 809), ("strict", 154)])
def test_legal_guesses(mode, count):
    assert len(Companion(replace(NYT, mode=mode), [("tarse", "02001")]).position().guesses) == count


def test_clues_count_copies():
    assert Companion(NYT, [("geese", "00022")]).clues() == Clues((None, None, None, "s", "e"), {}, ("g",))
    clues = Companion(NYT, [("added", "11012")]).clues()
    assert clues == Clues((None, None, None, None, "d"), {"a": (1,), "d": (2, 3), "e": (4,)}, ())


def test_the_guess_list_steps_in_when_no_answer_fits():
    companion = Companion(NYT, OFF_THE_LIST)
    assert (companion.candidates, companion.unlisted) == (("guana", "guano", "guans", "gyans"), True)
    companion.play("guano", "win")
    assert (companion.over, companion.candidates) == (True, ("guano",))


def test_a_conflict_names_its_rows_and_the_slip():
    game = load_game([*ILLS, "fudgy"])
    companion = Companion(game, [("krill", "02222"), ("fudgy", "00010"), ("grill", "02220")])
    conflict = companion.conflict()
    assert (conflict.rows, companion.over) == ((3,), False)
    companion = Companion(game, [("fudgy", "00010"), ("krill", "02222"), ("grill", "02222")])
    conflict = companion.conflict()
    assert (conflict.rows, conflict.fix) == ((1, 3), Fix(3, "win", (1,), ("grill",)))
    with pytest.raises(NoMatchError, match="rows 1 and 3 conflict"):
        companion.advice()


def test_an_early_row_is_corrected_and_the_later_ones_kept():
    typed = [("crane", "00100"), ("moist", "01011"), ("sloth", "win")]
    companion = Companion(NYT, typed)
    assert not companion.over
    assert "square 3 (a) of row 1 is grey" in companion.conflict().message
    companion.correct(1, "bbbbb")
    assert companion.over
    companion.undo()
    assert companion.history[0] == typed[0]


def test_two_wrong_rows_have_no_single_fix(ills_tree):
    conflict = Companion(ills_tree, [("fudgy", "11111"), ("drill", "11100")]).conflict()
    assert conflict.fix is None


def test_undo_takes_back_moves_and_resets(ills_tree):
    companion = Companion(ills_tree, [("fudgy", "00000")])
    companion.reset()
    assert companion.candidates == tuple(ILLS)
    companion.undo()
    assert companion.advice().guess == "krill"
    companion.undo()
    with pytest.raises(InputError, match="nothing to undo"):
        companion.undo()


def test_excluded_words_stay_guesses(ills_tree):
    companion = Companion(ills_tree, [("fudgy", "00000")], exclude=["KRILL", "other"])
    assert (companion.candidates, companion.advice().guess) == (("prill",), "prill")
    assert companion.read_guess("krill") == "krill"
    weighted = load_game(ILLS, weights=dict(zip(ILLS, range(1, 6), strict=True)), exclude=["frill"])
    assert (weighted.weights, weighted.guesses) == ((1, 3, 4, 5), tuple(ILLS))


@pytest.mark.parametrize("branches", [{}, {"02222": 1}, {"02222": 99}])
def test_a_damaged_tree_is_named(ills_tree, branches):
    ills_tree.nodes[1]["next"] = branches
    with pytest.raises(InputError, match="the tree is damaged"):
        Companion(ills_tree).advice()


def test_the_host_follows_the_weights():
    game = load_game(["a", "b"], weights={"a": 1, "b": 9})
    assert 170 < Counter(Host(game, seed=str(seed)).secret for seed in range(200))["b"] < 190


def test_what_was_known_at_the_start_holds_for_the_guess_list_too():
    game = load_game(["cat", "cot"], guesses=["cut", "but", "dog"], known="c__")
    companion = Companion(game)
    assert (companion.also_fit, companion.clues().known) == (1, ("c", None, None))
    companion.play("dog", "000")
    companion.play("cat", "202")
    assert companion.candidates == ("cut",)
