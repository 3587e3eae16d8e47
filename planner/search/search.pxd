from libc.stdint cimport int64_t

from planner.states.space cimport StateSpace

cdef class Search:
    cdef readonly StateSpace space
    cdef public int64_t expanded, lower_bound, advances
    cdef public object plan
    cdef public bint uses_heuristic
    cdef int64_t pause_at
    cdef bint is_paused

    cdef bint must_pause(self) noexcept
    cpdef int find_goal(self) except -2
    cpdef int parent_of(self, int state) except -1
