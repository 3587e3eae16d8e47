cimport cython

from rl.mdp cimport MDP
from rl.random_numbers cimport RandomNumbers

cdef class TabularAgent:
    cdef readonly MDP mdp
    cdef readonly RandomNumbers random
    cdef readonly double alpha, gamma, epsilon
    cdef bint breaks_ties_at_random
    cdef readonly double[::1] q, values
    cdef readonly int[::1] best_actions
    cdef readonly int state_count

    cpdef int update(self, int state, int action, double reward, int next_state) except -1
    cpdef int choose(self, int state) except -1
    @cython.locals(other=int)
    cpdef void set_q(self, int state, int action, double value) noexcept
    cpdef void scale_values(self, double factor) noexcept
    cdef int meet_new_state(self) except -1
    @cython.locals(other=int)
    cdef inline int _any_best_action(self, int state) noexcept
