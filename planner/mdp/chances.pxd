cimport cython

from planner.runtime.random_numbers cimport RandomNumbers

@cython.final
cdef class Chances:
    cdef int[::1] branch_counts
    cdef double[::1] probabilities

    @cython.locals(branch=int, left=double)
    cdef int draw(self, int operator, RandomNumbers random) noexcept
