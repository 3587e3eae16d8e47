from planner.states.space cimport StateSpace
from rl.agents.tabular cimport TabularAgent
from planner.runtime.random_numbers cimport RandomNumbers
from rl.simulation.hidden_world cimport HiddenWorld
from planner.mdp.policies.policy cimport Policy

cdef int AT_RANDOM, GIVE_UP

cdef class GreedyPolicy(Policy):
    cdef TabularAgent agent
    cdef StateSpace own_space

    cpdef int action(self, int state) except -3

cdef class MixedPolicy(Policy):
    cdef TabularAgent agent
    cdef StateSpace own_space
    cdef double[::1] shares

    cpdef int action(self, int state) except -3
    cdef double share(self, int state, int action) noexcept
    cdef int draw(self, int state, RandomNumbers random) noexcept
    cdef double _own_share(self, int own, int place, int count) except -1

cdef class ObservingPolicy(MixedPolicy):
    cdef HiddenWorld world, own_world
    cdef bint is_greedy
    cdef long long[::1] costs
    cdef double[::1] idle_costs
    cdef signed char[::1] is_counted

    cpdef int action(self, int state) except -3
    cdef double _all_idle(self, int own) except -1
    cdef double _own_share(self, int own, int place, int count) except -1
