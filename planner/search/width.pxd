cimport cython

from planner.heuristics.ff cimport FF
from planner.heuristics.heuristic cimport Heuristic
from planner.runtime.bit_rows cimport BitRows
from planner.runtime.bucket_queue cimport BucketQueue
from planner.runtime.rows cimport Rows
from planner.runtime.stack cimport Stack
from planner.runtime.tuple_table cimport TupleTable
from planner.search.novelty cimport Novelty
from planner.search.search cimport Search

cdef class Width(Search):
    cdef FF ff
    cdef Heuristic goal_count
    cdef Novelty novelty
    cdef BucketQueue open_list
    cdef TupleTable partitions
    cdef Stack new_facts, parents, entries, unmet, met
    cdef BitRows relevant, here
    cdef int fact_count, fewest_unmet

    cpdef int find_goal(self) except -2
    cpdef int parent_of(self, int state) except -1
    @cython.locals(met=int)
    cdef bint _enter(self, int state) except -1
    @cython.locals(needs=Rows)
    cdef void _mark_relevant(self, int entry, int rule) noexcept
    cdef int _expand(self, int state) except -1
    cdef inline int _open(self, int state, int entry, int parents_partition) except -1
    cdef inline int _partition(self, int unmet, int met) except -1
