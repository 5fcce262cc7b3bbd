"""The checker rejects what is false, not only what is damaged. Whatever it accepts, brute force agrees."""

import json
import random
import zlib
from collections import Counter
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from certificates import EAGER, KINDS, certificate_of, false_claims, optimal_tree, second_checker_accepts
from hypothesis import given
from hypothesis import strategies as st

from guesstree.checker import check_certificate
from guesstree.checker import table as checker_table
from guesstree.checker.certificate import BOUND, FORCED, LEFT, NO_CAP, NO_TREE, NONE, PARENT
from guesstree.checker.check import goals
from guesstree.checker.table import build_table, digest
from guesstree.compiler import certify, compile_game, compile_tree
from guesstree.compiler.search import unit
from guesstree.compiler.search.certify.file import certificate_bytes
from guesstree.compiler.search.certify.proving import FalseGoalError
from guesstree.player import InputError, NoTreeError, VerificationError, load_game, verify
from guesstree.player.errors import InternalError

ILLS = ["drill", "frill", "grill", "krill", "prill"]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("false") / "certificate"


def accepts(tree, certificate, path):
    path.write_bytes(certificate_bytes(certificate))
    try:
        check_certificate(tree, path)
    except VerificationError:
        return False
    return True


def _any(rng, table):
    return table[rng.randrange(len(table))]


def raise_a_bound(rng, c):
    claim = _any(rng, c.claims)
    claim[BOUND] = rng.choice([min(claim[BOUND] + 1, NO_TREE)] * 3 + [NO_TREE])


def allow_more_guesses(rng, c):
    claim = _any(rng, c.claims)
    claim[LEFT] = rng.choice([min(claim[LEFT] + 1, NO_CAP), NO_CAP])


def free_the_opening(rng, c):
    _any(rng, c.claims)[FORCED] = 0


def drop_a_claim(rng, c):
    _any(rng, c.claims)[BOUND] = 0


def misname_a_position(rng, c):
    column = rng.randrange(3)
    _any(rng, c.claims)[column] = _any(rng, c.claims)[column] + rng.randint(-1, 1)


def make_a_cycle(rng, c):
    """A false claim that rests on itself, under every guess."""
    index = rng.randrange(len(c.claims))
    c.claims[index, BOUND] = min(c.claims[index, BOUND] + 1, NO_TREE)
    guesses = rng.choice([[NONE], range(c.claims[:, 1].max() + 1)])
    return c._replace(uses=np.vstack([c.uses, [[index, guess, index] for guess in guesses]]))


def misuse_a_claim(rng, c):
    """A raised bound, and more uses that might seem to carry it."""
    index = rng.randrange(len(c.claims))
    c.claims[index, BOUND] = min(c.claims[index, BOUND] + 1, NO_TREE)
    own = [[index, guess, child] for child, (parent, guess) in enumerate(c.claims[:, :2]) if parent == index]
    other = [[index, _any(rng, c.claims)[1], rng.randrange(len(c.claims))]]
    return c._replace(uses=np.vstack([c.uses, own if own and rng.random() < 0.5 else other]))


def misstate_a_subset(rng, c):
    if len(c.subsets):
        _any(rng, c.subsets)[1] = _any(rng, c.subsets)[1] + rng.randint(-1, 1)


def misstate_a_renaming(rng, c):
    if len(c.renamings):
        row, (a, b) = _any(rng, c.renamings), rng.choices(range(1, c.renamings.shape[1]), k=2)
        row[[a, b]], row[0] = row[[b, a]], rng.choice([row[0], rng.randrange(len(c.claims))])
        c.claims[row[0], BOUND] = min(c.claims[row[0], BOUND] + rng.randrange(2), NO_TREE)


CHANGES = [
    *(raise_a_bound, allow_more_guesses, free_the_opening, drop_a_claim, misname_a_position),
    *(make_a_cycle, misuse_a_claim, misstate_a_subset, misstate_a_renaming),
]


def test_whatever_is_accepted_after_a_change_is_true(path):
    rejected = Counter()
    for kind, seed in [("words", seed) for seed in range(110)] + [
        (k, s) for k in KINDS for s in range(200, 220)
    ]:
        if not (tree := optimal_tree(kind, seed)):
            continue
        rng, true = random.Random(seed), certificate_of(tree)
        for change in CHANGES:
            changed = true._replace(**{name: getattr(true, name).copy() for name in true._fields[2:]})
            changed = change(rng, changed) or changed
            if all(map(np.array_equal, changed[2:], true[2:])):
                continue
            is_accepted = accepts(tree, changed, path)
            assert second_checker_accepts(tree, path) == is_accepted, f"{change.__name__}, {kind} {seed}"
            if is_accepted:
                assert not false_claims(tree.game, changed), f"{change.__name__}, {kind} {seed}"
            else:
                rejected[change] += 1
    assert set(rejected) == set(CHANGES)


def worse_tree(tree):
    """A tree for the same game with a poorer opener, which claims to be the best of all."""
    for first in tree.game.guesses:
        try:
            other = compile_game(tree.game, first=first, jobs=1).tree
            other = replace(other, result=replace(other.result, forced_first=False))
            verify(other)
        except (NoTreeError, VerificationError):
            continue
        if goals(other) != goals(tree):
            return other
    return None


def test_a_tree_that_is_not_optimal_is_neither_certified_nor_accepted(path):
    tried = 0
    for kind, seed in ((kind, seed) for kind in KINDS for seed in range(25)):
        best = optimal_tree(kind, seed)
        if best and not best.result.forced_first and (worse := worse_tree(best)):
            certificate, tried = certificate_of(best), tried + 1
            assert not accepts(worse, certificate, path)
            roots = np.flatnonzero(certificate.claims[:, PARENT] == NONE)[: len(goals(worse))]
            certificate.claims[roots[:, None], [LEFT, BOUND]] = goals(worse)[: len(roots)]
            assert not accepts(worse, certificate, path)
            with pytest.raises(VerificationError, match="false claim: the tree is not optimal"):
                certify(worse, path, jobs=1)
    assert tried > 20


@pytest.mark.parametrize(
    ("harder", "easier"),
    [
        ({}, {"guesses": ["fudgy"]}),
        ({"guesses": ["fudgy"], "mode": "hard", "first": "drill"}, {"guesses": ["fudgy"], "first": "drill"}),
        (
            {"guesses": ["fudgy"], "mode": "strict", "first": "drill"},
            {"guesses": ["fudgy"], "first": "drill"},
        ),
        ({"guesses": ["fudgy"], "avoid": ["fudgy"]}, {"guesses": ["fudgy"]}),
        *[
            (
                {"guesses": ["fudgy"], "weights": weights, "max_guesses": 3},
                {"guesses": ["fudgy"], "weights": weights},
            )
            for weights in [dict(zip(ILLS, [1, 1, 50, 1, 1], strict=True)) | {"drill": 20}]
        ],
    ],
)
def test_the_certificate_of_a_harder_game_proves_nothing(harder, easier, path):
    """The harder game's tree works in the easier game too, and is not the best there."""
    tree, best = compile_tree(ILLS, **harder), compile_tree(ILLS, **easier)
    assert best.result.total < tree.result.total
    certificate, moved = certificate_of(tree), replace(tree, game=best.game)
    path.write_bytes(certificate_bytes(certificate))
    with pytest.raises(VerificationError, match="another game"):
        check_certificate(moved, path)
    forged = certificate._replace(game=digest(best.game, build_table(best.game, certificate.opening)))
    assert not accepts(moved, forged, path)
    forged.claims[:, LEFT] = NO_CAP
    assert not accepts(moved, forged, path)


@pytest.mark.parametrize("claim", [(3, 3), (NO_CAP, 3), (2, 4)])
def test_counting_parts_proves_only_the_loss_with_two_guesses_left(claim, path):
    tree = compile_tree(ILLS, objective="wins", max_guesses=2)
    certificate = certificate_of(tree)
    assert certificate.claims[:, [LEFT, BOUND]].tolist() == [[2, 3]] and accepts(tree, certificate, path)
    certificate.claims[0, [LEFT, BOUND]] = claim
    assert not accepts(tree, certificate, path)


@pytest.mark.parametrize(("jobs", "share_size"), [(1, 100), (2, 25)])
def test_covers_rule_out_the_guesses_that_keep_them_together_and_no_others(jobs, share_size, path):
    words = random.Random(0).sample(["".join(word) for word in product("abcdefghijklmnop", repeat=2)], 80)
    game = load_game(words[:40], guesses=words[40:], objective="wins", max_guesses=4)
    tree, tuning = compile_game(game, time_limit=None, jobs=1).tree, replace(EAGER, share_size=share_size)
    certificate = certificate_of(tree, tuning, jobs)
    assert accepts(tree, certificate, path) and second_checker_accepts(tree, path)
    covers, verdicts = np.flatnonzero(certificate.uses[:, 1] == NONE), []
    assert len(set(certificate.uses[covers, 0])) > 1  # They serve both the goal and a part of an opener.
    for cover in covers[::3]:
        forged = certificate._replace(uses=np.delete(certificate.uses, cover, axis=0))
        verdicts.append(accepts(tree, forged, path))
        assert verdicts[-1] == second_checker_accepts(tree, path)
    assert not all(verdicts)
    with pytest.raises(FalseGoalError, match=f"{tree.result.wins} wins"):
        certificate_of(replace(tree, result=replace(tree.result, wins=tree.result.wins - 1)), tuning, jobs)


def test_certifying_catches_an_unsound_pruning(monkeypatch, path):
    """The search is made to skip every opener that cannot win, and so proves a total that is too high."""
    listed = unit.Openers.__new__

    def only_answers(cls, bounds, *rest):
        return listed(cls, {guess: bound for guess, bound in bounds.items() if guess < len(ILLS)}, *rest)

    monkeypatch.setattr(unit.Openers, "__new__", only_answers)
    tree = compile_tree(ILLS, guesses=["fudgy"])
    assert tree.result.proven and tree.result.total > 11
    with pytest.raises(VerificationError, match="another has a total of 11"):
        certify(tree, path.with_name("unwritten"))
    assert not path.with_name("unwritten").exists()


def test_the_table_is_held_against_the_plain_rules(monkeypatch):
    score = checker_table._score
    monkeypatch.setattr(checker_table, "_score", lambda *given: score(*given) // 3)
    with pytest.raises(InternalError, match="plain rules"):
        build_table(load_game([*ILLS, "fudgy", "gruff", "druid"]), ())


@pytest.fixture(scope="module")
def ills(path):
    tree = compile_tree(ILLS, guesses=["fudgy"], objective="minimax")
    path.write_bytes(certificate_bytes(certificate_of(tree)))
    return tree, path.read_bytes()


JSON = st.recursive(st.none() | st.integers() | st.floats() | st.text(max_size=3), st.lists, max_leaves=8)


@given(st.data())
def test_any_bytes_give_a_verdict_or_a_clear_error(ills, path, data):
    tree, content = ills
    line, _, body = content.partition(b"\n")
    header, planes = json.loads(line), bytearray(zlib.decompress(body))
    match data.draw(st.integers(0, 3)):
        case 0:
            content = content[: data.draw(st.integers(0, len(content)))] + data.draw(st.binary())
        case 1:
            header[data.draw(st.sampled_from(sorted(header)))] = data.draw(JSON)
            content = json.dumps(header).encode() + b"\n" + body
        case 2:
            header["shapes"][data.draw(st.integers(0, 3))][data.draw(st.integers(0, 1))] = data.draw(
                st.integers()
            )
            content = json.dumps(header).encode() + b"\n" + body
        case 3:
            planes[data.draw(st.integers(0, len(planes) - 1))] = data.draw(st.integers(0, 255))
            content = line + b"\n" + zlib.compress(planes)
    path.write_bytes(content)
    try:
        assert check_certificate(tree, path).counts.total == 11
    except (InputError, VerificationError) as error:
        assert "\n" not in str(error)


def test_a_file_cannot_ask_for_much_memory(ills, path):
    tree, content = ills
    line = content.partition(b"\n")[0]
    path.write_bytes(line + b"\n" + zlib.compress(bytes(1 << 24)))
    with pytest.raises(InputError, match="damaged"):
        check_certificate(tree, path)
    path.write_text(json.dumps(json.loads(line) | {"shapes": [[1 << 40, 6], [0, 3], [0, 2], [0, 1]]}) + "\n")
    with pytest.raises(InputError, match="the limit"):
        check_certificate(tree, path)


def test_a_chain_of_names_longer_than_any_game_is_refused_unchecked(ills, path):
    tree, certificate = ills[0], certificate_of(ills[0])
    chain = [[len(certificate.claims) + i - 1, 0, 1, 1, 0, 0] for i in range(100)]
    path.write_bytes(certificate_bytes(certificate._replace(claims=np.vstack([certificate.claims, chain]))))
    with pytest.raises(VerificationError, match="more guesses than any game needs"):
        check_certificate(tree, path)


def test_an_opening_with_a_word_that_is_never_played_and_is_no_guess(path):
    tree = compile_tree(["ab"], first="ab")
    certificate = certificate_of(tree)._replace(opening=("ab", "zz"))
    assert not accepts(replace(tree, result=replace(tree.result, opening=("ab", "zz"))), certificate, path)
