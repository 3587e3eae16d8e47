cimport cython

@cython.final
cdef class Rows:
    cdef object budget
    cdef int[::1] starts, items
    cdef readonly int count, size

    cdef int push(self, int item) except -1
    cdef int end_row(self) except -1
    cpdef int append(self, object row) except -1
    cpdef list row(self, int row)
    cdef int length(self, int row) noexcept
    cdef bint contains(self, int row, int item) noexcept
    cpdef Rows inverted(self, int item_count)
