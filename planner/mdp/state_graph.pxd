cimport cython
from libc.stdint cimport int64_t

from planner.mdp.graph cimport Graph
from planner.runtime.meter cimport WorkMeter
from planner.runtime.rows cimport Rows
from planner.runtime.stack cimport Stack
from planner.states.space cimport StateSpace

@cython.final
cdef class StateGraph(Graph):
    cdef readonly StateSpace space
    cdef WorkMeter meter
    cdef bint ends_at_goals
    cdef Stack parents, arrivals
    cdef readonly int expanded_count, first_goal

    cpdef int explore(self, int64_t state_limit) except -1
    cpdef list way_to(self, int state)
    @cython.locals(states=Stack, edge=int)
    cpdef list first_uses(self)
    @cython.locals(flags=Stack, steps="long long[::1]", state=int)
    cpdef Stack may_arrive(self)
    @cython.locals(flags=bytearray, patterns=dict)
    cpdef dict truth_patterns(self, Rows conditions)
    cdef bint _all_hold(self, Rows conditions, int row) noexcept
    cdef int _expand(self, int state) except -1
    cdef int _add_state(self, int parent, int operator) except -1
