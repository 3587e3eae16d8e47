cimport cython
from libc.stdint cimport int64_t

from planner.heuristics.factors cimport Factors
from planner.heuristics.projection cimport Projection
from planner.runtime.bit_rows cimport BitRows
from planner.runtime.meter cimport WorkMeter
from planner.runtime.rows cimport Rows
from planner.runtime.stack cimport Stack
from planner.runtime.tuple_table cimport TupleTable
from planner.states.variables cimport Variables

cdef int MAX_STATES, DEAD, ALIVE, GOAL

@cython.final
cdef class Projector:
    cdef WorkMeter meter
    cdef readonly Factors factors
    cdef Variables variables
    cdef TupleTable label_table
    cdef Stack kinds, operators, operator_labels, is_listed, sources, targets, label_ends

    @cython.locals(size=int64_t, projection=Projection)
    cpdef Projection project(self, tuple pattern, int64_t max_transitions)
    @cython.locals(goals=Rows)
    cdef int _find_states(self, Projection projection) except -1
    @cython.locals(literals=Rows, pairs=BitRows)
    cdef void _remove_mutex_states(self, Projection projection, int place, int value) noexcept
    @cython.locals(changers=Rows)
    cdef int _find_labels(self, Projection projection) except -1
    @cython.locals(labels=Rows, behaviours=Rows)
    cdef double _count_transitions(self, Projection projection, int label) noexcept
    @cython.locals(labels=Rows)
    cdef int _find_transitions(self, Projection projection, int label) except -1
    @cython.locals(pairs=Rows, known=int64_t)
    cdef int _multiply(self, int first, int behaviour, int multiplier) except -1
    cdef int _store(self, Projection projection) except -1
