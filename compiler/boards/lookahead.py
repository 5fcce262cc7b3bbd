"""Choose a guess where the exact search is out of reach.

The guesses with the best quick scores are played out against the same sampled secrets. After each round the
worse half goes, so most of the work is spent on telling the best few apart. The quick score counts as some
rollouts of its own, which keeps a short search from following noise.
"""

import numpy as np

from guesstree.compiler.boards.kernel.state import BARRED, SCORE_UNIT
from guesstree.compiler.boards.position import Line, Position
from guesstree.compiler.boards.sampling import Sampler

SHORTLIST = 48
_PROBES = 192  # Rollouts choose among the candidates and so many of the best guesses.
_SCORE_AS_ROLLOUTS = 150
_LOST_GAME = 10  # in misses. More would let one unlucky sample decide.
_PILOT = 8
_MOST_ROLLOUTS = 50_000  # for one guess in one round
_ROLLOUTS_A_SET = 8  # More than so many for each set of secrets tell little more.


def best_scored(scores: np.ndarray, count: int) -> np.ndarray:
    """The best columns that may be played, the best first, and of equals the earlier."""
    keys = scores.astype(np.int64) << 32 | np.arange(len(scores))
    keys = np.sort(np.partition(keys, count)[:count] if count < len(keys) else keys)
    return keys[keys >> 32 < BARRED] & 0xFFFFFFFF


def look_ahead(position: Position, scores: np.ndarray, guesses: np.ndarray, work: int) -> list[Line]:
    """Some guesses from the best down, each with estimates of its cost and of its chance to pass the cap."""
    columns = np.unique(np.concatenate((best_scored(scores, _PROBES), position.columns, guesses)))
    narrow, sampler = position.narrowed(columns), Sampler(position)
    priors, totals = scores[guesses] / SCORE_UNIT * _SCORE_AS_ROLLOUTS, np.zeros((len(guesses), 2))
    alive, places = np.arange(len(guesses)), np.searchsorted(columns, guesses).tolist()
    narrow.roll_out(places[0], sampler.draw(_PILOT))
    played, each, worse = _PILOT, 0, list[Line]()
    for rounds in range(max((len(guesses) - 1).bit_length(), 1), 0, -1):
        affordable = (work - narrow.work) * played // (narrow.work * rounds * len(alive))
        count = max(min(affordable, _MOST_ROLLOUTS, _ROLLOUTS_A_SET * position.secret_sets), 1)
        secrets = sampler.draw(count)
        for index in alive.tolist():
            line = narrow.roll_out(places[index], secrets)
            totals[index] += line.cost * count, line.loss * count
        played, each = played + count * len(alive), each + count
        merits = priors[alive] + totals[alive, 0] + _LOST_GAME * totals[alive, 1]
        alive = alive[np.argsort(merits, kind="stable")]
        lines = [Line(int(guesses[index]), *(totals[index] / each).tolist()) for index in alive]
        alive = alive[: (len(alive) + 1) // 2]
        best, worse = lines[: len(alive)], lines[len(alive) :] + worse
    return best + worse
