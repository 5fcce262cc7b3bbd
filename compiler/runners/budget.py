"""How a search's memory is shared out between the table of results and the threads' working stacks."""

from typing import NamedTuple

from guesstree.compiler.machine import usable_memory
from guesstree.compiler.tables.reply_table import Table

_BYTES_A_SECOND = 128 << 20  # more results than one thread can file
_BYTES_A_SUBSET = 1 << 10  # room for one set of candidates, with each number of guesses left
_SHARE_OF_MACHINE = 4  # the results take at most one part in so many, and so do the stacks together


class Budget(NamedTuple):
    memo: int
    stack: int
    """For each thread, on top of what the first position needs."""


def share_out(table: Table, spare: int, threads: int, time_limit: float | None) -> Budget:
    """`spare` is what the caller allows beyond the reply table. No more is reserved than can be used."""
    spare = min(spare, usable_memory() // _SHARE_OF_MACHINE)
    in_time = spare if time_limit is None else min(_BYTES_A_SECOND * threads * time_limit, spare)
    return Budget(min(int(in_time), _BYTES_A_SUBSET << min(table.answer_count, 40)), spare // threads)
