cimport cython
from libc.stdint cimport int64_t

from planner.runtime.bit_rows cimport BitRows
from planner.runtime.stack cimport Stack
from planner.states.space cimport StateSpace

cdef int64_t MAX_PAIR_BITS
cdef int NEW_FACT, NEW_PAIR, NOTHING_NEW

@cython.final
cdef class Novelty:
    cdef StateSpace space
    cdef BitRows singles, pairs
    cdef Stack first_rows
    cdef int64_t fact_count, used_rows

    @cython.locals(has_new_pair=bint)
    cpdef int rate(self, int state, int partition) except -1
    cdef int rate_successor(self, int state, int partition, Stack new_facts) except -1
    cdef int _first_row(self, int partition) except -1
