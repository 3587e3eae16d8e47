cimport cython
from libc.stdint cimport int64_t

from planner.heuristics.heuristic cimport Heuristic
from planner.runtime.bucket_queue cimport BucketQueue
from planner.search.paths cimport Paths
from planner.search.search cimport Search

cdef int64_t MAX_COST
cdef signed char NEW, OPEN, CLOSED, DEAD_END

cdef class BestFirst(Search):
    cdef Heuristic heuristic
    cdef double weight
    cdef bint is_astar, is_greedy, proves_bound
    cdef BucketQueue open_list
    cdef Paths paths

    cpdef int find_goal(self) except -2
    cpdef int parent_of(self, int state) except -1
    @cython.locals(may_improve=bint)
    cdef inline int _expand(self, int state) except -1
    cdef inline int _open(self, int state, int parent, int64_t path_cost) except -1
    @cython.locals(rounded=int64_t)
    cdef inline int64_t _priority(self, int64_t path_cost, int64_t estimate) except -1
