cimport cython
from libc.stdint cimport int64_t

from planner.heuristics.heuristic cimport Heuristic
from planner.runtime.bucket_queue cimport BucketQueue
from planner.runtime.stack cimport Stack
from planner.search.orbits cimport Orbits
from planner.search.paths cimport Paths
from planner.search.search cimport Search
from planner.search.stubborn_sets cimport StubbornSets

cdef signed char NEW, CLOSED, DEAD_END, OPEN, PUT_BACK
cdef int TRIAL_ORBITS

cdef class LazyAStar(Search):
    cdef readonly Heuristic heuristic
    cdef readonly StubbornSets stubborn_sets
    cdef readonly Orbits orbits
    cdef Stack leaders
    cdef readonly int64_t pruned
    cdef BucketQueue open_list
    cdef Paths paths
    cdef long long[::1] estimates

    cpdef int find_goal(self) except -2
    cpdef int parent_of(self, int state) except -1
    cdef inline int _expand(self, int state) except -1
    cdef inline int _arrive(self, int state, int parent, int operator, int64_t path_cost) except -1
    cdef inline int _queue(self, int state, int64_t estimate, signed char status) except -1
    cdef inline bint _leads_its_orbit(self, int state) except -1
