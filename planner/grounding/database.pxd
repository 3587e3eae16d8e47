cimport cython

from planner.runtime.meter cimport WorkMeter
from planner.runtime.rows cimport Rows
from planner.runtime.stack cimport Stack
from planner.runtime.tuple_table cimport TupleTable

cdef int UNBOUND, END, ALL_BOUND, KEY_COLUMNS

@cython.final
cdef class Database:
    cdef WorkMeter meter
    cdef Rows atoms
    cdef readonly TupleTable facts
    cdef TupleTable keys
    cdef int published
    cdef Stack values, trail, filed, index_columns, next_indexes
    cdef Stack first_entries, last_entries, sizes, entry_facts, next_entries

    cdef int draft(self, int atom) except -1
    cdef int find(self, int atom) except -2
    cdef int publish_next(self) except -1
    @cython.locals(columns=int, column=int, is_open=bint)
    cdef int bound_columns(self, int atom) noexcept
    cdef int find_key(self, int atom, int columns) except -2
    @cython.locals(columns=int)
    cdef int add_key(self, int atom) except -1
    cdef bint bind(self, int atom, int fact) except -1
    cdef void unbind(self, int trail_length) noexcept
    cdef void clear(self, int slot) noexcept
    cdef inline int _draft_key(self, int atom, int columns) except -1
    cdef inline int _index(self, int predicate, int columns) except -1
    cdef int _file(self, int fact, int index) except -1
    cdef int _add_key(self) except -1
