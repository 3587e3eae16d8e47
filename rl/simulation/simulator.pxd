cimport cython

from planner.mdp.bridge cimport MDP
from planner.runtime.random_numbers cimport RandomNumbers

cdef class Simulator:
    cdef readonly MDP mdp
    cdef readonly object rewards
    cdef readonly int state, operator
    cdef readonly double reward
    cdef readonly bint terminated
    cdef RandomNumbers random
    cdef double[::1] operator_rewards
    cdef double goal_reward, dead_end_reward
    cdef object find_penalty
    cdef bint counts_visits
    cdef long long[::1] visits

    cdef int reset(self) noexcept
    cdef int step(self, int action) except -1
    @cython.final
    cdef void idle(self, int operator) noexcept
    @cython.final
    cdef inline void move_to(self, int state) noexcept
    cpdef bint has_succeeded(self) noexcept
    @cython.final
    cdef double _final_reward(self) except? -1
    cpdef int action_count(self, int state) except -1
