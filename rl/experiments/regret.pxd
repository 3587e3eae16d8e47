cimport cython

from planner.runtime.stack cimport Stack
from planner.mdp.bridge cimport MDP
from rl.simulation.simulator cimport Simulator

@cython.final
cdef class Regret:
    cdef MDP whole
    cdef double[::1] gaps
    cdef Stack first_actions

    cpdef double total(self, Simulator simulator) except -1
