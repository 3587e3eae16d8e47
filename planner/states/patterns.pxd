cimport cython

from planner.runtime.rows cimport Rows

cdef int NEVER

@cython.final
cdef class Patterns:
    cdef int[::1] starts, words, fact_words, entry_of_word
    cdef unsigned long long[::1] masks, values, fact_masks, fact_values

    cdef void _add_row(self, int row, Rows true_facts, Rows false_facts)
    cdef bint _contradicts_itself(self, int row, Rows true_facts, Rows false_facts) noexcept
    cdef bint _implies(self, int row, int fact) noexcept
    cdef int _entry(self, int row, int word) noexcept
    cpdef bint is_impossible(self, int row) noexcept
