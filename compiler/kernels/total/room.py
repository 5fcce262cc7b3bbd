"""How much of a thread's working stack a position can claim, and whether the search may go on.

A claim cannot fail, so `may_go_on` checks beforehand that all claims up to the next such check will fit.
Those are the claims of one node, and of one scan of a part below it. The functions here add them up, term by
term. Every claim is held against that sum. One that passes it sets `Search.overran`, which voids the result.
"""

from guesstree.compiler.kernels.common.thread import cut_short, has_room
from guesstree.compiler.kernels.total.sorting import NETWORK_WORDS
from guesstree.compiler.kernels.total.state import NORMAL, Position, Search, Surveyed
from guesstree.compiler.lang.lanes import LANES
from guesstree.compiler.lang.linking import inlined, kernel

_LINE = 64  # each claim is rounded up to whole cache lines
_POSITION = (Position.size_in_bytes + _LINE - 1) // _LINE * _LINE
_SURVEYED = Surveyed.size_in_bytes
_RECORDS = (
    128 * _LINE
)  # the few nodes and views, and the rounding of the fewer than 64 claims that are made once
_SPARE_COLUMNS = 512  # rows are padded by up to 128 columns, and bit sets by up to 511


@inlined
def view_bytes(s: Search, width: int, size: int) -> int:
    """A view of its own for some candidates: `keep_columns`, `index_features` and the set of its columns."""
    columns = width + _SPARE_COLUMNS
    cells = s.cell_bytes * (size * (width + 2 * LANES) + LANES)
    guesses_and_parts, rows = (4 + 4 + 1) * columns, (4 + 4 + 4) * size
    bit_sets = (s.answer_features * s.reveals + 1) * columns // 8
    return cells + guesses_and_parts + rows + bit_sets + 10 * _LINE


@inlined
def rivals_bytes(s: Search, columns: int) -> int:
    """What it takes to find the live features, and the guesses that have fewer of them than another."""
    return 4 * (s.all_features + 2 * s.feature_count) + (s.answer_features * s.reveals + 65) * columns // 8


@inlined
def _node_bytes(columns: int, size: int) -> int:
    """What a node holds while the positions below it are solved."""
    scanned = 10 * columns + 12 * size  # slack, largest, most parts and score; capacity, depth and charge
    queued = (2 + 8 + 8 + _SURVEYED) * columns  # loss, own, moves, and those to survey
    narrowed = (
        2 + 4 + 4
    ) * columns  # kept and its blocks, twins and renumbered; the view is asked for separately
    split = (3 * 4 + 8) * size  # the members by part, their replies, each part's first, and the large parts
    largest_part = (4 + 4) * size
    # At most every second member starts a part. Each has a position, and so has its family.
    parts = (2 * _POSITION + _LINE) * (size // 2 + 1) + 4 * size
    return scanned + queued + narrowed + split + largest_part + parts


@inlined
def _passing_bytes(s: Search, columns: int, size: int) -> int:
    """The most that any one step claims, among the steps that release their claim before the next."""
    offsets = 8 * (size + 3) + columns // 8  # and the legal guesses
    sorting = s.cell_bytes * LANES * (size + 3) + 4 * NETWORK_WORDS * size
    counting = 2 * LANES * (s.replies + 3) + 4 * size
    reaching = 2 * (s.replies + 4) * columns * s.few_replies
    # Its hash table is under a quarter full. Huffman's code takes no more than the two sets of labels here.
    dominance = (4 + 4) * size + 8 * max(4 * columns, 1024) + rivals_bytes(s, columns)
    symmetry = 4 * s.symmetries.alphabet * (s.length + 1)
    return max(offsets + sorting + counting + reaching, dominance, symmetry)


@inlined
def room_for(s: Search, width: int, size: int) -> int:
    """The bytes for a position of this size, on a view of this width."""
    columns = width + _SPARE_COLUMNS
    part_scan = (2 + 2 + 2 + 2 + 4) * columns + 4 * size
    # In hard and strict mode the node copies out its legal guesses, and so does the scan of a part.
    views = 0 if s.mode == NORMAL else 2 * view_bytes(s, width, size)
    forms = 2 * (4 * (s.symmetries.alphabet + 4) * (s.length + 4) + 10 * _LINE)  # the node's, and a part's
    return (
        _node_bytes(columns, size) + part_scan + views + forms + _passing_bytes(s, columns, size) + _RECORDS
    )


@kernel
def may_go_on(s: Search, position: Position) -> bool:
    """Reserve the room for a position. False if there is too little, or the search was told to stop."""
    size = room_for(s, position.table.width, position.size)
    s.limit = s.top + size
    return has_room(s, size) and not cut_short(s)


@inlined
def reserve_spare(s: Search, size: int) -> bool:
    """Reserve bytes for work that is optional, but only if half of the free stack would remain."""
    fits = 2 * size < s.end - s.limit
    s.limit += size if fits else 0
    return fits
