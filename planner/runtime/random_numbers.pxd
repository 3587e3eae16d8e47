cimport cython
from libc.stdint cimport uint64_t

cdef uint64_t ALL_BITS, GOLDEN, FIRST_MULTIPLIER, SECOND_MULTIPLIER

@cython.locals(mixed=uint64_t)
cpdef uint64_t scrambled(uint64_t bits) noexcept

@cython.final
cdef class RandomNumbers:
    cdef uint64_t counter

    cpdef uint64_t bits(self) noexcept
    cpdef bint happens(self, double chance) noexcept
    cpdef double fraction(self) noexcept
    cpdef int below(self, int count) noexcept
