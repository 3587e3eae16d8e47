cimport cython
from libc.stdint cimport int64_t, uint64_t

from planner.heuristics.heuristic cimport Heuristic
from rl.models.weisfeiler_leman cimport WeisfeilerLeman

cdef double MIDDLE

cdef class LearnedHeuristic(Heuristic):
    cdef WeisfeilerLeman colours
    cdef unsigned long long[::1] known
    cdef double[::1] weights, biases, outputs, sums
    cdef double ticks
    cdef int[::1] slots

    @cython.locals(value=double, row=int64_t, width=int64_t, unit=int64_t, at=int64_t)
    cpdef double value(self, int state) except? -1
    @cython.locals(ticks=int64_t)
    cpdef int64_t estimate(self, int state) except -2
    @cython.locals(mask=uint64_t, slot=uint64_t)
    cdef uint64_t _slot(self, uint64_t colour) noexcept
