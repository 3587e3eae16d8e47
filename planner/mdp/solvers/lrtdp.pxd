cimport cython
from libc.stdint cimport int64_t

from planner.heuristics.heuristic cimport Heuristic
from planner.runtime.meter cimport WorkMeter
from planner.runtime.stack cimport Stack
from planner.runtime.random_numbers cimport RandomNumbers
from planner.mdp.policies.policy cimport Policy

cdef int GIVE_UP, OPEN, SOLVED, CHECKING, BACKUPS_PER_ACTION
cdef double ROUNDING

cdef class LRTDP(Policy):
    cdef WorkMeter meter
    cdef Heuristic heuristic
    cdef RandomNumbers random
    cdef double cost_unit, residual, best_value
    cdef public double penalty
    cdef double[::1] rewards, values
    cdef readonly double[::1] estimates
    cdef readonly Stack is_expanded
    cdef Stack labels, trial, checked
    cdef bint is_restarted
    cdef readonly int64_t backups

    @cython.locals(start=int)
    cpdef bint solve(self, list starts) except -1
    @cython.locals(state=int)
    cpdef restart(self, list states, list values)
    cpdef int action(self, int state) except -3
    cdef bint _is_slow(self, int64_t earlier_backups) noexcept
    @cython.locals(at=int)
    cdef int _run_trial(self, int state, int64_t earlier_backups) except -1
    @cython.locals(left=double, drawn=int, is_new=bint, branch=int)
    cdef int _draw_other_state(self, int state, int action) except -1
    @cython.locals(chance=double, branch=int)
    cdef double _chance_of_leaving(self, int state, int action) noexcept
    cdef int _back_up(self, int state) except -2
    @cython.locals(value=double, leaving=double, best_value=double, best=int, action=int, branch=int)
    cdef int _greedy(self, int state) except -2
    @cython.locals(actions_to_new_states=int, cost=double, inherited=double, action=int, branch=int)
    cdef int _expand(self, int state) except -1
    @cython.locals(is_solved=bint, is_new=bint, is_settled=bint, done=int, change=double)
    cdef bint _check_solved(self, int start) except -1
    cdef int _queue(self, int state) except -1
    @cython.locals(estimate=double)
    cdef int _estimate_new_states(self, double inherited) except -1
