"""Ceilings and prices against brute force. A whole search can hide a high bound, so units are asked too."""

import os
import random
from dataclasses import replace
from functools import cache
from itertools import combinations
from math import inf
from types import SimpleNamespace

import pytest
from brute_force import least_total
from random_games import random_game
from reference import Reference
from searches import open_search
from tunings import PATHS

from guesstree.compiler.kernels.total import prices, state
from guesstree.compiler.runtime.settings import Settings
from guesstree.compiler.search.raising import Lowering
from guesstree.compiler.search.unit import Unit
from guesstree.player import Game

GAMES = int(os.environ.get("GUESSTREE_TEST_GAMES", 300))


def settings(path="sizes", jobs=1, off=0):
    tuning = replace(PATHS[path], few_replies=state.FEW_REPLIES, pruning=state.ALL_PRUNING & ~off)
    return Settings(jobs=jobs, tuning=tuning)


def lower_ceilings(search):
    search.openers_within(search.cap)
    search.session.pool.run(Lowering(search.engine.open_ceilings(), inf), lambda: True)


def stop_lowering(search):
    """Start each unit a few times, with so little work allowed that it is often stopped on the way."""
    worker = search.session.pool.workers[0]
    for budget in 500, 5000, 20_000:
        for unit in search.engine.open_ceilings():
            worker.state.assign(work=0, budget=budget)
            worker.run(unit)
    worker.state.budget = 0


def cost(search, opener=state.NO_GUESS, cutoff=state.INFINITE):
    unit = Unit(search.engine.everyone, search.cap, cutoff, opener=opener, kind=state.COST)
    return search.session.pool.workers[0].run(unit).cost


def jotto(seed, count):
    """Sets of three letters, where only forks with no reply 2 above them can have four parts."""
    rng = random.Random(seed)
    guesses = tuple(map("".join, combinations("abcdefgh"[: 6 + seed % 3], 3)))
    words = sorted(rng.sample(guesses, count))
    weights = rng.choice([[1], [1, 1, 2], [1, 1, 1, 2, 3, 5], [2, 3, 7, 20], [1, 30, 1000]])
    weights = tuple(rng.choice(weights) for _ in words)
    return Game(tuple(words), guesses, feedback="jotto", finish="identify", weights=weights)


def test_a_ceiling_is_the_most_that_guesses_single_out_after_its_reply():
    binding = 0
    for seed in range(GAMES // 25):
        path, jobs = [("sizes", 1), ("tiny memory", 1), ("usual", 3)][seed % 3]
        game = jotto(seed, 20) if seed % 2 else replace(random_game(seed, 20)[0], max_guesses=None)
        with open_search(game, settings(path, jobs)) as (table, search):
            stop_lowering(search)
            lower_ceilings(search)
            ceilings, columns = search.engine.ceilings, table.cells.T.tolist()

        def parts(rows, column):
            return {
                reply: tuple(r for r in rows if column[r] == reply) for reply in {column[r] for r in rows}
            }

        @cache
        def singled_out(rows, guesses, columns=tuple(columns)):
            if not guesses or len(rows) == 1:
                return 1
            return max(sum(singled_out(p, guesses - 1) for p in parts(rows, c).values()) for c in columns)

        cells = [cell for column in columns for cell in parts(range(table.answer_count), column).items()]
        for reply in {reply for reply, _ in cells} if search.engine.few_replies else ():
            own = [rows for their, rows in cells if their == reply]
            for guesses in 1, 2, 3:
                assert ceilings[reply, guesses] == max(singled_out(rows, guesses) for rows in own), seed
            binding += ceilings[reply, 2] < max(map(len, own))
    assert binding >= 5


def test_with_ceilings_the_least_total_is_that_of_brute_force():
    for seed in range(GAMES // 3):
        (game, _), off = random_game(seed), 0 if seed % 4 else state.PRICES
        with open_search(game, settings(off=off)) as (_, search):
            lower_ceilings(search)
            expected = least_total(game, min(game.max_guesses or inf, len(game.answers) + 1))
            if search.engine.answers > 1:  # The kernel is never asked about a single answer.
                assert min(cost(search), state.INFINITE) == min(expected, state.INFINITE), seed


@pytest.mark.parametrize("with_ceilings", [False, True])
def test_no_first_bound_is_above_an_openers_total_and_prices_raise_some(with_ceilings):
    raised = tight = 0
    for seed in range(GAMES // 20):
        game, bounds = jotto(seed, 8 + seed % 11), []
        for off in state.PRICES, 0:
            with open_search(game, settings(off=off)) as (table, search):
                if with_ceilings:
                    lower_ceilings(search)
                unit = Unit(search.engine.everyone, search.cap, kind=state.OPENERS)
                bounds.append(search.session.pool.workers[0].run(unit).openers.every_bound)
                least = cost(search)
        reference, (plain, priced) = Reference(game), bounds
        assert least == reference.least_total(23), seed
        for guess, bound in priced.items():
            total = reference.least_total(23, table.words[guess])
            assert plain[guess] <= bound <= total, (seed, guess)
            raised, tight = raised + (bound > plain[guess]), tight + (bound == total)
    assert min(raised, tight) >= 5


@pytest.mark.parametrize("finish", ["guess", "identify"])
def test_the_prices_of_an_openers_parts_never_pass_its_total(finish):
    for seed in range(GAMES // 25):
        game = replace(jotto(seed, 8 + seed % 7), finish=finish, mode="normal" if seed % 4 else "strict")
        reference = Reference(game)
        with open_search(game, settings()) as (table, search):
            lower_ceilings(search)
            for guess, word in list(enumerate(table.words))[::4]:
                total = reference.least_total(23, word)
                assert cost(search, guess, total + 1) == total, (seed, word)


def cheapest_shape(weights, limits, most_parts):
    """The least cost of any numbers of groups and forks at each depth that the limits allow."""
    size = len(weights)

    @cache
    def cost(depth, groups):
        best = inf if groups < size else 0
        room = min(limits.groups[depth + 1], size) if depth < limits.last else size
        for forks in range(1, min(groups, size - groups) + 1):
            wide = min(forks, limits.wide[depth]) if depth <= limits.last else forks
            most = groups + forks * (limits.narrow - 1) + wide * (most_parts - limits.narrow)
            for after in range(groups + forks, min(most, room) + 1):
                best = min(best, sum(weights[groups - forks :]) + cost(depth + 1, after))
        return best

    return cost(0, 1)


def test_prices_never_pass_the_cheapest_shape_of_tree():
    """Real games seldom come near their limits, so here the limits are all that is known."""
    rng, gaps = random.Random(0), []
    for _ in range(GAMES):
        most_parts, size, top = rng.randint(2, 5), rng.randint(2, 30), rng.choice([1, 2, 3, 5, 12, 200])
        weights = sorted((rng.choice([1, rng.randint(1, top)]) for _ in range(size)), reverse=True)
        groups = [1, most_parts]
        while groups[-1] < size and len(groups) < 6:
            groups.append(rng.randint(groups[-1] + 1, groups[-1] * most_parts))
        narrow, base = rng.randint(2, most_parts), rng.randint(1, 2)
        wide = [base**depth for depth in range(len(groups))]
        limits = SimpleNamespace(last=len(groups) - 1, groups=groups, narrow=narrow, wide=wide)
        s = SimpleNamespace(weight=weights, final=0, ceiling_levels=0)
        part = SimpleNamespace(size=size, members=range(size), table=SimpleNamespace(answer=range(size)))
        gaps.append(cheapest_shape(weights, limits, most_parts) - prices.price_part(s, limits, part, 0))
    assert min(gaps) == 0
    assert gaps.count(0) > len(gaps) / 5
