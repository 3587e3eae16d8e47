cimport cython
from libc.stdint cimport int64_t

from planner.runtime.meter cimport WorkMeter
from planner.runtime.tuple_table cimport TupleTable
from planner.mdp.bridge cimport MDP

cdef int64_t NEVER, WORK_PER_NODE

@cython.final
cdef class AlphaBeta:
    cdef readonly MDP mdp
    cdef readonly int64_t nodes
    cdef WorkMeter meter
    cdef TupleTable table
    cdef long long[::1] costs, lower_bounds, savings, best_savings
    cdef int[::1] best_actions

    cpdef int64_t guaranteed(self, int state) noexcept
    @cython.locals(lower=int64_t, upper=int64_t, best=int64_t, chosen=int, action=int)
    cdef int64_t _value(self, int state, int depth, int64_t alpha, int64_t beta) except -1
    @cython.locals(cost=int64_t, worst=int64_t)
    cdef int64_t _worst(
        self, int state, int action, int depth, int64_t alpha, int64_t beta
    ) except -1
    @cython.locals(entry=int)
    cdef int _entry(self, int state, int depth) except -1
