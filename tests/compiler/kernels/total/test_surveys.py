"""Surveys against their definition, on games that fill many scans. A bound may be neither high nor low."""

import random
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from reference import Reference
from searches import open_search

from guesstree.compiler.kernels.common.planes import MOST_REPLIES
from guesstree.compiler.kernels.total import groups
from guesstree.compiler.kernels.total.state import BOUNDS, INFINITE
from guesstree.compiler.runtime.settings import Settings
from guesstree.compiler.search.engines.total import Tuning
from guesstree.compiler.search.unit import Unit
from guesstree.player import Game, load_game

WORDLE = load_game("wordle")
OPENERS = 50


@cache
def wide_game(mode):
    """Its guesses make up to about 100 parts, and many of them are dominated."""
    rng = random.Random(0)
    answers = rng.sample([word for word in WORDLE.answers if not set(word) & set("su")], 400)
    return load_game(answers, guesses=rng.sample(WORDLE.guesses, 300), mode=mode)


@cache
def scan_bounds(mode):
    """For some openers: a guess for each answer, and 3n - m for each part."""
    game, bounds = wide_game(mode), {}
    reference = Reference(game)
    words, secrets = np.array(game.guesses), np.array(game.answers)
    replies = [[reference.replies(word)[secret] for secret in game.answers] for word in game.guesses]
    codes, wins = (
        np.unique(replies, return_inverse=True)[1].reshape(len(words), -1),
        words[:, None] == secrets,
    )
    for opener in random.Random(1).sample(game.guesses, OPENERS):
        bounds[opener] = len(secrets)
        for reply, part in reference.split(game.answers, opener).items():
            is_member = np.isin(secrets, part)
            steps = np.count_nonzero(np.diff(np.sort(codes[:, is_member])), axis=1)
            legal = reference.guesses if mode == "normal" else reference.allowed(opener, reply)
            counts = (1 + steps + wins[:, is_member].any(axis=1))[[word in legal for word in game.guesses]]
            bounds[opener] += 3 * len(part) - counts.max()
    return bounds


def survey(mode, stack_bytes, budget=0):
    """The bounds of those openers, and the work that they took. With a budget, a stopped try comes first."""
    tuning, words = (
        Tuning(bulk_size=2, least_bulk=1, lean_share=0, stack_bytes=stack_bytes),
        scan_bounds(mode),
    )
    with open_search(wide_game(mode), Settings(jobs=1, tuning=tuning)) as (table, search):
        search.openers_within(search.cap)
        worker, openers = search.session.pool.workers[0], tuple(map(table.guess_id, words))
        unit = Unit(search.engine.everyone, search.cap, INFINITE - 1, kind=BOUNDS, openers=openers)
        if budget:
            worker.state.assign(work=0, budget=budget)
            outcome = worker.run(unit)
            assert outcome.interrupted
            assert all(bound <= words[word] for word, bound in zip(words, outcome.bounds, strict=True))
        worker.state.assign(work=0, nodes=0, budget=0)
        outcome = worker.run(unit)
        assert worker.state.nodes == 2 * OPENERS  # Each was surveyed, and then split once more.
        return dict(zip(words, outcome.bounds, strict=True)), worker.state.work


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_a_survey_gives_each_part_its_scan_bound(mode):
    assert survey(mode, 1 << 24)[0] == scan_bounds(mode)


def test_lists_that_find_no_room_are_made_again():
    (bounds, work), (cramped_bounds, cramped_work) = survey("normal", 1 << 24), survey("normal", 13 << 17)
    assert cramped_bounds == bounds
    assert cramped_work > work


def test_a_stopped_survey_returns_and_files_only_true_bounds():
    bounds, work = survey("hard", 1 << 24)
    for budget in range(1, work * 9 // 10, work // 12):
        assert survey("hard", 1 << 24, budget)[0] == bounds


def assert_scan_bounds(game, openers, path=()):
    """Survey some words in the largest part that a path leaves, and recount from the table."""
    tuning = Tuning(bulk_size=2, least_bulk=1)
    with open_search(game, Settings(jobs=1, tuning=tuning)) as (table, search):
        search.openers_within(search.cap)
        cells, members = table.cells, search.engine.everyone
        path, openers = tuple(map(table.guess_id, path)), tuple(map(table.guess_id, openers))
        for guess in path:
            members = members[cells[members, guess] == np.bincount(cells[members, guess]).argmax()]
        worker, unit = search.session.pool.workers[0], Unit(members, search.cap, INFINITE - 1, path)
        worker.state.nodes = 0
        bounds = worker.run(replace(unit, kind=BOUNDS, openers=openers)).bounds
        assert worker.state.nodes == 2 * len(openers)
    for opener, bound in zip(openers, bounds, strict=True):
        others, expected = members[members != opener], len(members)
        for reply in np.unique(cells[others, opener]):
            part = others[cells[others, opener] == reply]
            is_given = np.zeros((table.replies, len(table.words)), bool)
            is_given[cells[part], np.arange(len(table.words))] = True
            counts = is_given.sum(axis=0)
            counts[part] += 1
            expected += 3 * len(part) - counts.max()
        assert bound == expected, table.words[opener]
    return table, members


def test_a_survey_of_a_large_part_has_wide_slots_and_rows_that_fill_16_bits():
    words = random.Random(0).sample(WORDLE.guesses, groups.MOST_ROWS // 2 + 200)
    _, members = assert_scan_bounds(load_game(words, guesses=[*words, "fuzzy"]), words[:4], ["fuzzy"])
    assert len(members) >= groups._WIDE_SIZE and members.max() >= groups.MOST_ROWS // 2


def test_a_survey_counts_up_to_the_most_replies():
    """The first ten words split off a few of the others, and the rest give every reply that there is."""

    def reply(guess, secret):
        guess, secret = int(guess), int(secret)
        return int(secret > 4 * guess) if guess < 10 else (guess + secret) % (MOST_REPLIES - 1)

    words = tuple(f"{number:03}" for number in range(MOST_REPLIES + 20))
    table, _ = assert_scan_bounds(Game(words, words, feedback="custom", scorer=reply), words[:11])
    assert table.replies == MOST_REPLIES
