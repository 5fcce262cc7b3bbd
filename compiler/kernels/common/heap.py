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


@kernel
def sort_falling(words: I64s, count: int) -> None:
    """Sort some words, the greatest first. There must be room for one more."""
    for slot in range(count // 2 - 1, -1, -1):
        sift(words, count, slot, words[slot])
    for end in range(count - 1, 0, -1):
        last, words[end] = words[end], words[0]
        sift(words, end, 0, last)
