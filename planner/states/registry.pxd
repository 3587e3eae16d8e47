cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from planner.runtime cimport machine
from planner.runtime.meter cimport WorkMeter

cdef uint64_t ALL_BITS, GOLDEN
cdef int REHASH_BATCH

@cython.final
cdef class StateRegistry:
    cdef object budget
    cdef WorkMeter meter
    cdef readonly int64_t width, count
    cdef int64_t room
    cdef unsigned long long[::1] words
    cdef unsigned int[::1] slots, draft_hashes
    cdef uint32_t slot_mask

    cdef int make_room(self, int drafts) except -1
    cdef void finish_draft(self, int draft) noexcept
    cdef int register(self, int64_t first_draft, int draft) noexcept
    @cython.locals(state_plus_one=int)
    cdef int find_draft(self) noexcept
    cdef inline uint32_t _slot(self, int64_t place, int draft) noexcept
    cdef inline bint _are_equal(self, int64_t one, int64_t other) noexcept
    @cython.locals(mixed=uint64_t)
    cdef inline uint32_t _hash(self, int64_t place) noexcept
    cdef int _rehash(self) except -1
