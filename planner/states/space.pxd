cimport cython
from libc.stdint cimport int64_t

from planner.runtime cimport machine
from planner.runtime.meter cimport WorkMeter
from planner.states.patterns cimport Patterns
from planner.states.registry cimport StateRegistry
from planner.states.successor_generator cimport SuccessorGenerator
from planner.states.view cimport StateView

cdef int WORK_PER_SUCCESSOR

@cython.final
cdef class StateSpace:
    cdef readonly object packed, task, budget
    cdef readonly StateRegistry registry
    cdef readonly int[::1] facts, operators, successors
    cdef WorkMeter meter
    cdef long long[::1] costs
    cdef Patterns conditions, goal, start
    cdef SuccessorGenerator generator
    cdef readonly StateView view
    cdef int64_t width, work_per_successor
    cdef unsigned long long[::1] field_masks
    cdef int[::1] field_shifts, field_members, members

    cpdef bint is_goal(self, int state) noexcept
    cpdef int find_facts(self, int state) noexcept
    cpdef int find_operators(self, int state) except -1
    cpdef int expand(self, int state) except -1
    cpdef int apply_operators(self, int state, int count) except -1
    cpdef bint applies(self, int state, int operator) noexcept
    cpdef int scratch_successor(self, int slot, int state, int operator) except -1
    cpdef int successor(self, int state, int operator) except -1
    cpdef int find(self, StateSpace other, int state) except -2
    cpdef int adopt(self, StateSpace other, int state) except -1
    cdef int _draft_from(self, StateSpace other, int state) except -1
    cpdef int cheapest_operator(self, int state, int successor) except -2
