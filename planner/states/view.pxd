cimport cython
from libc.stdint cimport int64_t

from planner.grounding.rules cimport Rules
from planner.runtime.rows cimport Rows
from planner.states.patterns cimport Patterns
from planner.states.registry cimport StateRegistry

@cython.final
cdef class StateView:
    cdef StateRegistry registry
    cdef Rules rules
    cdef Patterns conditions
    cdef Rows needed_by
    cdef int[::1] fact_words, queue
    cdef unsigned long long[::1] words, fact_masks, fact_values
    cdef int state, first_axiom, queue_length
    cdef int64_t work

    cpdef void look_at(self, int state) noexcept
    cpdef bint holds(self, int fact) noexcept
    cdef bint matches(self, Patterns patterns, int row) noexcept
    cdef void _derive(self) noexcept
    cdef inline void _test(self, int axiom) noexcept
