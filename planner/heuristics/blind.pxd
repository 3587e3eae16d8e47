from libc.stdint cimport int64_t

from planner.heuristics.heuristic cimport Heuristic

cdef class Blind(Heuristic):
    cdef int64_t cheapest

    cpdef int64_t estimate(self, int state) except -2
