cimport cython
from libc.stdint cimport int64_t

from planner.heuristics.relaxation cimport Relaxation
from planner.runtime.rows cimport Rows
from planner.runtime.stack cimport Stack
from planner.runtime.tuple_table cimport TupleTable

cdef int64_t HALF
cdef int NONE, OWN

cdef class LMCut(Relaxation):
    cdef Rows added_by, effects, kept
    cdef TupleTable cuts
    cdef Stack paid, rows, arrivals, zone, crossing
    cdef long long[::1] full_costs, zone_marks, cut_marks
    cdef int64_t total, mark

    cpdef int64_t estimate(self, int state) except -2
    cpdef int64_t cheap_estimate(self, int state, int parent, int operator) except -2
    cpdef int64_t full_estimate(self, int state, int64_t estimate) except -2
    cdef inline int _record(self, int state, int row, int arrival) except -1
    @cython.locals(cuts=Rows)
    cdef int _inherit_cuts(self, int row, int operator) except -1
    @cython.locals(cuts=Rows)
    cdef inline int _pay(self, int cut) except -1
    cdef int64_t _complete(self, int state) except -2
    cdef inline int _find_goal_zone(self) except -1
    cdef inline int _enter(self, int fact) except -1
    cdef inline bint _starts_in_zone(self, int rule) noexcept
    cdef inline int _costliest_precondition(self, int rule) noexcept
    cdef inline int _find_cut(self) except -1
    @cython.locals(cuts=Rows)
    cdef inline int _lower_costs(self, int cut) except -1
    @cython.locals(cost=int64_t)
    cdef inline int _apply_again(self, int rule) except -1
