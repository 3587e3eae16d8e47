from libc.stdint cimport int64_t

from planner.heuristics.heuristic cimport Heuristic
from planner.runtime.bucket_queue cimport BucketQueue
from planner.search.paths cimport Paths
from planner.search.search cimport Search

cdef signed char NEW, OPEN, CLOSED, DEAD_END

cdef class AStar(Search):
    cdef readonly Heuristic heuristic
    cdef bint proves_bound
    cdef BucketQueue open_list
    cdef Paths paths

    cpdef int find_goal(self) except -2
    cdef int _expand(self, int state) except -1
    cpdef int parent_of(self, int state) except -1
    cdef int reach(self, int state, int parent, int operator, int64_t g) except -1
    cdef int push(self, int state, int64_t h) except -1
    cdef int64_t priority(self, int64_t g, int64_t h) except -1
    cdef bint is_outdated(self, int state) except -1
    cdef bint should_expand(self, int state) except -1
    cdef int generate_successors(self, int state) except -1
