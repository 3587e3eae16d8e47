cimport cython
from libc cimport math

from rl.agents.monte_carlo cimport MonteCarlo

cdef double MIN_PREFERENCE

cdef class Reinforce(MonteCarlo):
    cdef double[::1] preferences, baselines, squares
    cdef long long[::1] returns_seen

    cpdef void meet(self, int state) except *
    @cython.locals(action=int, left=double)
    cpdef int choose(self, int state) except -1
    cpdef double share(self, int state, int action) except -1
    cpdef void end_episode(self, bint is_cut_off) except *
    @cython.locals(slope=double)
    cdef void _follow_gradient(self, int state, int taken, double whole_return) noexcept
    cdef void _softmax(self, int state) noexcept
