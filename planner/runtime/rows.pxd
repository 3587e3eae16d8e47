cimport cython

@cython.final
cdef class Rows:
    cdef readonly int[::1] starts, items
    cdef readonly int count

    cpdef list row(self, int row)
    cdef bint contains(self, int row, int item) noexcept
    cpdef Rows inverted(self, int item_count)
