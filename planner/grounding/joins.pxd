cimport cython

from planner.grounding.database cimport Database
from planner.runtime.meter cimport WorkMeter
from planner.runtime.rows cimport Rows
from planner.runtime.stack cimport Stack

@cython.final
cdef class Joins:
    cdef object budget, queries
    cdef WorkMeter meter
    cdef readonly Database database
    cdef Rows bodies, outputs, heads
    cdef Stack is_static, pending, results, yields
    cdef int max_facts, initial_count

    @cython.locals(predicates=dict, slots=dict, fact=tuple, at=Py_ssize_t)
    cdef add_facts(self, object facts)
    @cython.locals(triggers=Rows, rule_of=Stack)
    cpdef saturate(self)
    cdef int collect(self, int query) except -1
    cdef void recall(self, int query, int first_result, int match) noexcept
    cdef void forget(self, int query, int first_result) noexcept
    @cython.locals(keys=Rows)
    cdef Rows _triggers(self)
    cdef int _run(self, int query) except -1
    @cython.locals(best=int, best_key=int, atom=int, trail_length=int)
    cdef int _extend(self, int query, int met) except -1
    cdef inline int _join(self, int query, int met, int key) except -1
    cdef inline void _swap(self, int one, int other) noexcept
    cdef int _match(self, int query) except -1
