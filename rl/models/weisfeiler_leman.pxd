cimport cython
from libc.stdint cimport int64_t, uint64_t

from planner.runtime.meter cimport WorkMeter
from planner.runtime.rows cimport Rows
from planner.runtime.stack cimport Stack
from planner.states.space cimport StateSpace
from planner.runtime.random_numbers cimport scrambled

cdef uint64_t ALL_BITS, GOLDEN

@cython.final
cdef class WeisfeilerLeman:
    cdef StateSpace space
    cdef WorkMeter meter
    cdef Rows arguments
    cdef Stack always_present
    cdef unsigned long long[::1] object_colours, true_colours, false_colours, received
    cdef readonly unsigned long long[::1] found
    cdef int[::1] present
    cdef int64_t rounds, object_count, changing_count, node_count, edge_count, received_mask

    cpdef int64_t find(self, int state) except -1
    cdef void _first_colours(self, int state) noexcept
    cdef inline void _add(self, int fact, bint holds) noexcept
    @cython.locals(place=uint64_t, message=uint64_t, node=int64_t, slot=int64_t)
    cdef void _refine(self, int64_t old, int64_t new) noexcept
    @cython.locals(key=uint64_t, slot=uint64_t, is_new=bint)
    cdef inline bint _is_new(self, uint64_t receiver, uint64_t message) noexcept
