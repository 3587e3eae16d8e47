cimport cython
from libc.stdint cimport int64_t

from planner.heuristics.relaxation cimport Relaxation
from planner.runtime.stack cimport Stack

cdef int64_t MAX_COST

cdef class FF(Relaxation):
    cdef readonly Stack plan, subgoals
    cdef long long[::1] rule_marks, operator_marks
    cdef int64_t mark

    @cython.locals(cost=int64_t)
    cpdef int64_t estimate(self, int state) except -2
    cdef bint uses(self, int operator) noexcept
    cdef inline int _support(self, int fact) except -1
