"""Processor instructions. Compiled code gets the C compiler's built-ins from machine.pxd."""


def lowest_bit(word: int) -> int:
    """The index of the lowest set bit of a word that is not zero."""
    return (word & -word).bit_length() - 1


def prefetch(element: int) -> None:
    """Starts loading an array element into the cache. Only compiled code can gain from it."""
