cimport cython
from libc.stdint cimport int64_t

from planner.heuristics.heuristic cimport Heuristic
from planner.runtime.meter cimport WorkMeter
from planner.runtime.stack cimport Stack
from rl.bridge.random_numbers cimport RandomNumbers
from rl.policies.policy cimport Policy

cdef int GIVE_UP, OPEN, SOLVED, CHECKING

cdef class LRTDP(Policy):
    cdef WorkMeter meter
    cdef Heuristic heuristic
    cdef RandomNumbers random
    cdef double cost_unit, penalty, residual, best_value
    cdef double[::1] rewards, values
    cdef Stack labels, trial, checked
    cdef readonly int64_t backups

    cpdef int solve(self, int start) except -1
    cpdef int action(self, int state) except -3
    cdef int _back_up(self, int state) except -2
    @cython.locals(value=double, best_value=double, best=int, action=int)
    cdef int _greedy(self, int state) except -2
    @cython.locals(is_solved=bint, is_new=bint, is_settled=bint, done=int)
    cdef bint _check_solved(self, int start) except -1
    cdef int _queue(self, int state) except -1
    @cython.locals(estimate=int64_t, is_over=bint)
    cdef int _estimate_new_states(self) except -1
