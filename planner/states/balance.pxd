cimport cython

from planner.runtime.rows cimport Rows

@cython.final
cdef class BalanceCheck:
    cdef Rows preconditions, adds, deletes
    cdef int[::1] group_of
    cdef readonly int[::1] broken
    cdef readonly int operator, fact

    cdef void _check(self, int operator) noexcept
    cdef bint _is_balanced(self, int operator, int added) noexcept
