"""Words of 64 bits. Compiled code gets the C compiler's built-ins from machine.pxd."""

ONE = 1  # 64 bits wide when compiled, so that it can be shifted that far
ALL_BITS = 2**64 - 1  # as a mask, makes Python's integers overflow like C's
GOLDEN = 0x9E3779B97F4A7C15  # 2**64 over the golden ratio, which spreads a hash's bits


def lowest_bit(word: int) -> int:
    """The index of the lowest set bit of a word that is not zero."""
    return (word & -word).bit_length() - 1


def prefetch(element: int) -> None:
    """Starts loading an array element into the cache. Only compiled code can gain from it."""
