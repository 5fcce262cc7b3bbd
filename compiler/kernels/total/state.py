"""The kernel's records and constants. `common/game.py` says how answers and guesses are numbered."""

from guesstree.compiler.kernels.common.game import TreeThread
from guesstree.compiler.kernels.common.symmetry import Symmetries
from guesstree.compiler.kernels.common.views import Candidates, Grid
from guesstree.compiler.lang.linking import inlined
from guesstree.compiler.lang.memory import (
    I32s,
    I64s,
    Record,
    U16s,
    claimer,
)

INFINITE = 1 << 60  # the cost of candidates that cannot be finished in the guesses left
INTERRUPTED = -1  # in place of a cost: the search was stopped, and the value means nothing
NO_GUESS = -1
HOPELESS = 0xFFFF  # in place of a guess's slack: it cannot finish in the guesses left

NORMAL, HARD, STRICT = range(3)  # Search.mode
FLOOR, SCANNED, EXACT = range(3)  # Position.known: where its bound comes from
COST, TREE, FIRST_TREE, QUICK_TREE, OPENERS, BOUNDS, NEXT_WORDS, CEILING = range(8)  # Task.kind

# Search.pruning: a bit for each rule that may be switched off without changing any result.
PRUNING_RULES = (
    "MEMO",
    "SCAN_BOUND",
    "CAPACITY",
    "SHORTCUT",
    "DOMINANCE",
    "SYMMETRY",
    "FAMILY",
    "LAYERS",
    "BULK",
    "KNOTS",
    "RANKS",
    "HUFFMAN",
    "FORKS",
    "FORMS",
    "CEILINGS",
    "PRICES",
)
_BITS = [1 << bit for bit in range(len(PRUNING_RULES))]
MEMO, SCAN_BOUND, CAPACITY, SHORTCUT, DOMINANCE, SYMMETRY, FAMILY, LAYERS, BULK, KNOTS = _BITS[:10]
RANKS, HUFFMAN, FORKS, FORMS, CEILINGS, PRICES = _BITS[10:]
ALL_PRUNING = (1 << len(PRUNING_RULES)) - 1

# The usual settings. `Search` says what each means.
FEW_REPLIES = 32  # games with up to this many replies count every part's size
CENSUS_SHARE = 0.45  # but not to estimate a part of up to this share of the replies squared
CEILING_LEVELS, NO_CEILING = 8, 0xFFFF  # `Search.ceilings` are for fewer guesses than this, and start so high
PAIRWISE_LIMIT, NARROW_COST, BULK_SIZE, LEAST_BULK, KNOT_SIZE = 32, 100, 10, 64, 40


class View(Grid):
    most_parts: I32s  # for each 64 columns, a limit on the parts that one of them makes of all rows
    constraints: int  # how much of the constraint stack its columns are known to meet
    holders: I64s  # at the root and in hard mode: for each feature of an answer, the columns that have it
    words: int  # the length of one such bit set, a multiple of 8


class Position(Candidates):
    """Candidates, with all else that their cost depends on, and what is known of that cost."""

    table: View
    left: int  # guesses left
    constraints: int  # the height of the constraint stack
    partial: int  # 1 if it may leave out answers that fit the replies so far; see `positions.py`
    bound: int  # a lower bound on the cost, or the cost itself
    known: int
    guess: int  # a best guess, once the cost is exact


class Form(Position):
    """A position's image under a change of places and letters, which has no members. See `forms.py`."""

    order: I32s
    renamed: I32s
    order_back: I32s  # these two undo the change
    renamed_back: I32s


class Node(Record):
    """A position whose guesses are being tried.

    A guess costs at least `base + lightest * slack[column]`, less its weight if it can win.
    """

    position: Position
    weight: int
    lightest: int
    base: int
    slack: U16s
    loss: U16s  # for each column, with unequal weights; see `losses.py` and `ranks.py`
    loss_base: int  # what a guess costs besides its loss
    loss_unit: int  # the weight that one of `loss` stands for, or 0 if there are no losses
    largest: U16s  # for each column, no more than the size of its largest part
    has_largest: int
    most_parts: U16s  # for each column, no less than the number of its parts
    score: I32s  # for each column; the least is tried first
    has_spread: int  # 1 if the scan scored the guesses, else their slack does
    capacity: I32s  # the most candidates that 0, 1, 2... guesses can single out
    levels: int  # how many of those are known
    depth: I32s  # for any part, the fewest guesses that its heaviest, second heaviest... member can take
    charge: I32s  # and what each of them adds to the part's cost at least, for each unit of its weight
    moves: I64s  # a heap of the guesses not yet tried
    move_count: int
    queued: int  # guesses that score less than this have been queued or passed over
    tried: int  # guesses tried so far
    last_score: int  # of the guess in hand
    forced: int  # 1 if the guess is given, and is played even if it tells nothing
    passed: int  # the least bound among the guesses passed over
    surveyed: int  # 1 once the parts of its queued guesses have been scanned in bulk
    narrowed: int
    renumbered: I32s  # once narrowed: each scanned column's place in the new view, or NO_GUESS
    own: I64s  # for each row of the scanned view, the weight that guessing it would win
    rows: int
    width: int  # of the scanned view
    work: int  # Search.work, less its corrections, when the node was opened
    parts: Position  # those that need a search, under the guess in hand, largest first
    part_count: int
    sorted_members: I32s  # the members, part by part


class Layer(Record):
    """The heaviest candidates of a position, each with the same slice of its weight. See `layers.py`."""

    size: int
    weight: int


class Surveyed(Record):
    """One guess of a survey. See `survey.py`."""

    column: int
    move: int  # its entry in the node's queue
    bound: int
    parts_left: int  # in its list of parts, which are taken from the end
    rows_left: int  # in that list too


class Search(TreeThread):
    """One thread's whole state."""

    # The game, shared and read-only.
    root: View
    lean: View  # the same rows, without the guesses that are dominated from the start; or the root itself
    replies: int  # reply ids lie below this
    most_parts: int  # no guess makes more parts than this
    by_features: int  # 1 for a built-in rule; any other has no features, letters or families
    all_features: int
    subsets_cost_less: int  # 1 if a tree for some candidates is sure to serve each subset of them
    symmetries: Symmetries
    families: I32s  # for each answer and place, an id shared by the answers that differ only there
    length: int
    answer_keys: I64s  # two random words for each answer
    constraint_keys: I64s  # two for each feature or guess
    left_keys: I64s  # two for each number of guesses left

    # Shared and written.
    busy: I64s
    ceilings: I32s  # for each reply and number of guesses; see `ceilings.py`
    ceiling_levels: int  # 0 while there are none

    # Settings.
    pruning: int
    few_replies: int  # 1 to count every part's size, and not only the parts
    census_size: int  # with few replies, a part up to this size is estimated without those sizes
    pairwise_limit: int  # the most candidates to compare pair by pair
    narrow_cost: int  # work per column that a node does before it narrows its view
    in_bulk: int  # 1 if the game suits `bulk.py`
    bulk_size: int  # smaller parts are quicker to scan one by one
    least_bulk: int  # fewer parts than this are not worth a scan in bulk
    knot_size: (
        int  # positions of this size and more may be settled by knots; INFINITE if the game does not suit
    )
    shared_size: int  # positions of this size and more are shared with other threads

    # The task in hand.
    any_tree: int  # 1 if any tree within the cap will do. All weights are then 0, and else none is.
    weight: I64s
    even: int  # 1 if all weights are equal
    beam: int  # guesses to try at a position, or 0 for all
    exact_size: int  # positions up to this size try all guesses in any case
    salt0: int  # added to every key, to keep apart the results under different weights
    salt1: int
    beam_salt0: int  # added to the keys of beamed positions, to keep apart the results of different beams
    beam_salt1: int

    # This thread's own.
    constraints: I32s
    part_size: I32s  # for each reply; all zero between uses
    column_of: I32s  # for each guess or answer; all zero between uses
    family_size: I32s  # likewise, for each family
    knots: I32s  # see `knots.py`
    knot_count: int
    corrections: int  # the part of `work` that has no say in when to narrow a view


class Step(Record):
    """A step of a tree. There is one for the root, and one for each part that needs a search."""

    guess: int
    parent: int  # the index of the step above, or -1 at the root
    start: int  # where its candidates begin in `Task.members`
    size: int
    depth: int  # guesses made since the root
    own_worst: int  # the most guesses from here on that a member of its small parts takes


class Opener(Record):
    """A first guess that might fit the cap."""

    guess: int
    bound: int  # no tree that opens with it costs less
    twin: int  # the guess that stands for it by symmetry, which may be itself; NO_GUESS if it is dominated


class Task(Record):
    """What Python asks of the kernel, and the answer."""

    kind: int
    members: I32s  # answer ids, rising; a tree reorders them so that each step's members are a slice
    size: int
    path: I32s  # the guesses that led here
    path_length: int
    left: int
    cutoff: int
    least: int  # it is proven to cost no less, so the first tree at this cost ends the search
    opener: int  # the guess to open with, or NO_GUESS
    root_only: int  # 1 to find only the tree's first step

    cost: int  # as `solve` returns it
    steps: Step  # of the tree, each after its parent
    step_count: int
    openers: Opener  # most promising first; for BOUNDS, Python gives their guesses
    opener_count: int
    kept: I64s  # with the openers: a bit for each guess that is not dominated
    taken: I32s  # for each place in `members`, the guesses that the tree takes
    least_worst: int  # with the openers: no tree takes fewer guesses at worst
    most_parts: int  # with the openers: the most parts that any makes


claim_views = claimer(View)
claim_positions = claimer(Position)
claim_forms = claimer(Form)
claim_layers = claimer(Layer)
claim_surveyed = claimer(Surveyed)
claim_nodes = claimer(Node)


@inlined
def correct_work(s: Search, work: int) -> None:
    """Bring the count of work nearer to the time taken, for a budget. The search does the same either way."""
    s.work, s.corrections = s.work + work, s.corrections + work
