from libc.stdint cimport int64_t

from planner.runtime.stack cimport Stack
from planner.search.astar cimport AStar
from planner.search.orbits cimport Orbits
from planner.search.stubborn_sets cimport StubbornSets

cdef signed char CLOSED, DEAD_END, OPEN, REQUEUED
cdef int TRIAL_ORBITS

cdef class LazyAStar(AStar):
    cdef readonly StubbornSets stubborn_sets
    cdef readonly Orbits orbits
    cdef Stack representatives
    cdef readonly int64_t pruned
    cdef long long[::1] estimates

    cdef int reach(self, int state, int parent, int operator, int64_t g) except -1
    cdef int push(self, int state, int64_t h) except -1
    cdef bint is_outdated(self, int state) except -1
    cdef bint should_expand(self, int state) except -1
    cdef int generate_successors(self, int state) except -1
    cdef inline bint _represents_its_orbit(self, int state) except -1
