cimport cython
from libc.stdint cimport int64_t

from planner.runtime.meter cimport WorkMeter
from planner.runtime.rows cimport Rows
from planner.states.patterns cimport Patterns
from planner.states.registry cimport StateRegistry
from planner.states.view cimport StateView

@cython.final
cdef class SuccessorGenerator:
    cdef WorkMeter meter
    cdef StateView view
    cdef StateRegistry registry
    cdef int64_t width
    cdef Patterns conditions, effects
    cdef Rows index, conditional_effects
    cdef bint has_conditional_effects
    cdef int[::1] facts, operators, successors, fired

    cdef int find_applicable(self, int state, int fact_count) except -1
    cdef int generate(self, int state, int count) except -1
    cdef inline int apply(self, int state, int operator, int draft) except -1
    cdef int _apply_conditionally(self, int state, int operator, int64_t start) except -1
    cdef inline int64_t copy(self, int state, int draft) noexcept
    cdef inline void overwrite(self, int64_t start, Patterns patterns, int row) noexcept
