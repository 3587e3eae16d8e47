cimport cython

from rl.agents.tabular cimport TabularAgent
from rl.mdp cimport MDP

cdef class Policy:
    cdef readonly MDP mdp

    cpdef int action(self, int state) except -3

cdef class TablePolicy(Policy):
    cdef int[::1] actions

    cpdef int action(self, int state) except -3

cdef class GreedyPolicy(Policy):
    cdef TabularAgent agent

    cpdef int action(self, int state) except -3

@cython.locals(state=int, taken=dict)
cpdef list plan_of_policy(MDP mdp, int[::1] policy, int state_count)
