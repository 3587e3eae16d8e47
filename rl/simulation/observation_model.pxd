cimport cython
from libc.stdint cimport int64_t

from planner.states.space cimport StateSpace

@cython.final
cdef class ObservationModel:
    cdef object packed, budget
    cdef readonly object hidden, actions
    cdef readonly signed char[::1] is_visible
    cdef readonly int[::1] action_of, idle_operators
    cdef readonly int action_count
    cdef readonly bint may_clash
    cdef StateSpace scratch
    cdef int[::1] meanings
    cdef int64_t checks
    cdef long long[::1] last_checks

    cpdef int check_actions(self, StateSpace space, int state) except -1
    cdef int _compare(self, StateSpace space, int state, int one, int other) except -1
