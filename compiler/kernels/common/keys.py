"""Numbers that look random and are always the same, and keys of 128 bits that are sums of them."""

from guesstree.compiler.kernels.common.thread import Thread
from guesstree.compiler.lang.linking import inlined, kernel
from guesstree.compiler.lang.memory import I32s, I64s, claim_i32s, claim_i64s, claim_zeros

_ODD = 0x2545F4914F6CDD1D  # Multiplying by a large odd number spreads a change over the whole word.
_LOW = (1 << 32) - 1


@inlined
def mix(word: int) -> int:
    word = (word ^ (word >> 32 & _LOW)) * _ODD
    return word ^ (word >> 32 & _LOW)


@inlined
def random_word(series: int, index: int) -> int:
    """Each series of numbers is unrelated to the others. There are 16."""
    return mix(mix(mix((index << 4 | series) ^ _ODD)))


@kernel
def claim_keys(s: Thread, count: int, series: int) -> I64s:
    """So many pairs of random words."""
    keys = claim_i64s(s, 2 * count)
    for i in range(2 * count):
        keys[i] = random_word(series, i)
    return keys


@inlined
def add_key(key: I64s, item: int) -> None:
    """Add an item to the set that a key stands for."""
    key[0], key[1] = key[0] ^ random_word(14, item), key[1] ^ random_word(15, item)


@inlined
def _are_equal(key: I64s, other: I64s) -> bool:
    return key[0] == other[0] and key[1] == other[1]


@kernel
def find_firsts(s: Thread, keys: I64s, count: int) -> I32s:
    """For each key, the index of the first that equals it."""
    firsts, mask = claim_i32s(s, count), 1
    while mask < 2 * count:
        mask = 2 * mask + 1
    top, slots = s.top, claim_zeros(s, mask + 1)  # each an index plus one
    for i in range(count):
        slot = keys[2 * i] & mask
        while slots[slot] and not _are_equal(keys + 2 * (slots[slot] - 1), keys + 2 * i):
            slot = slot + 1 & mask
        slots[slot] = slots[slot] or i + 1
        firsts[i] = slots[slot] - 1
    s.top = top
    return firsts
