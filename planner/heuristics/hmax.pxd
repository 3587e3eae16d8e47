from libc.stdint cimport int64_t

from planner.heuristics.relaxation cimport Relaxation

cdef class HMax(Relaxation):
    cpdef int64_t estimate(self, int state) except -2
