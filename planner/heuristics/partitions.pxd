cimport cython
from libc.stdint cimport int64_t

from planner.heuristics.projection cimport Projection
from planner.runtime.cost_queue cimport CostQueue
from planner.runtime.meter cimport WorkMeter
from planner.runtime.rows cimport Rows
from planner.runtime.stack cimport Stack

cdef int INFINITE

@cython.final
cdef class Partitions:
    cdef WorkMeter meter
    cdef Stack full_costs, costs, ranks, ranked_in, values
    cdef readonly Stack tables
    cdef CostQueue queue
    cdef readonly list projections
    cdef list own_distances, stolen_costs
    cdef Rows saturated_costs, digits
    cdef readonly Rows entries
    cdef long long[::1] demands
    cdef int visit

    cpdef int add_projection(self, Projection projection) except -1
    cdef void look_at(self, Stack values) noexcept
    @cython.locals(total=int64_t)
    cdef int64_t value(self, int partition) noexcept
    cdef void drop_last(self, int table_size) noexcept
    @cython.locals(stolen=int64_t)
    cdef int64_t _stolen_cost(self, int number) noexcept
    @cython.locals(projection=Projection)
    cdef int _take(self, int number, int farthest, int place) except -2
    @cython.locals(rank=int)
    cdef inline int _rank(self, int number) noexcept
