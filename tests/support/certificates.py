"""Certificates for small games, and each of their claims as a game for the brute force."""

import json
from dataclasses import replace
from functools import cache
from math import inf

import second_checker
from brute_force import hears, keeps_hints, least_total
from brute_force_wins import most_wins
from listed_games import random_listed_game
from random_games import random_game
from wins_games import small_game

from guesstree.checker.certificate import NO_CAP, NO_TREE, NONE
from guesstree.compiler import compile_game
from guesstree.compiler.runtime.session import open_session
from guesstree.compiler.runtime.settings import Settings
from guesstree.compiler.search.certify.engine import Tuning
from guesstree.compiler.search.certify.proving import prove
from guesstree.player import NoTreeError, save_tree
from guesstree.player.tree.verifier import forced_opening

KINDS = {"words": random_game, "listed": random_listed_game, "wins": small_game}
EAGER = Tuning(least_for_knots=1, least_for_symmetry=1, survey_replies=1, survey_size=3, share_size=3)


@cache
def optimal_tree(kind, seed):
    game, first = KINDS[kind](seed)
    try:
        return compile_game(game, first=first or None, time_limit=None, jobs=1).tree
    except NoTreeError:
        return None


def certificate_of(tree, tuning=EAGER, jobs=1):
    with open_session(Settings(jobs=jobs, tuning=tuning)) as session:
        return prove(session, tree, forced_opening(tree))


def second_checker_accepts(tree, path):
    """The verdict of the checker that follows the docs. It gets the two files, and a user's rule."""
    save_tree(tree, tree_file := path.with_name("tree-for-the-second-checker.json"))
    try:
        second_checker.check(json.loads(tree_file.read_bytes()), path.read_bytes(), tree.game.scorer)
    except second_checker.RejectedError:
        return False
    return True


def false_claims(game, certificate):
    """The claims that the brute force refutes. Rows and columns are numbered as the docs say."""
    hear, weight = hears(game), dict(zip(game.answers, game.weights or [1] * len(game.answers), strict=True))
    classes = {}
    for word in game.answers:
        classes.setdefault(tuple(hear(guess, word) for guess in game.guesses), []).append(word)
    rows = sorted(classes.values(), key=lambda words: -sum(map(weight.get, words)))
    free = set(game.guesses if game.suggest is None else game.suggest).difference(game.avoid)
    columns = [word for word in game.guesses if word in {*free, *game.answers, *certificate.opening}]
    positions, refuted = [], []
    for index, (parent, guess, member, left, forced, bound) in enumerate(certificate.claims.tolist()):
        listed = [row for claim, row in certificate.subsets.tolist() if claim == index]
        members, legal = {word for row in listed or range(len(rows)) for word in rows[row]}, game.guesses
        if parent != NONE:
            (members, legal), word = positions[parent], columns[guess]
            reply = hear(word, rows[member][0])
            members = {secret for secret in members if hear(word, secret) == reply}
            if game.mode == "hard" and reply != "win":
                legal = tuple(other for other in legal if keeps_hints(other, word, reply))
            elif game.mode != "normal":
                legal = tuple(other for other in legal if hear(word, other) == reply)
        positions.append((members, legal))
        opening = certificate.opening[len(certificate.opening) - forced :]
        if _cost(game, sorted(members), legal, left, opening, weight) < (inf if bound == NO_TREE else bound):
            refuted.append(index)
    return refuted


def _cost(game, members, legal, left, opening, weight):
    hear = hears(game)
    if game.finish == "identify" and all(len({hear(g, m) for m in members}) == 1 for g in game.guesses):
        return 0
    weights = tuple(map(weight.get, members))
    if opening and opening[0] not in legal:
        return inf
    position = replace(game, answers=tuple(members), weights=weights, max_guesses=min(left, 20) or 1)
    if game.objective != "wins":
        return least_total(position, len(members) + 3 if left == NO_CAP else left, opening, legal)
    wins = most_wins(position, opening, legal)
    return inf if wins is None else sum(weights) - (wins if left else 0)
