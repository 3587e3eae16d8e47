cimport cython

from planner.runtime.meter cimport WorkMeter
from planner.runtime.stack cimport Stack
from planner.mdp.bridge cimport MDP
from planner.runtime.random_numbers cimport RandomNumbers
from planner.mdp.policies.policy cimport Policy

cdef int AT_RANDOM

@cython.final
cdef class Chain:
    cdef Policy policy
    cdef readonly MDP mdp
    cdef WorkMeter meter
    cdef Stack places
    cdef readonly Stack states, sources, targets, actions, operators
    cdef readonly double[::1] shares, delays
    cdef readonly bint is_complete

    @cython.locals(first=int, count=int, is_mixed=bint, share=double, branch=int)
    cdef int _leave(self, int place) except -1
    cdef int _place(self, int state) except -1

@cython.locals(mdp=MDP, state=int)
cpdef int roll_out(Policy policy, RandomNumbers random, int cap, Stack operators) except -1
