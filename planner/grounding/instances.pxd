cimport cython

from planner.grounding.conditions cimport Conditions
from planner.grounding.database cimport Database
from planner.grounding.joins cimport Joins
from planner.grounding.rules cimport Rules
from planner.runtime.rows cimport Rows
from planner.runtime.stack cimport Stack

@cython.final
cdef class Instances:
    cdef Joins joins
    cdef Database database
    cdef readonly Conditions conditions
    cdef readonly Rules rules
    cdef readonly list goals
    cdef Rows changes, effects
    cdef Stack guards, literals, waiting

    cdef _goal(self, int formula)
    cdef int _add_all(self, int atom, list formulas, bint is_axiom) except -1
    cdef int _add(self, int instance, int formula, bint is_axiom) except -1
    cdef int _expand_effect(self, int formula) except -1
    cdef int _push_changes(self, int formula) except -1
    cdef int _pop_changes(self, int start) except -1
