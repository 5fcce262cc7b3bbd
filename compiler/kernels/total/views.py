"""Copy some rows and columns of a table into a smaller one, which scans faster and fits the cache."""

from guesstree.compiler.kernels.total.state import Position, Search, View, claim_views
from guesstree.compiler.lang.lanes import LANES, filled, load, store
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I32s, I64s, claim_cells, claim_i32s, claim_i64s, clear, prefetch
from guesstree.compiler.lang.native import bit_count, lowest_bit

_DENSE = 32  # With one column in so many, most cache lines of a row are read.
_LEAST_RUN = 3  # columns that lie in shorter runs than this, on average, are copied one by one


@inlined
def all_columns(s: Search, view: View) -> I64s:
    """A bit set of the view's columns."""
    columns = claim_i64s(s, view.words)
    for word in range(view.words):
        rest = view.width - word * LANES
        columns[word] = -1 if rest >= LANES else (1 << max(rest, 0)) - 1
    return columns


@inlined
def _copy_cells(s: Search, position: Position, view: View, columns: I32s) -> None:
    """Fill a view from some columns of the position's. Where few are left out, runs of them are copied whole.

    A run is copied 64 cells at a time, and what that writes past its end is overwritten by the next run.
    """
    old, top, width = position.table, s.top, view.width
    starts, runs, column = claim_i32s(s, width + 1), 0, 0
    breaks = 0
    for i in range(1, width):
        breaks += columns[i] != columns[i - 1] + 1
    by_runs = _LEAST_RUN * breaks < width
    is_scattered = not by_runs and _DENSE * width > old.width  # The next row is then loaded ahead.
    while by_runs and column < width and columns[column] + LANES <= old.width:
        starts[runs] = column
        runs, column, end = runs + 1, column + 1, min(column + LANES, width)
        while column < end and columns[column] == columns[column - 1] + 1:
            column += 1
    for i in range(view.rows):
        source, target = old.cells + position.members[i] * old.stride, view.cells + i * view.stride
        ahead = old.cells + position.members[min(i + 1, view.rows - 1)] * old.stride
        for start in range(0, old.width if is_scattered else 0, LANES):
            prefetch(ahead + start)
        for run in range(runs):
            store(target + starts[run], load(source + columns[starts[run]]))
        for rest in range(column, width):
            target[rest] = source[columns[rest]]
        store(target + width, filled(target, 0))
    s.top = top


@kernel
def list_columns(s: Search, position: Position, kept: I64s, columns: I32s) -> int:
    """Write the candidates' own columns, and then the others in `kept`, in order. Returns their number.

    The bits of those own columns are cleared from `kept`.
    """
    count = position.size * s.own_columns
    for i in range(count):
        columns[i] = position.members[i]
        kept[columns[i] // LANES] &= ~(1 << (columns[i] & 63))
    for word in range(position.table.words):
        bits = kept[word]
        while bits:
            columns[count] = word * LANES + lowest_bit(bits)
            count += 1
            bits &= bits - 1
    return count


@kernel
def move_to_view(s: Search, position: Position, columns: I32s, width: int) -> None:
    """Move the position to a new view with these columns, any own ones first. This uses up the list."""
    old, size, members = position.table, position.size, position.members
    view = claim_views(s, 1)
    view.rows, view.width, view.constraints, view.is_root = size, width, position.constraints, 0
    view.stride = (width // LANES + 1 | 1) * LANES  # an odd number of cache lines, so rows do not collide
    view.words = (width + 511) // 512 * 8  # bit sets are read 512 bits, or 8 words, at a time
    view.cells, view.guess = claim_cells(s, size * view.stride + LANES), columns
    view.most_parts = claim_i32s(s, width // LANES + 1)
    for block in range(width // LANES + 1):
        view.most_parts[block] = size
    view.answer, rows = claim_i32s(s, size), claim_i32s(s, size)
    for i in range(size):
        view.answer[i], rows[i] = old.answer[members[i]], i
    _copy_cells(s, position, view, columns)
    for column in range(width):
        columns[column] = old.guess[columns[column]]
    s.work += size * width
    position.table, position.members = view, rows


@inlined
def count_columns(view: View, kept: I64s) -> int:
    count = 0
    for word in range(view.words):
        count += bit_count(kept[word])
    return count


@kernel
def keep_columns(s: Search, position: Position, kept: I64s) -> None:
    """Move the position to a view of the columns in `kept`, and its candidates' own."""
    columns = claim_i32s(s, count_columns(position.table, kept) + position.size * s.own_columns)
    move_to_view(s, position, columns, list_columns(s, position, kept, columns))


@kernel
def index_features(s: Search, view: View) -> None:
    """Fill `view.holders`."""
    words, count = view.words, s.feature_count
    holders = view.holders = claim_i64s(s, s.answer_features * words)
    clear(holders, s.answer_features * words)
    for column in range(view.width):
        features = s.features + view.guess[column] * count
        for i in range(count):
            if features[i] < s.answer_features:
                holders[features[i] * words + column // LANES] |= 1 << (column & 63)
    s.work += 2 * count * view.width
