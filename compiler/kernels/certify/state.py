"""The certifier's records. Rows and guesses are numbered as in `checker/table.py`."""

from guesstree.compiler.kernels.common.symmetry import Symmetries
from guesstree.compiler.kernels.common.thread import Thread
from guesstree.compiler.lang.memory import Cells, I32s, I64s, Record, U16s, claimer

INTERRUPTED = -1  # in place of a cost
UNSCANNED = -1  # in place of `Position.scanned`
COVERS = -2  # A cover's `Use.guess` is this, less the guess that makes it.
EXPLAIN, FILE = range(2)  # `Task.kind`


class Position(Record):
    members: I32s  # rows, rising
    size: int
    legal: I32s  # guesses, rising; its parent's, until it is entered
    width: int
    demands: int  # the height of the stack of demands
    left: int
    forced: int  # how many words of the opening are still to come
    key0: int
    key1: int
    floor: int  # what its parent's floor charges for it
    scanned: int  # a bound that a claim reaches without using another, such as its guesses' least floor
    bound: int
    exact: int  # 1 if the bound is the cost


class Node(Record):
    """A position that has been scanned. Its columns are places in `position.legal`."""

    position: Position
    weight: int
    floors: I64s  # for each column
    prices: I32s  # for each rank, how many times the floors charge its weight
    last: U16s  # for each column, the rank of the last member
    pairs: I32s  # for each column, the pairs of members that it leaves together
    most_parts: int
    moves: I64s  # a heap of the columns still to try
    move_count: int
    passed: int  # the least bound of the guesses that are ruled out
    alive: I64s  # with knots or covers: a bit for each guess that none rules out
    alive_count: int
    by_knots: int
    by_covers: int
    parts: Position  # under the guess in hand, those whose floor may be short of their cost, largest first
    part_count: int


class Use(Record):
    """A bound that one claim needs of a part, or of a knot."""

    user: int
    guess: int  # NONE for a knot, and lower for a cover
    member: int  # the part's first, or where the knot begins in `Task.knots`
    size: int
    left: int
    forced: int
    key0: int
    key1: int
    bound: int
    scanned: int


class Task(Record):
    """For each of some claims: write down what it rests on, or file it as known without a scan."""

    claims: I64s  # the certificate's table so far
    indexes: I64s
    count: int
    kind: int
    share: int  # only the guesses with this remainder, on division by `shares`, are ruled out
    shares: int
    done: int  # it ends early if the room for its results may run out
    cost: int  # of the last claim's position if that is less than its bound, else a bound
    failed: int  # 1 if it is less, which ends the task
    uses: Use
    use_count: int
    knots: I32s
    knot_words: int
    renamings: I64s  # rows of the certificate's table
    renaming_words: int
    room: int  # it takes no further claim once any of the three has this many


class Prover(Thread):
    """One thread's whole state."""

    # The game, shared and read-only.
    cells: Cells
    stride: int
    rows: int
    width: int
    counting: I32s  # 0, 1, 2... for all the rows or all the guesses
    replies: int
    weight: I64s
    word_of: I32s
    row_of: I32s
    withheld: I32s
    withholds: int
    must_play: int
    counts_losses: int
    may_stick: int  # 1 if a position past the cap of `wins` can be impossible to finish
    mode: int
    features: I32s
    feature_count: int
    fits: U16s
    opening: I32s
    opening_length: int
    symmetries: Symmetries
    row_keys: I64s  # two random words for each row
    demand_keys: I64s
    any_tree: int  # 1 if all that is asked is whether there is a tree. Every tree then costs 0.
    least_for_knots: int  # the guesses that a node must have to try for knots or covers to pay
    least_for_symmetry: int  # the members that it must have for symmetry to pay

    # Shared and written.
    busy: I64s

    # This thread's own.
    task: Task
    demands: I32s
    part_size: I32s  # for each reply; all zero between uses
    is_member: I32s  # for each row; all zero between uses
    knots: I32s
    knot_count: int
    scans: int


claim_positions, claim_nodes = claimer(Position), claimer(Node)
