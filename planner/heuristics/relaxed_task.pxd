cimport cython

from planner.grounding.rules cimport Rules
from planner.runtime.meter cimport WorkMeter
from planner.runtime.rows cimport Rows

@cython.final
cdef class RelaxedTask:
    cdef WorkMeter meter
    cdef Rules rules
    cdef readonly Rows preconditions, adds
    cdef readonly list negated, goal
    cdef readonly int always, fact_count
    cdef readonly int[::1] operators
    cdef readonly long long[::1] costs
    cdef int basic_count
    cdef int[::1] opposites, last_users

    cdef int _negate(self, int fact) except -1
    cdef int _add_rule(self, int rule) except -1
    @cython.locals(positive=Rows, negative=Rows)
    cdef int _need_conditions(self, int rule) except -1
    cdef inline int _need(self, int fact) except -1
