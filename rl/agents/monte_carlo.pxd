from libc.stdint cimport int64_t

from rl.agents.tabular cimport TabularAgent

cdef class MonteCarlo(TabularAgent):
    cdef double failure_reward
    cdef int64_t length
    cdef int[::1] taken
    cdef double[::1] rewards

    cpdef void update(self, int state, int action, double reward, int next_state) except *
    cpdef void end_episode(self, bint is_cut_off) except *
