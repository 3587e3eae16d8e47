cimport cython
from libc.stdint cimport int64_t

from planner.states.space cimport StateSpace

cdef int UNTRIED

@cython.final
cdef class MDP:
    cdef readonly object task, budget
    cdef StateSpace space
    cdef readonly int64_t state_count, action_count, tried_count, goal_count
    cdef readonly int[::1] first_actions, operators, next_states
    cdef readonly signed char[::1] is_goal

    cpdef int try_action(self, int state, int action) except -1
    cpdef bint explore(self, int64_t state_limit) except -1
    cdef int _add_state(self) except -1
