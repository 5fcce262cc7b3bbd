"""The table of results that all threads share. `common/memo.py` lays out its entries.

To a position's own key are added the questions left under a cap, whether they are free, and the beam.
So a search under a beam files its results apart, and they never pass for true bounds. A position that still
has a forced question before it is not filed at all.
"""

from guesstree.compiler.kernels.common.keys import random_word
from guesstree.compiler.kernels.common.memo import read_entry, write_entry
from guesstree.compiler.kernels.common.thread import cut_short
from guesstree.compiler.kernels.keys.state import MEMO, Position, Search
from guesstree.compiler.lang.linking import inlined, kernel


@inlined
def beam_at(s: Search, p: Position) -> int:
    return s.beam if p.size > s.exact_size else 0


@inlined
def _salt(s: Search, p: Position, series: int) -> int:
    left, beam = s.cap - p.depth if s.cap < s.questions else -1, beam_at(s, p)
    return random_word(series, left << 24 | (s.exact_size if beam else 0) << 12 | beam << 1 | s.is_free)


@inlined
def _is_filed(s: Search, p: Position) -> bool:
    return s.pruning & MEMO != 0 and p.depth >= s.forced_count


@kernel
def recall(s: Search, p: Position) -> None:
    """Raise what is known of a position to what the table knows."""
    if _is_filed(s, p):
        read_entry(s, p.key0 + _salt(s, p, 2), p.key1 + _salt(s, p, 3), p)
    s.work += 100


@kernel
def remember(s: Search, p: Position) -> None:
    if _is_filed(s, p) and not cut_short(s):
        write_entry(s, p.key0 + _salt(s, p, 2), p.key1 + _salt(s, p, 3), p)
