"""List the parts that each guess makes of some candidates, the small parts first, for `bulk.py`.

A guess's list is made when it is first needed, and is kept if there is room. If not, it is made again each
time. The list is cut into *slots* of a few candidates, so that it can be read with no regard to where a part
ends. Each part starts a new slot, and repeats its first member to fill its last one.
"""

from guesstree.compiler.kernels.common.planes import MOST_REPLIES, SET_WORDS
from guesstree.compiler.kernels.common.thread import Thread
from guesstree.compiler.kernels.common.views import Grid
from guesstree.compiler.lang.lanes import LANES, filled, load, store, where_equal, widen32
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import (
    Cells,
    I32s,
    Record,
    U16s,
    claim_cells,
    claim_i32s,
    claim_u16s,
    claim_zeros,
    claimer,
    clear,
    prefetch,
)
from guesstree.compiler.lang.native import lowest_bit

MOST_ROWS = 0x10000 // SET_WORDS
SLOT = 3  # rows, or twice as many if the slots are wide
_WIDE_SIZE = 1000  # With so many candidates most are in large parts, and the slots are wide.
RUN = 8  # So many slots can be read from any slot on. Those past the list's end close no part.
_REPLY_ROOM = 256
_CLASSES = 24  # Parts are sorted by their slots, and all with this many or more count as equal.
_CELL_WORK, _PART_WORK, _LIST_WORK = 4, 16, 300


class Parts(Record):
    """The parts of one guess."""

    count: int
    slots: int  # 0 until the list is kept
    sizes: U16s  # of each part
    ends: U16s  # for each slot, 255 if it is the last of its part, and else 0
    rows: U16s  # for each slot, its members' rows times SET_WORDS; within a part they rise


class Groups(Record):
    """Some rows of a view, and what each of its columns makes of them."""

    cells: Cells
    stride: int
    width: int
    members: I32s
    size: int
    is_wide: int
    lists: Parts  # for each column, and a last one for a list that is not kept
    free: U16s  # where the next list goes
    room: int  # for lists to keep, besides the longest that there can be
    sizes: U16s  # for each reply; all zero between uses
    buckets: U16s  # for each reply, room for all the members
    bucket_size: int
    block: Cells  # the members' cells in 64 columns
    block_start: int


_claim_parts, _claim_groups = claimer(Parts), claimer(Groups)
_PARTS_BYTES, _GROUPS_BYTES = Parts.size_in_bytes, Groups.size_in_bytes


@inlined
def _slots_for(size: int, is_wide: int) -> int:
    return (size + SLOT - 1) // SLOT + is_wide >> is_wide


@inlined
def room_of(groups: Groups, size: int) -> int:
    """How many of a list's rows a part takes up."""
    return SLOT * _slots_for(size, groups.is_wide) << groups.is_wide


@inlined
def read_rows(s: Thread, rows: U16s, size: int) -> I32s:
    """A part of a list, as the members of a position."""
    members = claim_i32s(s, size + LANES)
    for first in range(0, size, LANES):
        store(members + first, widen32(load(rows + first)) >> lowest_bit(SET_WORDS))
    return members


@inlined
def _longest_list(size: int) -> int:
    parts = min(size, MOST_REPLIES)
    return parts + size + size // SLOT + (parts + RUN) * (2 * SLOT + 1) + 2 * LANES


@inlined
def _bucket_size(size: int) -> int:
    return (size // 32 + 1 | 1) * 32  # an odd number of cache lines, so that buckets do not collide


@inlined
def groups_bytes(width: int, size: int) -> int:
    """What `new_groups` claims if it keeps no list, and what `parts_of` claims."""
    scratch = _longest_list(size) + _REPLY_ROOM * (_bucket_size(size) + 3) + 2 * LANES + 2 * _CLASSES
    return _PARTS_BYTES * (width + 1) + 2 * scratch + 2 * LANES * size + _GROUPS_BYTES + 12 * 64


@inlined
def new_groups(s: Thread, view: Grid, members: I32s, size: int, spare: int) -> Groups:
    """Besides `groups_bytes`, this claims up to `spare` bytes for the lists that it keeps."""
    groups = _claim_groups(s, 1)
    groups.cells, groups.stride, groups.width = view.cells, view.stride, view.width
    groups.members, groups.size, groups.lists = members, size, _claim_parts(s, view.width + 1)
    clear(groups.lists, view.width + 1)
    groups.is_wide = size >= _WIDE_SIZE
    groups.sizes, groups.bucket_size = claim_u16s(s, _REPLY_ROOM), _bucket_size(size)
    clear(groups.sizes, _REPLY_ROOM)
    groups.buckets = claim_u16s(s, _REPLY_ROOM * groups.bucket_size + LANES)
    groups.block, groups.block_start = claim_cells(s, size * LANES), -1
    groups.room = min(view.width * _longest_list(size), spare // 2)
    groups.free = claim_u16s(s, groups.room + _longest_list(size))
    return groups


@inlined
def _cells_of(groups: Groups, column: int) -> Cells:
    """A column's cells, one in every 64. Columns are mostly asked for in order, so 64 are copied at once."""
    first, members, stride = column // LANES * LANES, groups.members, groups.stride
    for member in range(groups.size if first != groups.block_start else 0):
        cells = groups.cells + (members[member] * stride + first)
        store(groups.block + member * LANES, load(cells))
        prefetch(cells + LANES)
    groups.block_start = first
    return groups.block + (column - first)


@inlined
def _fill_buckets(groups: Groups, column: int) -> None:
    cells, members, sizes = _cells_of(groups, column), groups.members, groups.sizes
    buckets, bucket_size = groups.buckets, groups.bucket_size
    for member in range(groups.size):
        row, reply = members[member], cells[member * LANES]
        size = sizes[reply]
        buckets[reply * bucket_size + size], sizes[reply] = row * SET_WORDS, size + 1


@inlined
def _sort_replies(s: Thread, sizes: U16s, is_wide: int, parts: Parts, order: U16s) -> None:
    """Write the replies that have members, those with the fewest first, and count them and their slots."""
    given, starts, count, slots = claim_u16s(s, _REPLY_ROOM), claim_zeros(s, _CLASSES + 1), 0, 0
    for first in range(0, _REPLY_ROOM, LANES):
        bits = ~where_equal(load(sizes + first), 0)
        while bits:
            reply = given[count] = first + lowest_bit(bits)
            starts[min(_slots_for(sizes[reply], is_wide), _CLASSES)] += 1
            count, slots, bits = count + 1, slots + _slots_for(sizes[reply], is_wide), bits & bits - 1
    before = 0
    for kind in range(_CLASSES):
        before = starts[kind] = before + starts[kind]
    for i in range(count):
        kind = min(_slots_for(sizes[given[i]], is_wide), _CLASSES) - 1
        order[starts[kind]] = given[i]
        starts[kind] += 1
    parts.count, parts.slots = count, slots


@kernel
def _list_parts(s: Thread, groups: Groups, column: int) -> Parts:
    """Buckets are copied 64 rows at a time, and the next part overwrites what that writes past the end."""
    top, parts, order = s.top, groups.lists + groups.width, claim_u16s(s, _REPLY_ROOM)
    for ahead in range(0, 2 * groups.size, 32):  # about what the list will take
        prefetch(groups.free + ahead)
    _fill_buckets(groups, column)
    _sort_replies(s, groups.sizes, groups.is_wide, parts, order)
    count, slots, slot, is_wide = parts.count, parts.slots, 0, groups.is_wide
    sizes, ends, rows = groups.free, groups.free + count, groups.free + (count + slots + RUN)
    for start in range(0, slots + RUN, LANES):
        store(ends + start, filled(ends, 0))
    counted, buckets, bucket_size = groups.sizes, groups.buckets, groups.bucket_size
    for i in range(count):
        size = sizes[i] = counted[order[i]]
        bucket, target = buckets + order[i] * bucket_size, rows + (slot * SLOT << is_wide)
        for start in range(0, size, LANES):
            store(target + start, load(bucket + start))
        first = bucket[0]
        for spare in range(2 * SLOT - 1):
            target[size + spare] = first
        slot += _slots_for(size, is_wide)
        ends[slot - 1] = 255
    store(rows + (slots * SLOT << is_wide), filled(rows, 0))
    clear(counted, _REPLY_ROOM)

    length = count + (slots + RUN) * ((SLOT << is_wide) + 1)
    if length <= groups.room:
        parts, groups.free, groups.room = groups.lists + column, groups.free + length, groups.room - length
    parts.count, parts.slots, parts.sizes, parts.ends, parts.rows = count, slots, sizes, ends, rows
    s.work += _CELL_WORK * groups.size + _PART_WORK * count + _LIST_WORK
    s.top = top
    return parts


@inlined
def parts_of(s: Thread, groups: Groups, column: int) -> Parts:
    """A column's parts. The list may last only until this is called again."""
    return groups.lists + column if (groups.lists + column).slots else _list_parts(s, groups, column)
