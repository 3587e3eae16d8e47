cimport cython

from planner.runtime.rows cimport Rows
from planner.runtime.stack cimport Stack

cdef int OPERATOR, EFFECT, AXIOM

@cython.final
cdef class Rules:
    cdef object budget
    cdef readonly Rows preconditions, negative_preconditions, adds, deletes
    cdef readonly Stack owners
    cdef Stack kinds
    cdef readonly int count, operator_count, axiom_count

    cdef int end_operator(self, int step) except -1
    cdef int end_effect(self, int operator) except -1
    cdef int end_axiom(self, int stratum) except -1
    cpdef bint is_effect(self, int rule) noexcept
    cpdef bint is_axiom(self, int rule) noexcept
    @cython.locals(operators=Rows)
    cpdef Rows effects_by_operator(self)
    @cython.locals(chosen=Rules, numbers=Stack)
    cpdef Rules selected(self, Stack is_kept, Stack fact_numbers)
    cdef int _end(self, int kind, int owner) except -1
    cdef bint _changes(self, int rule, Stack fact_numbers) noexcept
    cdef int _copy(self, int rule, Stack fact_numbers, Rules chosen) except -1

cdef bint _has_any(Rows rows, int row, Stack fact_numbers) noexcept
cdef int _renumber(Rows rows, int row, Stack fact_numbers, Rows target) except -1
