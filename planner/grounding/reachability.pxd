cimport cython

from planner.grounding.rules cimport Rules
from planner.runtime.meter cimport WorkMeter
from planner.runtime.rows cimport Rows
from planner.runtime.stack cimport Stack

@cython.final
cdef class Reachability:
    cdef WorkMeter meter
    cdef Rules rules
    cdef Rows needed_by, forbidden_by, effects
    cdef Stack unsatisfied, queue, is_possible, reached
    cdef readonly Stack can_apply, is_derived
    cdef int fact_count
    cdef bint only_axioms

    cpdef bint is_constant(self, int fact) noexcept
    cpdef bint can_hold(self, int literal) noexcept
    cpdef bint matters(self, int fact) noexcept
    cdef int _explore(self) except -1
    cdef int _settle_derived(self) except -1
    cdef int _propagate(self) except -1
    cdef int _satisfy_all(self, Rows rules, int row) except -1
    cdef inline int _satisfy(self, int rule) except -1
    cdef inline int _reach(self, int literal) except -1
    cdef bint _any_applies(self, Rows rules, int row) noexcept
