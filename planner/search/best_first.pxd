cimport cython
from libc.stdint cimport int64_t

from planner.search.astar cimport AStar

cdef int64_t MAX_COST
cdef signed char NEW, CLOSED

cdef class BestFirst(AStar):
    cdef double weight
    cdef bint is_greedy

    @cython.locals(weighted=int64_t)
    cdef int64_t priority(self, int64_t g, int64_t h) except -1
    cdef int reach(self, int state, int parent, int operator, int64_t g) except -1
