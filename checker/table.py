"""A game as numbers. A row is an answer, heaviest first, and a column is a guess, in the game's order."""

import hashlib
import random
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from guesstree.player import Game, InputError
from guesstree.player.errors import InternalError
from guesstree.player.rules.game import withheld

NORMAL, HARD, STRICT = range(3)
COUNTED_AT_ONCE = 2048  # claims
_MOST_CELLS = 1 << 30
_CELLS_COMPARED = 200_000  # with the plain rules: all of a small game's, and a sample of a large game's


class Table(NamedTuple):
    cells: np.ndarray  # by row and column: a number for the reply, to be compared only within a column
    replies: np.ndarray  # the same by column and row
    fits: np.ndarray  # by demand and column: the reply in strict mode, or in hard 1 if it has the feature
    weights: np.ndarray
    word_of: np.ndarray  # each row's first word as a column, or -1 if it is no guess
    row_of: np.ndarray  # each column's row, or -1 if it is no answer
    withheld: np.ndarray  # for each column
    letters: np.ndarray  # by column and place. Only the built-in rules have any.
    features: np.ndarray  # by column: each letter in its place, and the first, second... copy of each letter
    opening: np.ndarray  # columns
    most_replies: int  # to one guess
    mode: int
    must_play: bool  # whether the secret has to be played
    counts_losses: bool  # whether a cost is the weight that misses the cap, and not the total
    subsets_cost_less: bool  # whether a subset never costs more, which holds if no answer is withheld


def check_has_rule(game: Game) -> None:
    if not game.has_rule:
        raise InputError("a certificate needs the tree's rule; give it again, as --feedback FILE.py:NAME")


def build_table(game: Game, opening: tuple[str, ...], on_guess: Callable[[], None] = lambda: None) -> Table:
    """`on_guess` is called before each guess is scored, and may stop the work by raising."""
    secrets = game.answers + (game.guesses if game.mode == "strict" else ())
    if len(game.guesses) * len(secrets) > _MOST_CELLS or len(secrets) > 0xFFFF:
        raise InputError("this game is too large for a certificate")
    spelt = [game.spell(word) if game.rule.by_features else () for word in game.guesses + secrets]
    alphabet = {letter: number for number, letter in enumerate(sorted({c for word in spelt for c in word}))}
    letters = np.array([[alphabet[letter] for letter in word] for word in spelt], np.int64)
    by_place = letters[len(game.guesses) :].T.astype(np.int32, "C")
    replies = _replies(game, secrets, letters[: len(game.guesses)], by_place, on_guess)

    classes: dict[object, list[int]] = {}  # Under identify, answers that no guess tells apart are one row.
    for i in range(len(game.answers)):
        classes.setdefault(i if game.finish == "guess" else replies[:, i].tobytes(), []).append(i)
    weights = np.array(game.weights or [1] * len(game.answers), np.int64)
    rows = sorted(classes.values(), key=lambda answers: -weights[answers].sum())
    row_of = {game.answers[i]: row for row, answers in enumerate(rows) for i in answers}

    barred = withheld(game)  # A withheld word that is neither an answer nor forced can never be played.
    kept = [i for i, w in enumerate(game.guesses) if w not in barred or w in row_of or w in opening]
    column_of = {game.guesses[i]: column for column, i in enumerate(kept)}
    fits = replies[:, len(game.answers) :][np.ix_(kept, kept if game.mode == "strict" else [])]
    replies, letters = replies[np.ix_(kept, [answers[0] for answers in rows])], letters[kept]
    letters = np.asarray(np.searchsorted(np.unique(letters), letters))  # Some may have gone with their words.
    copies = np.tril(letters[:, :, None] == letters[:, None, :], -1).sum(axis=2)
    places = np.arange(letters.shape[1]) + np.zeros_like(copies)
    features = np.hstack([2 * places, 2 * copies + 1]) * len(alphabet) + np.hstack([letters, letters])
    if game.mode == "hard":
        fits = np.zeros((features.max() + 1, len(kept)), np.uint16)
        fits[features, np.arange(len(kept))[:, None]] = 1
    return Table(
        cells=np.ascontiguousarray(replies.T),
        replies=np.ascontiguousarray(replies),
        fits=np.ascontiguousarray(fits),
        weights=np.array([weights[answers].sum() for answers in rows]),
        word_of=np.array([column_of.get(game.answers[answers[0]], -1) for answers in rows]),
        row_of=np.array([row_of.get(word, -1) for word in column_of], np.int64),
        withheld=np.array([word in barred for word in column_of], bool),
        letters=letters,
        features=features,
        opening=np.array([column_of[word] for word in opening], np.int64),
        most_replies=int(replies.max(initial=0)) + 1,
        mode=("normal", "hard", "strict").index(game.mode),
        must_play=game.finish == "guess",
        counts_losses=game.objective == "wins",
        subsets_cost_less=barred.isdisjoint(game.answers),
    )


def can_count(t: Table) -> bool:
    """Whether the rule of `counting.py` holds, and its counts fit a byte."""
    return t.must_play and t.most_replies < 255


def digest(game: Game, t: Table) -> str:
    rules = f"{game.feedback} {game.mode} {game.finish} {game.objective} {game.max_guesses or 0}"
    numbers = np.hstack([t.weights, t.row_of, t.withheld, t.letters.ravel()]).astype("<i8")
    return hashlib.sha256(rules.encode() + numbers.tobytes()).hexdigest()


def _replies(
    game: Game,
    secrets: tuple[str, ...],
    guesses: np.ndarray,
    by_place: np.ndarray,
    on_guess: Callable[[], None],
) -> np.ndarray:
    """Every reply, by guess and secret. A built-in rule is scored here, and held against the plain one."""
    replies = np.empty((len(guesses), len(secrets)), np.uint16)
    compared, heard = min(_CELLS_COMPARED // len(guesses) + 1, len(secrets)), set()
    for guess, word in enumerate(game.guesses):
        on_guess()
        if game.rule.by_features:
            codes, sample = (
                _score(game, guesses[guess].astype(np.int32), by_place),
                random.sample(range(len(secrets)), compared),
            )
            heard |= {(codes[i], game.reply(word, secrets[i])) for i in sample}
        else:
            numbers: dict[str, int] = {}
            codes = np.array([numbers.setdefault(game.reply(word, s), len(numbers)) for s in secrets])
        replies[guess] = np.unique(codes, return_inverse=True)[1]
    if not len(heard) == len(dict(heard)) == len({reply for _, reply in heard}):
        raise InternalError("the checker's replies differ from those of the plain rules")
    return replies


def _score(game: Game, guess: np.ndarray, secrets: np.ndarray) -> np.ndarray:
    green = secrets == guess[:, None]
    yellow = np.zeros_like(green)
    for letter in set(guess):
        unmatched = ((secrets == letter) & ~green).sum(axis=0, dtype=np.int8)
        for place in np.flatnonzero(guess == letter):
            yellow[place] = ~green[place] & (unmatched > 0)
            unmatched -= yellow[place]
    if game.feedback == "wordle":
        codes = sum(3**place * (2 * green[place] + yellow[place]) for place in range(len(guess)))
    else:
        per_green, per_yellow = {"matches": (1, 0), "jotto": (1, 1), "pegs": (100, 1)}[game.feedback]
        codes = per_green * green.sum(axis=0) + per_yellow * yellow.sum(axis=0)
    return np.where(green.all(axis=0) & (game.finish == "guess"), -1, codes)
