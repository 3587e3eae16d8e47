cimport cython
from libc.stdint cimport int64_t, uint64_t

from planner.runtime.rows cimport Rows

cdef uint64_t ALL_BITS, LOW_BITS, GOLDEN

@cython.final
cdef class TupleTable:
    cdef object budget
    cdef readonly Rows rows
    cdef unsigned long long[::1] slots
    cdef uint64_t mixed

    cpdef int push(self, int item) except -1
    cpdef int find(self) noexcept
    cpdef int add(self) except -1
    @cython.locals(slot=int64_t)
    cpdef void clear(self) noexcept
    cdef inline void _mix(self, int item) noexcept
    @cython.locals(number_plus_one=int)
    cdef inline int _number_in(self, int64_t slot) noexcept
    @cython.locals(slot=int64_t)
    cdef inline int64_t _slot(self) noexcept
    cdef inline bint _is_draft(self, int number) noexcept
    @cython.locals(slot=int64_t)
    cdef int _rehash(self) except -1
