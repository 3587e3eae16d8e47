from libc.stdint cimport int64_t

from planner.heuristics.heuristic cimport Heuristic

cdef class GoalCount(Heuristic):
    cdef int64_t cost_per_goal
    cdef int[::1] goal, negative_goal

    cpdef int64_t estimate(self, int state) except -2
