cimport cython
from libc.stdint cimport int64_t

from planner.states.space cimport StateSpace
from planner.mdp.chances cimport Chances
from planner.runtime.random_numbers cimport RandomNumbers
from rl.simulation.observation_model cimport ObservationModel

cdef int RUNNING, ARRIVED, STUCK

@cython.locals(at=int64_t)
cdef void _clear(signed char[::1] entries, int64_t start, int64_t end) noexcept

@cython.final
cdef class Walkers:
    cdef object packed, dead_end_penalty
    cdef readonly StateSpace space
    cdef Chances chances
    cdef RandomNumbers random
    cdef ObservationModel observation_model
    cdef int[::1] operators, actions, columns
    cdef readonly int[::1] states
    cdef double[::1] operator_rewards
    cdef double goal_reward
    cdef signed char[::1] facts, masks
    cdef readonly signed char[::1] endings
    cdef long long[::1] lengths
    cdef unsigned long long[::1] seeds, counters
    cdef int64_t fact_count, action_count, most_kept
    cdef readonly int64_t length
    cdef readonly int ending

    cpdef int restart(self, int walker) except -1
    @cython.locals(reward=double, penalty=double)
    cpdef double step(self, int walker, int64_t action) except? -1
    @cython.locals(count=int64_t, has_ended=bint)
    cpdef int step_all(
        self, long long[::1] actions, int64_t cap, double[::1] rewards, signed char[::1] flags
    ) except -1
    @cython.locals(facts=int64_t, masks=int64_t, at=int64_t, is_goal=bint, count=int)
    cdef int _move(self, int walker, int state) except -1
    @cython.locals(old=StateSpace)
    cdef int _forget_states(self) except -1
