"""The kernel's records and constants.

Weights and costs are integers. A row that goes down several branches takes its weight divided by their
number, rounded up. The caller scales the weights so that nothing is rounded if that fits in a word, and
otherwise as far as it can. Rounding up twice is rounding up once, so a row's weight depends only on which
questions were asked, and not on their order.
"""

from guesstree.compiler.kernels.common.thread import Thread
from guesstree.compiler.lang.memory import I32s, I64s, Record, claimer

INFINITE = 1 << 60  # the cost of rows that cannot be told apart with the questions that are left
WORK_A_SECOND = 2_000_000_000

UNSEEN, BOUNDED, EXACT = range(3)  # Position.known: what its bound is
COST, TREE, GREEDY, OPENERS, CROWDS, ADVICE = range(6)  # Task.kind

# Search.pruning: a bit for each rule that may be switched off without changing any result.
PRUNING_RULES = "MEMO", "INFORMATION", "TWINS", "FREE_REPLY", "ROOM"
MEMO, INFORMATION, TWINS, FREE_REPLY, ROOM = (1 << bit for bit in range(len(PRUNING_RULES)))
ALL_PRUNING = (1 << len(PRUNING_RULES)) - 1


class Member(Record):
    """A row in a position. Its key stands for the row and for the questions that have divided its weight."""

    row: int
    weight: int
    key0: int
    key1: int


class Position(Record):
    """Some rows, with all else that their cost depends on, and what is known of that cost."""

    members: Member  # by rising row
    size: int
    weight: int
    unasked: I32s  # The rows' cells are equal under any other question that has not been asked.
    unasked_count: int
    depth: int  # the questions that have been asked
    reply: int  # the last reply
    key0: int
    key1: int
    bound: int
    known: int
    guess: int  # An entry of the table of results has room for one, which keys do not use.


class Choice(Record):
    """A question that may be asked at a position."""

    question: int
    bits: float  # what its reply tells about the row, or a little more
    price: float  # its cost over the most bits that it can tell, here or at any later position
    bound: int  # on the position's cost if it is asked next
    shape0: int  # equal for questions that split the rows alike; 0 until it has been tried
    shape1: int


class Menu(Record):
    """What one scan of a position shows."""

    choices: Choice
    count: int
    unasked: I32s  # the questions under which the rows' cells differ, with those that are withheld
    unasked_count: int
    needed: float  # the bits that the replies must still tell, or a little less
    names: int  # how many leaves it takes to name all the rows, or fewer
    most_replies: int


class Split(Record):
    """The positions that a question leads to."""

    parts: Position
    count: int
    cost: int  # of the question itself, for the whole weight
    is_even: int  # 1 if no row's weight was divided


class Search(Thread):
    """The table. Rows of one name are neighbours."""

    rows: int
    questions: int
    cells: I32s  # a row for each question: the reply, or -1 - i if the replies are listed at `lists[i]`
    lists: I32s  # each is a count, and then so many rising replies. Equal cells have the same list.
    replies: int  # every reply is below this
    name: I32s  # for each row
    weight: I64s  # for each row
    cost: I64s  # for each question
    withheld: I32s  # for each question, 1 if it is asked only when it is forced
    is_rounded: int  # 1 if a weight may be rounded when it is divided
    crowd: I32s  # for each name, how many rows of other names could share a leaf with it. CROWDS fills it.
    pruning: int

    cap: int  # on the number of questions
    forced: I32s  # the first questions, which are asked whatever the replies
    forced_count: int
    is_free: int  # 1 if every question costs nothing, so that any tree within the cap is the best
    beam: int  # the most questions to try at a position, or 0 for all
    exact_size: int  # Positions of up to so many rows are solved exactly under a beam too.
    tally: I64s  # a word for each reply, all zero between uses


class Task(Record):
    kind: int
    members: I32s  # rising
    size: int  # or 0 for every row
    path: I32s  # the questions that lead to them
    path_length: int
    cutoff: int
    minimax: int  # for ADVICE
    work: int  # for ADVICE
    steps: I32s  # for each question of the tree: the step above it, the reply that leads to it, and itself
    most_steps: int
    values: I64s  # for OPENERS, two for each question: its bound and its rank

    step_count: int  # more than `most_steps` if the tree is too large
    cost: int
    worst: int
    lower_bound: int
    least_worst: int


claim_members, claim_positions, claim_choices = claimer(Member), claimer(Position), claimer(Choice)
claim_menus, claim_splits = claimer(Menu), claimer(Split)
