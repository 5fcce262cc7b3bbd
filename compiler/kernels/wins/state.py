"""The records of the kernel.

A position is a `View`, some of its rows (the members, heaviest first) and a number of splits. A *split* is a
guess whose reply can still be used: every guess under `identify`, and all but the last under `guess`. The
position's *loss* is the least weight that a tree fails to find in time.
"""

from guesstree.compiler.kernels.common.game import TreeThread
from guesstree.compiler.kernels.common.thread import cut_short, has_room
from guesstree.compiler.kernels.common.views import Candidates, Grid
from guesstree.compiler.lang.linking import inlined
from guesstree.compiler.lang.memory import I32s, I64s, Record, U16s

NO_TREE = 1 << 41  # more than any loss: the game cannot be finished, however many guesses it is given
NO_GUESS = -1
NORMAL, HARD, STRICT, STRICT_BY_TABLE = range(4)
SOLVE, LIST, SURVEY, CHOOSE, RENUMBER = range(5)  # the kinds of `Task`

PRUNING_RULES = "capacity", "memo", "dominance", "duplicates", "survey", "neighbours", "subsets", "shortcut"
CAPACITY, MEMO, DOMINANCE, DUPLICATES, SURVEYS, NEIGHBOURS, SUBSETS, SHORTCUT = (
    1 << i for i in range(len(PRUNING_RULES))
)
ALL_PRUNING = (1 << len(PRUNING_RULES)) - 1

# The usual settings. `Search` says what each means.
SURVEY_SIZE, LEAST_SURVEY, NARROW_SIZE, PAIRWISE_LIMIT, FEW_REPLIES = 12, 64, 24, 64, 24

_SMALL_CLAIMS = 4096  # bytes for the records that a function claims beside its tables, and for rounding up


class View(Grid):
    replies: I32s  # for each column, more than any of its cells
    key0: int  # these stand for the legal guesses
    key1: int


class Part(Candidates):
    """The candidates that give one reply."""

    loss: int  # a lower bound, unless it is exact
    exact: int


class Census(Record):
    """What each guess of a view makes of a position."""

    parts: U16s
    spread: I32s  # the sum of size x log2(size) over the parts, in 256ths
    largest: I32s  # for each block of columns, the marks of the largest parts
    excess: U16s  # how many members are beyond the capacity of their parts
    known: I64s  # the losses of the parts that a survey has scanned, which the excess then leaves out
    bound: I64s
    lightest: I64s  # for each excess, the least weight that it loses
    capacity: int  # into how many sets the splits that follow this one can divide any of its parts
    floor: int  # the least loss of the position


class Search(TreeThread):
    """One thread's view of the game."""

    root: View
    weight: I64s
    even: int  # whether all weights are equal
    may_stick: int  # whether a position can be impossible to finish
    holders: I64s  # for each feature of an answer, a bit for each guess that has it
    words: int  # in such a set of bits
    fits_stride: int
    answer_keys: I64s
    guess_keys: I64s
    split_keys: I64s
    played: I32s  # for each opener, whether the exact search has begun on it
    pruning: int
    survey_size: int  # smaller parts are not scanned in bulk
    least_survey: int  # nor are fewer than this
    narrow_size: int  # smaller positions are not searched for dominated guesses
    pairwise_limit: int
    few_replies: int

    beam: int  # how many guesses to try at a position, or 0 for all
    salt: int  # sets the keys of a beam's results apart
    place: I32s  # room for a number for each answer
    # These are all zero between uses.
    tally: I32s  # for each reply
    lane_tally: U16s  # for each reply and lane


class Task(Record):
    """What Python asks, and what it is told."""

    kind: int
    members: I32s  # rising answer ids
    size: int
    path: I32s  # the guesses so far
    path_length: int
    splits: int  # below zero past the cap
    cutoff: int
    guess: int  # to SOLVE with, if any; and the one that CHOOSE chose
    hasty: int  # for CHOOSE: whether any fair guess will do
    capacity: int  # of the parts of an opener: written by LIST, and read by SOLVE
    loss: int
    openers: I32s  # written by LIST, and read by SURVEY
    bounds: I64s
    opener_count: int


@inlined
def may_claim(s: Search, size: int) -> bool:
    """Whether to go on, and claim this many bytes. If the stack lacks them, this asks for a larger one."""
    return has_room(s, size + _SMALL_CLAIMS) and not cut_short(s)


@inlined
def counts_suffice(s: Search) -> bool:
    """Whether, with one split left, the guess that makes the most parts is sure to be best and playable."""
    return s.even != 0 and s.final != 0 and s.withholds == 0
