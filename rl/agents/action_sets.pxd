cimport cython

@cython.final
cdef class ActionSets:
    cdef object budget
    cdef readonly int[::1] first

    cdef int add(self, int state, int action_count) except -1
    cdef int count(self, int state) noexcept
