"""What the state of every kernel begins with. `runtime/engine.py` is the other side of it."""

from guesstree.compiler.lang.linking import inlined
from guesstree.compiler.lang.memory import I64s, Record, read_shared, write_shared

STOP, NEEDS_ROOM = range(2)  # the words of `Thread.signal`
BUCKET_WORDS = 8  # A bucket of the table of results is one cache line. Each kernel lays out its own entries.
BUSY_SLOTS = 1 << 14  # the size of a table in which threads mark what they are working on


class Thread(Record):
    """A kernel that runs short of stack writes the bytes that it lacks to NEEDS_ROOM, and returns."""

    signal: I64s
    top: int  # the first free address of the working stack
    end: int  # the address at which that stack ends
    limit: int  # the address up to which the work in hand may claim it
    overran: int  # 1 if a claim has passed that, which is a fault of the kernel's reckoning
    memo: I64s  # the table of results, which all threads share
    memo_mask: I64s  # one less than its buckets. It is shared too, as the table may grow.
    nodes: int
    stores: int  # results filed, if the table is to grow with them
    work: int  # roughly, processor cycles. It is counted, and so is the same on every machine.
    budget: int  # the work past which the search stops, or 0 for no limit


@inlined
def stopped(s: Thread) -> bool:
    """Whether the search was told to stop, or is out of work. Scans then end early, and nothing is filed."""
    return (read_shared(s.signal, STOP) != 0) | (0 < s.budget < s.work)


@inlined
def cut_short(s: Thread) -> bool:
    """Whether the search has `stopped`, or has asked for a larger stack. Results are void from then on."""
    return stopped(s) | (read_shared(s.signal, NEEDS_ROOM) != 0)


@inlined
def has_room(s: Thread, size: int) -> bool:
    """Whether the stack has so many bytes free. If not, this asks for a larger one."""
    lacking = s.top + size - s.end
    if lacking > 0:
        write_shared(s.signal, NEEDS_ROOM, lacking)
    return lacking <= 0
