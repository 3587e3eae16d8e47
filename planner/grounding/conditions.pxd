cimport cython

from planner.grounding.database cimport Database
from planner.grounding.joins cimport Joins
from planner.grounding.rules cimport Rules
from planner.runtime.meter cimport WorkMeter
from planner.runtime.rows cimport Rows
from planner.runtime.stack cimport Stack
from planner.runtime.tuple_table cimport TupleTable

cdef int NEVER, ALWAYS

@cython.final
cdef class Conditions:
    cdef WorkMeter meter
    cdef Joins joins
    cdef Database database
    cdef Rules rules
    cdef Rows formula_literals, parts, free_slots
    cdef Stack is_static, needs_all, guards
    cdef Stack literals, alternatives, numbers, marks, disjunction_facts, cached
    cdef readonly Stack origins
    cdef TupleTable conjunctions, disjunctions, cache_keys
    cdef int stratum, mark

    cdef bint conjoin(self, int formula) except -1
    cdef bint push(self, int lifted) except -1
    cdef int push_all(self, int conjunction) except -1
    @cython.locals(is_consistent=bint)
    cdef bint simplify(self, int start) noexcept
    cdef int pop_conjunction(self, int start) except -1
    cdef int pop_preconditions(self, int start) except -1
    cdef int _conjunction(self, int formula) except -2
    @cython.locals(is_open=bint, conjunction=int)
    cdef int _expand(self, int formula) except -2
    cdef bint _disjoin(self, int formula) except -1
    cdef int _any_of(self, int first) except -2
    cdef int _new_fact(self, int origin) except -1
