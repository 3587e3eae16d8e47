from libc.stdint cimport int64_t

cdef int64_t CHECK_INTERVAL

cdef class WorkMeter:
    cdef readonly int64_t work
    cdef public int64_t interval
    cdef int64_t next_check

    cpdef int spend(self, int64_t work) except -1
