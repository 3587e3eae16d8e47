cimport cython
from libc.stdint cimport int64_t

from planner.runtime.stack cimport Stack
from planner.states.space cimport StateSpace
from planner.runtime.random_numbers cimport RandomNumbers

cdef int UNTRIED

cdef class MDP:
    cdef readonly object packed, budget
    cdef public object task
    cdef readonly StateSpace space
    cdef int[::1] branch_counts
    cdef double[::1] probabilities
    cdef Stack branch_states
    cdef readonly int64_t state_count, action_count, untried_count, goal_count
    cdef readonly int[::1] first_actions, operators, next_states
    cdef readonly signed char[::1] is_goal

    cpdef bint is_terminal(self, int state) noexcept
    cpdef int branch_count(self, int action) noexcept
    cpdef double probability(self, int action, int branch) noexcept
    @cython.locals(first=int, branch=int, earlier=int, left=double)
    cpdef int draw(self, int action, RandomNumbers random) noexcept
    cpdef int successor(self, int state, int action, int branch) except -1
    cpdef int known_successor(self, int action, int branch) noexcept
    cpdef bint explore(self, int64_t state_limit) except -1
    cpdef list fact_numbers(self, int state)
    cpdef int _discover(self, int state, int operator) except -1
    cpdef add_state(self)
    cpdef int _make_room(self, int actions) except -1
    cpdef void _add_action(self, int operator) noexcept
    cpdef int _end_state(self, bint is_goal) except -1
