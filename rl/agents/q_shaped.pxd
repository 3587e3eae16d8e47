cimport cython
from libc.stdint cimport int64_t

from planner.heuristics.heuristic cimport Heuristic
from rl.agents.tabular cimport TabularAgent

cdef class QShaped(TabularAgent):
    cdef public Heuristic heuristic
    cdef bint pays_costs
    cdef double cost_unit, hopeless, unshaped_floor
    cdef readonly double[::1] potentials

    cpdef double potential(self, int state) except? -1
    cpdef void meet(self, int state) except *
    cpdef void update(self, int state, int action, double reward, int next_state) except *
    @cython.locals(value=double)
    cdef double _promised(self, int64_t estimate) noexcept
