cimport cython

cdef int _BATCH

@cython.final
cdef class Start:
    cdef readonly dict facts, values
    cdef dict spellings, denied, numbers
    cdef object source, vocabulary

    @cython.locals(
        count=Py_ssize_t, opening=Py_ssize_t, closing=Py_ssize_t, inner=Py_ssize_t,
        end=Py_ssize_t, inside=str, predicates=dict,
    )
    cdef _read(self, str text, Py_ssize_t first_offset, object budget)
    @cython.locals(words=list, at=Py_ssize_t)
    cdef tuple _fact(self, str inside, object offset, dict symbols)
