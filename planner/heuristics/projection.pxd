cimport cython
from libc.stdint cimport int64_t

from planner.runtime.cost_queue cimport CostQueue
from planner.runtime.meter cimport WorkMeter
from planner.runtime.stack cimport Stack

cdef int INFINITE

@cython.final
cdef class Projection:
    cdef readonly tuple pattern
    cdef readonly int size
    cdef WorkMeter meter
    cdef readonly int[::1] sources, distances
    cdef int[::1] variables, multipliers, starts, goals, labels, label_costs
    cdef int[::1] operators, operator_labels

    cpdef int rank(self, Stack values) noexcept
    @cython.locals(highest=int, work=int64_t)
    cpdef int find_distances(self, Stack costs, CostQueue queue, int farthest) except -1
    cdef list _trace(self, int start, int[::1] next_states, int[::1] entries, Stack queue)
    cdef int saturate(self) except -1
    cpdef int subtract_from(self, Stack costs) except -1
    cdef inline void _set_label_costs(self, Stack costs) noexcept
    cdef inline int _relax_into(self, int state, int distance, CostQueue queue) except -1
