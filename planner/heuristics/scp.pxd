cimport cython
from libc.stdint cimport int64_t

from planner.heuristics.heuristic cimport Heuristic
from planner.heuristics.partitions cimport Partitions
from planner.states.variables cimport Variables

cdef int MAX_ENTRIES, STATE_WORK
cdef double SHARE

cdef class SaturatedCosts(Heuristic):
    cdef readonly Partitions partitions
    cdef readonly Variables variables
    cdef object rounds
    cdef int64_t unit, max_total
    cdef double pattern_credit, partition_credit
    cdef int last_best
    cdef bint is_ready

    cpdef int64_t estimate(self, int state) except -2
    cpdef int64_t cheap_estimate(self, int state, int parent, int operator) except -2
    cpdef int64_t full_estimate(self, int state, int64_t estimate) except -2
    cdef inline int _look_at(self, int state) except -1
    @cython.locals(best=int64_t)
    cdef int64_t _best_value(self, int64_t enough) except -2
    cdef int _add_patterns(self) except -1
    cdef int64_t _add_partition(self, int64_t value) except -2
    cdef inline int _spend(self, int64_t work) except -1
    cdef inline void _earn(self, int64_t work) noexcept
    cdef inline int64_t _in_true_units(self, int64_t value) noexcept
