cimport cython
from libc.stdint cimport uint64_t

from planner.grounding.rules cimport Rules
from planner.runtime.meter cimport WorkMeter
from planner.runtime.rows cimport Rows
from planner.runtime.tuple_table cimport TupleTable

cdef uint64_t ALL_BITS, GOLDEN
cdef int ROLES

@cython.final
cdef class Colouring:
    cdef WorkMeter meter
    cdef Rules rules
    cdef int count
    cdef Rows rows
    cdef readonly object plain
    cdef unsigned long long[::1] tags, sums, colours
    cdef long long[::1] costs
    cdef TupleTable distinct

    @cython.locals(rules=Rules)
    cdef int _describe(self, int rule) except -1
    cdef int _push_rule(self, int rule, int first_role) except -1
    cdef int _push_facts(self, Rows facts, int rule, int role) except -1
    @cython.locals(colour=uint64_t)
    cdef int _spread(self) except -1
    cdef int _count_cells(self) except -1

@cython.locals(mixed=uint64_t)
cdef uint64_t _mixed(uint64_t colour, uint64_t salt) noexcept
