cimport cython
from libc.stdint cimport int64_t, uint64_t

from planner.runtime cimport machine
from planner.runtime.bit_rows cimport BitRows
from planner.runtime.meter cimport WorkMeter
from planner.runtime.rows cimport Rows
from planner.runtime.stack cimport Stack
from planner.states.changes cimport Changes

cdef int COMPATIBLE, ALLOWED

@cython.final
cdef class Mutexes:
    cdef WorkMeter meter
    cdef readonly Changes changes
    cdef readonly Stack is_alive
    cdef BitRows pairs, reached, scratch
    cdef Stack is_used, visits, growths
    cdef Rows ends
    cdef int count, sweep

    @cython.locals(changes=Changes)
    cpdef bint excludes(self, int literal, int other) noexcept
    cdef void find_compatible(self, Rows literals, int row, BitRows target, int target_row) noexcept
    @cython.locals(has_grown=bint, has_lost=bint)
    cdef bint _run_pass(self, bint forward) except -1
    cdef int _seed(self, bint forward) except -1
    @cython.locals(changes=Changes)
    cdef inline bint _extend(self, int operator, bint forward) except -1
    @cython.locals(first=int, latest=int)
    cdef inline bint _needs_another_try(self, Rows near, int operator) except -1
    @cython.locals(scratch=BitRows, lost=Rows)
    cdef bint _apply(self, int operator, Rows near, Rows far, Rows fresh, bint forward) except -1
    @cython.locals(new=uint64_t, other=int)
    cdef inline int _pair_up(self, int literal) noexcept

cdef void _intersection(BitRows pairs, Rows literals, int row, BitRows target, int into) noexcept
cdef bint _has_all(BitRows sets, int which, Rows literals, int row) noexcept
