cimport cython
from libc.stdint cimport int64_t

from planner.runtime.meter cimport WorkMeter
from rl.agents.tabular cimport TabularAgent
from rl.mdp cimport MDP

cdef int SHORTEST_CAP, WORK_PER_STEP

@cython.final
cdef class Episodes:
    cdef readonly TabularAgent agent
    cdef readonly MDP mdp
    cdef WorkMeter meter
    cdef double[::1] operator_rewards
    cdef double goal_reward, dead_end_reward
    cdef readonly int64_t steps, step_limit
    cdef public int64_t count, watched_steps
    cdef public object watched_update
    cdef int64_t luby_round, luby_value

    @cython.locals(state=int)
    cpdef int run(self, int64_t steps) except -1
    cpdef int step(self, int state, int action) except -1
    cdef inline bint _is_terminal(self, int state) noexcept
    cdef inline int64_t _next_cap(self) noexcept
