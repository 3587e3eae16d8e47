cimport cython
from libc.stdint cimport int64_t

from planner.heuristics.relaxation cimport Relaxation

cdef int64_t CEILING

cdef class FF(Relaxation):
    cdef int[::1] relaxed_plan, is_in_plan
    cdef int plan_length

    cpdef int64_t estimate(self, int state) except -2
    @cython.locals(cost=int64_t)
    cdef inline int64_t _take_cost(self) noexcept
    cdef inline void _support(self, int fact) noexcept
