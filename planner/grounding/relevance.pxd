cimport cython

from planner.grounding.rules cimport Rules
from planner.runtime.meter cimport WorkMeter
from planner.runtime.rows cimport Rows
from planner.runtime.stack cimport Stack

@cython.final
cdef class Relevance:
    cdef WorkMeter meter
    cdef readonly int kept_count
    cdef Rules rules
    cdef Rows added_by, deleted_by
    cdef Stack is_usable, is_wanted, queue
    cdef readonly Stack is_kept

    cpdef bint matters(self, int fact) noexcept
    cpdef list operators(self)
    @cython.locals(helpful=Rows, harmful=Rows, needs=Rows, fact=int, negated=int)
    cdef int _follow(self, int literal) except -1
    cdef int _keep(self, int operator) except -1
    cdef int _want_conditions(self, int rule, int negated) except -1
    cdef int _want_all(self, Rows facts, int row, int negated) except -1
    cdef inline int _want(self, int literal) except -1
