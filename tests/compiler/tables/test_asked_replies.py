"""How the compiler asks a user's rule, and what it says when the rule or the game is at fault."""

from collections import Counter
from dataclasses import replace

import pytest
from listed_games import table_game

from guesstree.compiler import compile_game
from guesstree.compiler.advice import measure
from guesstree.compiler.runtime.settings import TABLE_STAGE
from guesstree.compiler.search import tree_search
from guesstree.compiler.tables import asked_replies
from guesstree.compiler.tables.asked_replies import ReplyStore
from guesstree.compiler.tables.reply_table import Table
from guesstree.player import Game, InputError, NoTreeError, load_game

NUMBERS = tuple(map(str, range(10, 25)))


def game_of(rule, **options):
    return Game(NUMBERS, NUMBERS, "custom", scorer=rule, **options)


def higher(guess, secret):
    return int(secret > guess)


def counting(calls):
    def rule(guess, secret):
        calls[guess, secret] += 1
        return higher(guess, secret)

    return rule


def test_a_rule_that_raises_is_named_with_the_pair():
    game = game_of(lambda guess, secret: 1 // ((guess, secret) != ("12", "17")))
    with pytest.raises(InputError, match=r"ZeroDivisionError.* the guess '12' and the secret '17'"):
        compile_game(game)


def test_a_rule_with_two_replies_to_one_pair_is_named_with_it():
    calls = Counter()
    count = counting(calls)
    game = game_of(lambda g, s: count(g, s) + (calls[g, s] if (g, s) == ("12", "17") else 0))
    with pytest.raises(InputError, match="the guess '12' and the secret '17', first '2' and then '3'"):
        compile_game(game)


def test_so_is_one_that_changes_only_after_the_table_is_built():
    calls = Counter()
    count = counting(calls)
    game = game_of(lambda g, s: count(g, s) + (s == "24" and calls[g, s] > 2))
    with pytest.raises(InputError, match="two replies to the guess '17' and the secret '24'"):
        compile_game(game)


def test_a_large_table_asks_for_few_pairs_twice(monkeypatch):
    monkeypatch.setattr(asked_replies, "_ALL_ASKED_TWICE", 16)
    Table(game_of(counting(calls := Counter()), finish="identify"))
    assert Counter(calls.values()) == {1: 15 * 14, 2: 15}


@pytest.mark.parametrize("mode", ["normal", "strict"])
def test_a_store_spares_the_rule_for_later_positions(mode):
    game = game_of(counting(calls := Counter()), mode=mode)
    position = replace(game, answers=NUMBERS[3:9], guesses=NUMBERS[1:])
    afresh = Table(position)
    with ReplyStore().in_use():
        Table(game)
        calls.clear()
        stored = Table(position)
        measure(position)
    assert not calls
    assert (stored.cells.tolist(), stored.fits.tolist()) == (afresh.cells.tolist(), afresh.fits.tolist())


def test_without_a_store_a_function_that_has_changed_is_asked_afresh():
    blind = []
    game = game_of(lambda guess, secret: 0 if blind else higher(guess, secret))
    assert compile_game(game).tree.result.total == 49
    blind.append(True)
    assert compile_game(game).tree.result.total == sum(range(16))


@pytest.mark.parametrize("mode", ["normal", "strict"])
@pytest.mark.parametrize(("finish", "total"), [("guess", 2 * 270 + 49), ("identify", 270 + 59)])
def test_a_rule_with_more_replies_than_a_byte_holds(mode, finish, total):
    """Any guess singles out 270 secrets. The other 15 are halved, which takes 49 to play or 59 to name."""
    words = tuple(map(str, range(100, 385)))
    game = Game(words, words, "custom", scorer=lambda g, s: s if s < "370" else higher(g, s))
    game = replace(game, mode=mode, finish=finish)
    with ReplyStore().in_use():
        assert Table(game).replies > 256
        result = compile_game(game, jobs=1).tree.result
    assert (result.total, result.proven) == (total, True)


def test_building_the_table_is_reported(monkeypatch):
    monkeypatch.setattr(tree_search, "REPORT_SECONDS", 0)
    compile_game(game_of(higher), on_progress=(reports := []).append)
    building = [(report.units_done, report.units) for report in reports if report.stage == TABLE_STAGE]
    assert building == [(done, 15) for done in range(1, 15)]


def test_a_checkpoint_is_refused_once_the_replies_have_changed(tmp_path):
    rows = [["a", "x"], ["a", "y"], ["b", "x"], ["b", "z"], ["c", "x"]]
    pairs = {
        "rule": (game_of(higher), game_of(lambda g, s: higher(g, s) + ((g, s) == ("10", "24")))),
        "table": (table_game(rows), table_game([*rows[:4], ["c", "z"]])),
    }
    for name, (game, changed) in pairs.items():
        tree, notes = compile_game(game, checkpoint=tmp_path / name).tree, []
        assert compile_game(game, checkpoint=tmp_path / name, on_note=notes.append).tree == tree
        assert "Resuming" in notes[0]
        with pytest.raises(InputError, match=r"another search \(other replies\)"):
            compile_game(changed, checkpoint=tmp_path / name)


def test_a_checkpoint_is_refused_for_other_letters(tmp_path):
    words = ("aij", "bij", "ija", "ijb")
    compile_game(Game(words, words), checkpoint=tmp_path)
    with pytest.raises(InputError, match="other digraphs"):
        compile_game(Game(words, words, digraphs=("ij",)), checkpoint=tmp_path)


def test_secrets_that_only_avoided_questions_tell_apart_are_named():
    game = table_game([["a", "x"], ["b", "x"], ["b", "y"]], avoid=("Is it 1?",))
    with pytest.raises(NoTreeError, match="tell 'Secret 1' from 'Secret 2'"):
        compile_game(game)


def test_strict_mode_may_leave_no_tree_without_a_cap():
    """Only c tells a from b, and d from e. It must come first, and then a cannot be told from d."""
    replies = {"c": "01201", "a": "00011"}
    game = load_game(
        list("abcde"), feedback=lambda g, s: replies.get(g, "00000")["abcde".index(s)], finish="identify"
    )
    assert compile_game(game).tree.result.proven
    with pytest.raises(NoTreeError, match="identifies every answer in strict mode"):
        compile_game(replace(game, mode="strict"))


def test_strict_mode_says_what_memory_it_needs_before_it_asks():
    game = replace(game_of(counting(calls := Counter()), mode="strict"), answers=NUMBERS[:2])
    with pytest.raises(InputError, match="strict mode needs each guess's reply to every other"):
        compile_game(game, memory=400)
    assert not calls
