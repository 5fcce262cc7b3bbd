"""Advice on positions too large for brute force: it agrees with the compiler, repeats itself, and stops."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from guesstree.companion import Solver
from guesstree.compiler import compile_game
from guesstree.compiler.advice import KERNEL, advise
from guesstree.compiler.runtime import engine, single
from guesstree.compiler.runtime.asking import Asking
from guesstree.player import Game, load_game
from guesstree.player.work import Work

AMPLE, LITTLE = Work(60), Work(0.01)


def some_of_wordle(step=12, **options):
    game = load_game("wordle")
    answers = game.answers[::step]
    guesses = tuple(sorted({*answers, *game.guesses[::40]}))
    return replace(game, **{"answers": answers, "guesses": guesses, "max_guesses": None} | options)


def six_letters(count):
    words = tuple("".join(word) for word in product("abcdefg", repeat=6))[::131][:count]
    return Game(words, words)


GAMES = {
    "average": some_of_wordle,
    "hard minimax": lambda: some_of_wordle(mode="hard", objective="minimax"),
    "strict identify": lambda: some_of_wordle(mode="strict", finish="identify"),
    "weights": lambda: some_of_wordle(weights=tuple(1 + i * i % 97 for i in range(193))),
    "withheld": lambda: some_of_wordle(avoid=load_game("wordle").guesses[::3], max_guesses=4),
    "wins": lambda: some_of_wordle(objective="wins", max_guesses=3),
    "anagrams": lambda: some_of_wordle(60, feedback="jotto", finish="identify"),
    "symmetry": lambda: load_game("mastermind-4x5"),
    "replies by guess": lambda: six_letters(100),
    "wide cells": lambda: six_letters(260),
    "given replies": lambda: some_of_wordle(40, feedback=load_game("wordle").rule.reply, mode="strict"),
}


@pytest.mark.parametrize("name", GAMES)
def test_ample_work_proves_what_the_compiler_does_and_less_claims_no_more(name):
    game = GAMES[name]()
    compiled, found = (
        compile_game(game, jobs=1, time_limit=None).tree.result,
        advise(game, None, AMPLE).result,
    )
    assert compiled.proven and found.proven
    for work in 1e-4, 1e-3, 1e-2:
        hasty = advise(game, None, Work(work)).result
        if game.objective.counts_wins:
            assert hasty.wins <= found.wins == compiled.wins <= hasty.wins_bound
        else:
            assert hasty.lower_bound <= found.total == compiled.total
            assert hasty.worst_lower_bound <= found.worst


def test_the_bound_for_a_forced_guess_rises_with_the_work():
    game = some_of_wordle(3)
    results = [advise(game, game.guesses[-1], work).result for work in (Work(1e-4), LITTLE, AMPLE)]
    assert results[0].lower_bound < results[1].lower_bound <= results[2].lower_bound == results[2].total
    assert (
        results[2].total
        == compile_game(game, first=game.guesses[-1], jobs=1, time_limit=None).tree.result.total
    )


@pytest.mark.parametrize("options", [{}, {"max_guesses": 3}])
def test_unproven_advice_is_the_same_under_load_and_in_any_arena(monkeypatch, options):
    game = some_of_wordle(3, **options)
    alone = advise(game, None, LITTLE)
    assert not alone.result.proven
    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(lambda _: advise(game, None, LITTLE), range(6))) == [alone] * 6

    def dirty(count, kind, aligned=engine.aligned):
        memory = aligned(count, kind)
        memory[:] = 0xA5 if count > 8 else 0  # The signal must be clear.
        return memory

    monkeypatch.setattr(engine, "aligned", dirty)
    monkeypatch.setattr(single, "_FIRST_ARENA", 1 << 26)
    assert advise(game, None, LITTLE) == alone


def test_seconds_end_a_search_that_work_would_not():
    assert not advise(load_game("jotto-4"), None, 0.05).result.proven


def test_a_solver_may_end_a_search():
    class Closing(Solver):
        def check(self):
            raise LookupError

    with pytest.raises(LookupError):
        Closing().solve(load_game("jotto-4"), None, Work(3600))


@pytest.mark.posix
@pytest.mark.parametrize("boards", [1, 8])
def test_ctrl_c_stops_a_long_call(boards):
    game, solver = load_game("jotto-4"), Solver()

    def search(work):
        if boards == 1:
            return solver.solve(game, None, work)
        return solver.boards(game, [(dict.fromkeys(game.answers, 1), boards)], 40, frozenset(), work)

    search(LITTLE)  # This loads the kernel.
    threads, timer = threading.active_count(), threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        search(Work(3600))
    timer.join()
    assert threading.active_count() == threads


def test_a_very_deep_game_gets_a_larger_stack():
    words = tuple(chr(0x4E00 + i) for i in range(300))
    asking = Asking(Game(words, words, feedback="matches", mode="strict"))
    question = asking.question
    question.assign(steps=np.empty((300, 3), np.int32), work=10**8)
    asking.caller(None, KERNEL).run(lambda worker: worker.call(question))
    assert question.doublings
    assert question.lower_bound <= question.total == sum(range(301))
