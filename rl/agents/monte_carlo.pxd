cimport cython
from libc.stdint cimport int64_t

from rl.agents.tabular cimport TabularAgent

cdef class MonteCarlo(TabularAgent):
    cdef double failure
    cdef int64_t length
    cdef int[::1] taken
    cdef double[::1] rewards

    cpdef void update(self, int state, int action, double reward, int next_state) except *
    @cython.locals(later=double, reward=double, at=int64_t)
    cpdef void end_episode(self, bint is_cut_off) except *
