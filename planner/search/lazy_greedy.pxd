cimport cython
from libc.stdint cimport int64_t

from planner.heuristics.ff cimport FF
from planner.heuristics.landmark_count cimport LandmarkCount
from planner.runtime.stack cimport Stack
from planner.runtime.tuple_table cimport TupleTable
from planner.search.alternation cimport Alternation
from planner.search.lookahead cimport Lookahead
from planner.search.novelty cimport Novelty
from planner.search.orbits cimport Orbits
from planner.search.paths cimport Paths
from planner.search.search cimport Search

cdef int BY_FF, BY_FF_PREFERRED, BY_LANDMARKS, BY_LANDMARKS_PREFERRED, BY_NOVELTY, BY_TYPE
cdef int64_t MAX_COST
cdef signed char CLOSED

cdef class LazyGreedy(Search):
    cdef public int64_t bound
    cdef bint is_bold
    cdef FF ff
    cdef LandmarkCount landmarks
    cdef Alternation open_lists
    cdef Novelty novelty
    cdef Lookahead lookahead
    cdef Orbits orbits
    cdef TupleTable types
    cdef Stack depths, type_counts
    cdef Paths paths
    cdef int64_t weight, best_ff, best_landmarks
    cdef int next_state, orbit_count

    @cython.locals(state=int)
    cpdef int find_goal(self) except -2
    cpdef int parent_of(self, int state) except -1
    cdef bint _is_first_of_orbit(self, int state) except -1
    cdef int _step(self, int state, int operator) except -1
    @cython.locals(by_landmarks=int64_t)
    cdef int _expand(self, int state, int64_t by_ff) except -1
    @cython.locals(operators=Stack)
    cdef int _add_entry(self, int state) except -1
    cdef int _count_type(self, int estimate, int depth) except -1
    cdef int _look_ahead(self, int state) except -2
