"""The kernel for keys against a brute force, through each way of calling it."""

import math
import os
import random
from collections import Counter
from dataclasses import replace

import pytest
from random_keys import least_cost, optimum, random_key

from guesstree.compiler import compile_game, compile_tree, rank_openers
from guesstree.compiler.advice import advise
from guesstree.compiler.compilation import search
from guesstree.compiler.kernels.keys import state
from guesstree.compiler.runtime.settings import Settings
from guesstree.compiler.search.engines.keys import KeysEngine, Tuning
from guesstree.compiler.search.unit import Finding, Unit
from guesstree.compiler.tables import key_table
from guesstree.compiler.tables.key_table import KeyTable
from guesstree.player import Game, InputError, NoTreeError, Questions, load_tree, save_tree, verify
from guesstree.player.work import Work

GAMES = int(os.environ.get("GUESSTREE_TEST_GAMES", 120))


def varied(seed):
    """A key, under any objective, with perhaps a cap, a withheld question and a forced opening."""
    rng = random.Random(seed)
    game = random_key(
        rng, objective=rng.choice(("average", "minimax")), max_guesses=rng.choice((None, None, 2, 3))
    )
    if rng.random() < 0.2:
        game = replace(game, avoid=(rng.choice(game.guesses),))
    return game, rng.sample(game.guesses, min(rng.choice((0, 0, 1, 2)), len(game.guesses)))


def check(tree, game, opening):
    worst, total = optimum(game, opening)
    assert tree.result.proven and tree.result.total == tree.result.lower_bound == float(total)
    assert worst in (None, tree.result.worst)


def test_compiling_gives_the_least_cost_and_one_tree_whatever_rules_are_on(tmp_path):
    for seed in range(GAMES):
        game, opening = varied(seed)
        fewer = Tuning(state.ALL_PRUNING & ~(1 << seed % len(state.PRUNING_RULES)), 64, 1 << 10)
        if optimum(game, opening)[1] == math.inf:
            with pytest.raises(NoTreeError):
                compile_game(game, first=opening, jobs=1)
            continue
        check(tree := compile_game(game, first=opening, jobs=1).tree, game, opening)
        assert search(game, Settings(jobs=2, tuning=fewer), opening).tree == tree
        save_tree(tree, tmp_path / "tree")
        assert verify(load_tree(tmp_path / "tree")).total == tree.result.total


@pytest.mark.parametrize("off", [None, *state.PRUNING_RULES])
def test_every_bound_is_true_as_the_cutoff_rises(off):
    tuning = Tuning(state.ALL_PRUNING & ~getattr(state, off or "", 0))
    for seed in range(GAMES // 3):
        rng = random.Random(f"{off} {seed}")
        game, cap = random_key(rng, 10, 6), rng.choice((3, 4, 6, 6))
        if (table := KeyTable(game)).answer_count == 1:
            continue
        engine, bound = KeysEngine(table, Settings(jobs=1, tuning=tuning)), 0
        worker, least = engine.worker(alone=True), least_cost(game, cap)
        least = state.INFINITE if least == math.inf else least / table.unit
        while bound < state.INFINITE:
            outcome = worker.run(Unit(engine.everyone, cap, bound + bound // 9 + 1))
            bound = outcome.cost
            assert bound <= least
            if outcome.finding is Finding.EXACT:
                break
        assert bound == least


def test_advice_gives_the_least_cost_and_claims_no_more_than_it_has_shown():
    for seed in range(GAMES):
        game, opening = varied(seed)
        opening = opening[:1]
        if optimum(game, opening)[1] == math.inf:
            game = replace(game, max_guesses=None)
        if optimum(game, opening)[1] == math.inf:
            with pytest.raises(NoTreeError):
                advise(game, next(iter(opening), None), Work(1))
            continue
        check(advise(game, next(iter(opening), None), Work(1)), game, opening)
        hasty = advise(game, next(iter(opening), None), Work(1e-6 * (1 + seed % 9)))
        assert hasty.result.lower_bound <= float(least_cost(hasty.game, hasty.result.worst, opening))
        if hasty.result.proven:
            check(hasty, hasty.game, opening)


def test_weights_that_must_be_rounded_give_true_bounds_and_proofs_to_nine_digits(monkeypatch):
    """Real tables need many rows to overflow. Here large weights and a smaller word do it."""
    rounded = Counter()
    for seed in range(GAMES // 2):
        monkeypatch.setattr(key_table, "MOST_COST", 1 << (43, 43, 12)[seed % 3])
        game = random_key(rng := random.Random(seed), 8, 6)
        game = replace(game, weights=tuple(rng.randrange(1 << 36, 1 << 37) for _ in game.answers))
        result, least = compile_game(game, jobs=1).tree.result, float(least_cost(game))
        rounded[result.proven] += KeyTable(game).is_rounded
        assert (
            result.total == pytest.approx(least, rel=1e-9) if result.proven else result.lower_bound <= least
        )
    assert min(rounded[True], rounded[False]) > GAMES // 12


def test_rows_too_light_for_the_search_to_weigh_give_a_tree_and_no_proof():
    rows = ["xaa", "yaa", "yab", "ybb", "ybb"]
    table = Questions("abcde", "qrs", rows, costs=[0, 50_000.01, 40_000])
    game = Game(
        tuple("abcde"), tuple("qrs"), "table", finish="identify", table=table, weights=(10**12, 9, 1, 1, 1)
    )
    notes = []
    for tree in compile_game(game, jobs=1, on_note=notes.append).tree, advise(game, None, Work(1)):
        assert not tree.result.proven and tree.result.lower_bound <= least_cost(game) <= tree.result.total
    assert "too many digits" in notes[-1]
    with pytest.raises(InputError, match="too many digits"):
        rank_openers(game, jobs=1)


def test_a_tree_is_not_proven_if_rounding_may_have_spoilt_a_rare_branch():
    table = Questions("abcde", "qrst", ["xnnn", "yynn", "ynyn", "ynny", "ynnn"], costs=[9_000_000, 1, 1, 1])
    game = Game(tuple("abcde"), tuple("qrst"), "table", finish="identify", table=table)
    assert compile_game(replace(game, weights=(10**9, 1, 1, 9, 1)), first="q", jobs=1).tree.result.proven
    assert not compile_game(replace(game, weights=(10**12, 1, 1, 9, 1)), first="q", jobs=1).tree.result.proven


def test_an_ordinary_table_with_many_uncertain_cells_is_proven_though_it_is_rounded():
    rng, names, questions = random.Random(1), tuple("abcdefgh"), tuple(f"q{n:02}" for n in range(50))
    replies = [list("tuvwxyz"[: rng.choice((2, 3, 5, 7))]) for _ in questions]
    rows = [[each if rng.random() < 0.4 else rng.choice(each) for each in replies] for _ in names]
    table = Questions(names, questions, rows, costs=[rng.randint(1, 20) for _ in questions])
    game = Game(names, questions, "table", finish="identify", table=table)
    assert KeyTable(game).is_rounded and compile_game(game, jobs=1).tree.result.proven


def test_a_stopped_search_has_a_true_bound_and_resumes(tmp_path):
    rng, names, questions = random.Random(1), [f"s{n:02}" for n in range(60)], [f"q{n:02}" for n in range(16)]
    rows = [[rng.choice([*"aaaaabbbb", ["a", "b"]]) for _ in questions] for _ in names]
    table = Questions(names, questions, rows, costs=[rng.randint(1, 3) for _ in questions])
    game = Game(tuple(names), tuple(questions), "table", finish="identify", table=table)
    whole, notes = compile_game(game, time_limit=None).tree, []
    early = compile_game(game, time_limit=0.01, checkpoint=tmp_path).tree.result
    assert early.lower_bound <= whole.result.total <= early.total
    for _ in range(2):
        assert compile_game(game, time_limit=None, checkpoint=tmp_path, on_note=notes.append).tree == whole
    assert notes[-1].startswith("Resuming")
    dearer = Questions(names, questions, rows, costs=[*table.costs[:-1], 9])
    with pytest.raises(InputError, match="another search"):
        compile_game(replace(game, table=dearer), checkpoint=tmp_path)


def test_a_key_with_too_many_steps_is_refused(monkeypatch):
    monkeypatch.setattr("guesstree.compiler.search.engines.keys.MOST_STEPS", 2)
    table = Questions("abcd", "qr", ["xx", "xy", "yx", ["y", ["y", "z"]]], costs=[1, 2])
    game = Game(tuple("abcd"), tuple("qr"), "table", finish="identify", table=table)
    for run in (lambda: compile_game(game), lambda: advise(game, None, Work(1))):
        with pytest.raises(
            InputError, match=r"the key would have more than .* most of all under r; .* --blank none"
        ):
            run()


@pytest.mark.parametrize(("has_costs", "average"), [(True, 8.332558), (False, 5.112661)])
def test_the_table_of_faults_has_its_known_optimum(shared_data, tmp_path, has_costs, average):
    lines = (shared_data / "tables" / "faults.csv").read_text().splitlines(keepends=True)
    (tmp_path / "faults.csv").write_text("".join(lines if has_costs else [lines[0], *lines[2:]]))
    result = compile_tree(tmp_path / "faults.csv", feedback="table", weighted=True, on_note=print).result
    assert result.proven and round(result.average, 6) == average
