"""Every random game is certified and checked, and each claim on the way is true."""

import os
from dataclasses import replace

import pytest
from certificates import EAGER, KINDS, certificate_of, false_claims, optimal_tree, second_checker_accepts
from medium_games import medium_game

from guesstree.checker import check_certificate
from guesstree.compiler import certify, compile_game, compile_tree
from guesstree.compiler.search.certify.engine import Tuning
from guesstree.compiler.search.certify.file import certificate_bytes
from guesstree.player import NoTreeError, load_tree

SEEDS = range(int(os.environ.get("GUESSTREE_TEST_GAMES", 300)))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "certificate"


@pytest.mark.parametrize("kind", KINDS)
def test_every_random_game_is_certified(kind, path):
    rules_used = set()
    for seed in SEEDS:
        if tree := optimal_tree(kind, seed):
            certificate = certificate_of(tree, EAGER if seed % 4 else Tuning(), jobs=1 + seed % 2)
            path.write_bytes(certificate_bytes(certificate))
            assert check_certificate(tree, path).counts.total == tree.result.total, f"seed {seed}"
            assert seed % 5 or not false_claims(tree.game, certificate), f"seed {seed}"
            assert seed % 4 != 1 or second_checker_accepts(tree, path), f"seed {seed}"
            rules_used |= {
                name for name in ("uses", "subsets", "renamings") if len(getattr(certificate, name))
            }
    assert rules_used == {"uses", "subsets", "renamings"} if kind == "words" else rules_used


def test_the_checker_that_follows_the_docs_accepts_the_certificates_of_a_release(repository, path):
    released = repository / "tests" / "released"
    for name in "mastermind-4x4", "table":  # The others take it too long.
        path.write_bytes((released / "certificates" / f"{name}.certificate").read_bytes())
        assert second_checker_accepts(load_tree(released / "trees" / f"{name}.json"), path), name


def test_larger_games_are_certified_though_nearly_every_bound_is_forgotten(path):
    for seed in range(12):
        game, first = medium_game(seed)
        try:
            tree = compile_game(game, first=first, time_limit=None, jobs=1).tree
        except NoTreeError:
            continue
        path.write_bytes(certificate_bytes(certificate_of(tree, replace(EAGER, memo_bytes=1 << 13), jobs=2)))
        assert check_certificate(tree, path, jobs=2).claims > 0


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_a_fixed_opening_of_several_words(mode, path):
    words = ["drill", "frill", "grill", "krill", "prill", "fudgy", "grind"]
    first = "fudgy,grind,drill" if mode == "normal" else "grind"
    tree = compile_tree(words, mode=mode, first=first, avoid=["fudgy"])
    assert certify(tree, path).opening == check_certificate(tree, path).opening == tuple(first.split(","))


def test_more_replies_than_a_byte_holds(path):
    words = [str(number) for number in range(300)]
    tree = compile_tree(
        words, feedback=lambda guess, secret: 0 if int(secret) % 30 == int(guess) % 30 else secret
    )
    certify(tree, path)
    assert check_certificate(tree, path).counts.total == tree.result.total


def test_mastermind(path):
    tree, reports = load_tree("mastermind-4x6"), []
    path.write_bytes(certificate_bytes(certificate_of(tree, Tuning())))
    shown = check_certificate(tree, path, on_progress=lambda *counts: reports.append(counts))
    assert (shown.counts.total, shown.opening, reports[-1]) == (5625, (), (shown.claims, shown.claims))


@pytest.mark.parametrize(("name", "worst"), [("aaaata", 27), ("ccoyyo", 8)])
def test_guess_the_word(shared_data, name, worst, path):
    tree = compile_tree(
        shared_data / "guess-the-word" / f"{name}.json", feedback="matches", objective="minimax"
    )
    path.write_bytes(certificate_bytes(certificate_of(tree, Tuning())))
    assert check_certificate(tree, path).counts.worst == worst
