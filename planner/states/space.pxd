cimport cython
from libc.stdint cimport int64_t

from planner.runtime cimport machine
from planner.runtime.meter cimport WorkMeter
from planner.runtime.rows cimport Rows
from planner.states.patterns cimport Patterns
from planner.states.registry cimport StateRegistry

cdef int WORK_PER_SUCCESSOR

@cython.final
cdef class StateSpace:
    cdef readonly object task, budget
    cdef readonly StateRegistry registry
    cdef readonly int[::1] facts, operators, successors
    cdef WorkMeter meter
    cdef long long[::1] costs
    cdef Patterns conditions, effects, goal
    cdef Rows index
    cdef int64_t width
    cdef unsigned long long[::1] field_masks
    cdef int[::1] field_shifts, field_members, members

    cpdef bint is_goal(self, int state) noexcept
    cpdef int find_facts(self, int state) noexcept
    cpdef int find_operators(self, int state) except -1
    cpdef int expand(self, int state) except -1
    cpdef int successor(self, int state, int operator) except -1
    cpdef int cheapest_operator(self, int state, int successor) except -2
    cdef inline bint _matches(self, int state, Patterns patterns, int row) noexcept
    cdef inline void _draft(self, int state, Patterns patterns, int row, int draft) noexcept
