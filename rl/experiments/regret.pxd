cimport cython

from planner.runtime.stack cimport Stack
from rl.agents.tabular cimport TabularAgent
from planner.mdp.bridge cimport MDP

@cython.final
cdef class Regret:
    cdef MDP whole
    cdef double[::1] gaps
    cdef Stack first_actions

    @cython.locals(regret=double)
    cpdef double total(self, TabularAgent agent) except -1
