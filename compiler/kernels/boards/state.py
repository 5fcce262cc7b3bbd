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
RESULT_UNIT = 1 << 44  # Python reads results as multiples of one in this many.
WEIGHT_UNIT = 2.0**-20  # Weights are scaled by this, so that a product of 32 of them fits a float.

SCORE, SCORE_AFTER, ROLL_OUT, TRY, SOLVE, BOUNDS = range(6)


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
    """The candidates of a position as rows, and the guesses as columns. Its work is in about nanoseconds."""

    cells: Cells
    offset: I64s  # where each row starts in the cells
    width: int  # a multiple of 64
    replies: int
    barred: I32s  # for each column, 0 or BARRED
    column: I32s  # of each row's own word
    weight: I64s
    kin: I32s  # Rows have the same number here if only withheld words tell them apart.
    keys: I64s  # two random numbers for each row
    tally: U16s  # zeros, 64 for each reply
    sums: Real  # room for `products`

    bit_cost: int  # of one board's uncertainty, in score units
    shared_bit_cost: int  # and this much more, divided by the open boards

    entries: Entry  # the table of results
    entry_mask: int
    must_keep_cap: int
    uses_bounds: int

    # What goes with the cost that the exact search last returned.
    loss: float  # the chance to pass the cap
    worst: int  # the most misses
    guess: int

    frame: int  # the most bytes that one position claims


class Task(Record):
    kind: int
    sizes: I32s  # of the groups, whose members are the rows in order
    boards: I32s
    count: int
    rows: int
    spare: int  # the misses that the cap allows, or UNCAPPED
    guess: int
    cutoff: int
    scores: I32s
    bounds: U16s
    secrets: I32s  # for each rollout, a row for each board
    rollouts: int

    cost: int  # or -1 for no line
    loss: int
    worst: int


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


@inlined
def reply(s: Search, row: int, guess: int) -> int:
    return s.cells[s.offset[row] + guess]
