"""Choose a guess where the exact search is out of reach.

The guesses with the best quick scores are played out against the same sampled secrets. After each round the
worse half goes, so most of the work is spent on telling the best few apart. The quick score counts as some
rollouts of its own, which keeps a short search from following noise.
"""

import numpy as np

from guesstree.compiler.kernels.boards.state import BARRED, SCORE_UNIT
from guesstree.compiler.search.boards.position import Line, Position
from guesstree.compiler.search.boards.sampling import Sampler

SHORTLIST = 48
_PROBES = 256  # for one guess. Several share a somewhat longer list.
_MODELS = 4
_SCORE_AS_ROLLOUTS = 150
_LOST_GAME = 10  # in misses. More would let one unlucky sample decide.
_PILOT = 8
_FEWEST_ROLLOUTS = 50  # for each guess on average. Where they are dear, fewer guesses are played out.
_MOST_ROLLOUTS = 50_000  # for one guess in one round
_ROLLOUTS_A_SET = 8  # More than so many for each set of secrets tell little more.


def best_scored(scores: np.ndarray, count: int) -> np.ndarray:
    """The best columns that may be played, the best first, and of equals the earlier."""
    keys = scores.astype(np.int64) << 32 | np.arange(len(scores))
    keys = np.sort(np.partition(keys, count)[:count] if count < len(keys) else keys)
    return keys[keys >> 32 < BARRED] & 0xFFFFFFFF


class _Rollouts:
    """Rollouts that choose their later guesses among few: the candidates, and some probes.

    Those are the probes that best follow the guesses to be played out. The probes that score best at the
    position itself would be of little use, as they ask much the same as those guesses.
    """

    def __init__(self, position: Position, work: int) -> None:
        self._position, self._start, self._allowed = position, position.work, work
        self._following: dict[int, np.ndarray] = {}
        self._narrow, self._columns = position, position.columns
        self.count = self.work = self._copied = 0

    @property
    def affordable(self) -> int:
        """How many more rollouts the work allows, to judge by those so far."""
        spent = self._position.work - self._start + self._copied + self.work
        return (self._allowed - spent) * self.count // self.work

    def prepare(self, guesses: list[int]) -> None:
        """Choose the probes for these guesses, from a few of them."""
        position, models = self._position, guesses[:: -(-len(guesses) // _MODELS)]
        for guess in models:
            if guess not in self._following and (position.work - self._start) * 5 <= self._allowed:
                scores = position.scores(after=guess)
                scores[position.columns] = BARRED
                self._following[guess] = best_scored(scores, _PROBES)
        lists = [self._following[guess] for guess in guesses if guess in self._following]
        lists = lists or list(self._following.values())
        probes = (best[: _PROBES * 3 // (len(lists) + 2)] for best in lists)
        self._columns = np.unique(np.concatenate((*probes, position.columns, guesses)))
        self._narrow = position.narrowed(self._columns)
        self._copied += len(self._columns) * len(position.columns)

    def play(self, guess: int, secrets: np.ndarray) -> Line:
        before = self._narrow.work
        line = self._narrow.roll_out(int(np.searchsorted(self._columns, guess)), secrets)
        self.count, self.work = self.count + len(secrets), self.work + self._narrow.work - before
        return line


def look_ahead(position: Position, scores: np.ndarray, guesses: np.ndarray, work: int) -> list[Line]:
    """Some guesses from the best down, each with estimates of its cost and of its chance to pass the cap."""
    rollouts, sampler = _Rollouts(position, work), Sampler(position)
    rollouts.prepare(guesses.tolist())
    while not rollouts.count or (rollouts.count < _PILOT and rollouts.work * _PILOT < work):
        rollouts.play(guesses[0], sampler.draw(1))  # This shows what a rollout takes.
    guesses = guesses[: max(rollouts.affordable // _FEWEST_ROLLOUTS, 1)]

    priors, totals = scores[guesses] / SCORE_UNIT * _SCORE_AS_ROLLOUTS, np.zeros((len(guesses), 2))
    alive, each, best, worse = np.arange(len(guesses)), 0, list[Line](), list[Line]()
    rounds = max((len(guesses) - 1).bit_length(), 1)
    for done in range(rounds):
        if done and done % 2 == 0:
            rollouts.prepare(guesses[alive].tolist())
        share = rollouts.affordable // ((rounds - done) * len(alive))
        count = max(min(share, _MOST_ROLLOUTS, _ROLLOUTS_A_SET * position.secret_sets), 1)
        secrets, each = sampler.draw(count), each + count
        for index in alive.tolist():
            line = rollouts.play(guesses[index], secrets)
            totals[index] += line.cost * count, line.loss * count
        merits = priors[alive] + totals[alive, 0] + _LOST_GAME * totals[alive, 1]
        alive = alive[np.argsort(merits, kind="stable")]
        lines = [Line(int(guesses[index]), *(totals[index] / each).tolist()) for index in alive]
        alive = alive[: (len(alive) + 1) // 2]
        best, worse = lines[: len(alive)], lines[len(alive) :] + worse
    return best + worse
