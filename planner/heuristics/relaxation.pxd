cimport cython
from libc.stdint cimport int64_t

from planner.heuristics.heuristic cimport Heuristic
from planner.heuristics.relaxed_task cimport RelaxedTask
from planner.runtime.cost_queue cimport CostQueue
from planner.runtime.rows cimport Rows
from planner.runtime.stack cimport Stack

cdef int64_t UNREACHED

cdef class Relaxation(Heuristic):
    cdef readonly RelaxedTask relaxed
    cdef Rows preconditions, adds, needed_by
    cdef Stack operators
    cdef int[::1] precondition_counts, unsatisfied, ready, triggers, supporters
    cdef long long[::1] rule_costs, fact_costs, sums
    cdef int goal
    cdef bint adds_up
    cdef int64_t ceiling
    cdef CostQueue queue

    @cython.locals(work=int64_t)
    cdef int64_t explore(self, int state, int64_t enough) except -2
    cpdef int64_t estimate(self, int state) except -2
    cdef int apply(self, int rule, int64_t cost) except -1
    cdef int _prepare_rules(self) except -1
    cdef inline int _start_from(self, int state) except -1
    @cython.locals(count=Py_ssize_t)
    cdef inline int _add_costs(self, int first, int end, int64_t cost) except -1
    @cython.locals(count=Py_ssize_t)
    cdef inline int _max_costs(self, int first, int end, int64_t cost, int fact) except -1
    @cython.locals(left=int)
    cdef inline Py_ssize_t _satisfy(self, int rule, Py_ssize_t ready_count) noexcept
    cdef inline int _apply(self, int rule, int64_t cost) except -1
