cimport cython
from libc.stdint cimport int64_t

cdef int END, RECENT_BUCKETS

@cython.final
cdef class BucketQueue:
    cdef object budget
    cdef int[::1] items, next_entries, heads, tails, heap, recent
    cdef long long[::1] keys, tie_breaks, serial_numbers
    cdef int used_entries, free_entry
    cdef int64_t buckets_made
    cdef readonly int bucket_count
    cdef readonly int64_t popped_key

    cpdef int push(self, int64_t key, int64_t tie_break, int item) except -1
    cpdef int peek(self) noexcept
    cpdef int64_t first_key(self) noexcept
    cpdef int pop(self) noexcept
    cpdef void clear(self) noexcept
    cdef inline int _new_entry(self, int item) except -1
    cdef int _new_bucket(self, int64_t key, int64_t tie_break) except -1
    cdef void _remove_first_bucket(self) noexcept
    cdef inline bint _precedes(self, int one, int other) noexcept
