cimport cython

from planner.runtime.meter cimport WorkMeter
from planner.runtime.stack cimport Stack
from planner.mdp.bridge cimport MDP
from planner.mdp.graph cimport Graph
from planner.runtime.random_numbers cimport RandomNumbers
from planner.mdp.policies.policy cimport Policy

cdef int AT_RANDOM

@cython.final
cdef class Chain(Graph):
    cdef Policy policy
    cdef readonly MDP mdp
    cdef WorkMeter meter
    cdef Stack numbers
    cdef readonly Stack states, actions
    cdef readonly double[::1] shares, delays
    cdef readonly bint is_complete

    @cython.locals(first=int, count=int, is_mixed=bint, share=double, branch=int)
    cdef int _expand(self, int source) except -1
    cdef int _number(self, int state) except -1

@cython.locals(mdp=MDP, state=int)
cpdef int roll_out(Policy policy, RandomNumbers random, int cap, Stack operators) except -1
