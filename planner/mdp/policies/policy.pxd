cimport cython

from planner.mdp.bridge cimport MDP
from planner.runtime.random_numbers cimport RandomNumbers

cdef class Policy:
    cdef readonly MDP mdp
    cdef readonly double delay, total_delay

    cpdef int action(self, int state) except -3
    cdef double share(self, int state, int action) noexcept
    cdef int draw(self, int state, RandomNumbers random) noexcept

cdef class TablePolicy(Policy):
    cdef readonly int[::1] actions

    cpdef int action(self, int state) except -3

@cython.locals(state=int, taken=dict)
cpdef list plan_of_policy(MDP mdp, int[::1] policy, int state_count)
