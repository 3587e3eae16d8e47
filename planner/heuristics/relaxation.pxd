cimport cython
from libc.stdint cimport int64_t

from planner.heuristics.heuristic cimport Heuristic
from planner.runtime.bucket_queue cimport BucketQueue
from planner.runtime.rows cimport Rows

cdef int64_t CEILING, UNREACHED

cdef class Relaxation(Heuristic):
    cdef Rows preconditions, adds, needed_by
    cdef int[::1] goal, is_goal, negated, operators, supporters, unsatisfied_preconditions
    cdef long long[::1] fact_costs, precondition_costs, rule_costs
    cdef int always
    cdef int64_t work
    cdef BucketQueue queue

    @cython.locals(goal_cost=int64_t)
    cdef int64_t explore(self, int state, bint additive) except -2
    cdef inline int _start_from(self, int state) except -1
    cdef inline int _apply(self, int rule, int64_t cost) except -1
    cdef inline int _reach(self, int fact, int64_t cost, int supporter) except -1
