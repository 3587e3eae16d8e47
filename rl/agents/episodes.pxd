cimport cython
from libc.stdint cimport int64_t

from planner.runtime.meter cimport WorkMeter
from rl.agents.tabular cimport TabularAgent
from planner.mdp.bridge cimport MDP
from planner.runtime.random_numbers cimport RandomNumbers
from rl.simulation.hidden_world cimport HiddenWorld

cdef int MIN_EPISODE_CAP, WORK_PER_STEP, BETWEEN_EPISODES

@cython.final
cdef class Episodes:
    cdef readonly TabularAgent agent
    cdef readonly MDP mdp
    cdef HiddenWorld hidden
    cdef WorkMeter meter
    cdef RandomNumbers random
    cdef double[::1] operator_rewards, costs
    cdef double goal_reward, dead_end_reward, cost
    cdef readonly double total_cost
    cdef readonly int state
    cdef readonly int64_t steps, count, ended, failed
    cdef int64_t cut_at, luby_round, luby_value

    cpdef int run(self, int64_t steps) except -1
    cpdef void begin(self, int64_t cap) noexcept
    @cython.locals(is_terminal=bint, next_state=int, operator=int)
    cpdef int step(self, int action) except -1
    cdef int _end(self, bint is_terminal) except -1
    cdef inline int64_t _next_cap(self) noexcept
