cimport cython
from libc.stdint cimport int64_t

from planner.runtime.meter cimport WorkMeter
from rl.agents.tabular cimport TabularAgent
from rl.simulation.simulator cimport Simulator

cdef int MIN_EPISODE_CAP, WORK_PER_STEP, BETWEEN_EPISODES

@cython.final
cdef class Episodes:
    cdef readonly TabularAgent agent
    cdef readonly Simulator simulator
    cdef WorkMeter meter
    cdef long long[::1] costs
    cdef double cost
    cdef readonly double total_cost
    cdef readonly int state
    cdef readonly int64_t steps, count, ended, failed
    cdef int64_t truncate_at, luby_round, luby_value

    cpdef int run(self, int64_t steps) except -1
    cpdef void reset(self, int64_t cap) noexcept
    cpdef int step(self, int action) except -1
    cdef int _end_episode(self) except -1
    cdef inline int64_t _next_cap(self) noexcept
