"""A heap of words, in which the kernels queue their guesses."""

from guesstree.compiler.lang.linking import kernel
from guesstree.compiler.lang.memory import I64s


@kernel
def sift(heap: I64s, count: int, slot: int, move: int) -> None:
    """Put a word into a heap whose least is first, at this slot or below it."""
    while 2 * slot + 1 < count:
        child = 2 * slot + 1
        child += (child + 1 < count) & (heap[child + 1] < heap[child])
        if move <= heap[child]:
            break
        heap[slot], slot = heap[child], child
    heap[slot] = move
