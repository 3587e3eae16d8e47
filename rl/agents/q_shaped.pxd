from libc.stdint cimport int64_t

from planner.heuristics.heuristic cimport Heuristic
from rl.agents.q_learning cimport QLearning

cdef class QShaped(QLearning):
    cdef public Heuristic heuristic
    cdef bint pays_costs
    cdef double cost_unit, dead_end_value, unshaped_floor
    cdef readonly double[::1] potentials

    cpdef double potential(self, int state) except? -1
    cpdef void meet(self, int state) except *
    cpdef void update(self, int state, int action, double reward, int next_state) except *
    cdef double _value_of(self, int64_t estimate) noexcept
