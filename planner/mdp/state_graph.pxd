cimport cython
from libc.stdint cimport int64_t

from planner.runtime.meter cimport WorkMeter
from planner.runtime.rows cimport Rows
from planner.runtime.stack cimport Stack
from planner.states.space cimport StateSpace

@cython.final
cdef class StateGraph:
    cdef readonly StateSpace space
    cdef WorkMeter meter
    cdef bint ends_at_goals
    cdef readonly Rows successors, operators
    cdef readonly Stack is_goal
    cdef Stack parents, arrivals
    cdef readonly int first_goal

    cpdef int explore(self, int64_t state_limit) except -1
    cpdef list way_to(self, int state)
    @cython.locals(states=Stack, state=int)
    cpdef list first_uses(self)
    @cython.locals(predecessors=Rows, marks=Stack, queue=Stack, state=int)
    cpdef Stack may_arrive(self)
    @cython.locals(flags=bytearray, patterns=dict)
    cpdef dict truth_patterns(self, Rows conditions)
    cdef bint _all_hold(self, Rows conditions, int row) noexcept
    cdef int _expand(self, int state) except -1
    cdef int _add_state(self, int parent, int operator) except -1
