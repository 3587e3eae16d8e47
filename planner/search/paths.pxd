cimport cython
from libc.stdint cimport int64_t

cdef int64_t MAX_COST

@cython.final
cdef class Paths:
    cdef object budget
    cdef signed char[::1] statuses
    cdef int[::1] parents
    cdef long long[::1] costs

    cdef int make_room(self, int64_t count) except -1
    cdef int record(self, int state, int parent, int64_t cost) except -1
