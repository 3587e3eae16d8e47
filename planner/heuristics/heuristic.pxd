from libc.stdint cimport int64_t

from planner.states.space cimport StateSpace

cdef class Heuristic:
    cdef readonly StateSpace space
    cdef readonly long long[::1] costs

    cpdef int64_t estimate(self, int state) except -2
    cpdef int64_t cheap_estimate(self, int state, int parent, int operator) except -2
    cpdef int64_t full_estimate(self, int state, int64_t estimate) except -2
