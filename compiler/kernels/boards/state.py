"""The records that the kernel for several boards works on."""

from guesstree.compiler.kernels.common.thread import Thread
from guesstree.compiler.lang.linking import inlined
from guesstree.compiler.lang.memory import Cells, I32s, I64s, Record, U16s, claimer

UNCAPPED = -1  # in place of the misses that may still be made
NO_LINE = 1e300  # the cost where no line of play is below the cutoff
LOST_GAME = 1000.0  # What the exact search adds for a game that passes the cap.
ROUNDING = 1e-10  # Costs that are closer than this are equal.
BARRED = 1 << 30  # the score of a guess that may not be played
SCORE_UNIT = 1 << 20  # the score of one miss
RESULT_UNIT = 10**9  # The caller reads results as multiples of one in this many.
WEIGHT_UNIT = 2.0**-20  # Weights are scaled by this, so that a product of 32 of them fits a float.

WORK_A_SECOND = 500_000_000  # about what one core does
SHORTLIST = 48  # the most guesses that get a closer look
MOST_EXACT_ROWS = 1_000


class Group(Record):
    """Boards that have the same candidates."""

    members: I32s  # the rows of the candidates, heaviest first
    size: int
    boards: int
    mass: float  # the sum, over all sets of secrets, of the product of their weights
    easiest: float  # the chance that the heaviest candidate is a secret
    key0: int
    key1: int


class Entry(Record):
    """What is known of a position's cost."""

    key0: int
    key1: int
    cost: float
    loss: float
    worst: int  # or -1 if the cost is only a lower bound


class Real(Record):
    value: float


class Search(Thread):
    """The candidates of a position as rows, and the guesses as columns. Its work is in about nanoseconds.

    The heaviest row comes first. The first columns are the rows' own words, in the same order.
    """

    cells: Cells
    width: int  # a multiple of 64
    replies: int
    barred: I32s  # for each column, 0 or BARRED
    weight: I64s
    kin: I32s  # Rows have the same number here if only withheld words tell them apart.
    keys: I64s  # two random numbers for each row
    tally: U16s  # zeros, 64 for each reply
    sums: Real  # room for `products`

    entries: Entry  # the table of results
    entry_mask: int
    must_keep_cap: int
    uses_bounds: int

    # What goes with the cost that the exact search last returned.
    loss: float  # the chance to pass the cap
    worst: int  # the most misses
    guess: int

    frame: int  # the most bytes that one position claims


class Position(Record):
    """The position that the advice is for."""

    groups: Group
    count: int  # of the groups
    rows: int
    boards: int
    spare: int  # the misses that the cap allows, or UNCAPPED
    secret_sets: float  # in how many ways the secrets can be chosen


class Line(Record):
    """A guess, and what play from it costs."""

    guess: int  # or -1 for no line
    cost: float
    loss: float  # the chance to pass the cap
    worst: int  # the most misses, or -1 for an estimate
    rank: float  # by which lines are sorted, the least first
    score: int


class Verdict(Record):
    """The advice, in the terms of `guesstree.companion.BoardsAdvice`."""

    guess: int
    expected: int  # in result units
    guaranteed: int  # or 0 if nothing is
    proven: int
    within_cap: int
    chance: int  # in result units
    cap_ruled_out: int


class Trial(Record):
    """One guess at one position, while its outcomes are gone through."""

    groups: Group
    count: int
    parts: Group
    starts: I32s  # the first part of each group, and then the end
    later: I32s  # for each part, the members of its group in later parts
    outcome: Group
    guess: int
    spare: int
    cutoff: float
    cost: float  # exact for the outcomes that are done, and a lower bound for the others
    loss: float
    worst: int


claim_groups, claim_trials = claimer(Group), claimer(Trial)
claim_lines, claim_reals = claimer(Line), claimer(Real)


@inlined
def reply(s: Search, row: int, guess: int) -> int:
    return s.cells[row * s.width + guess]
