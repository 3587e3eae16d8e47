cimport cython
from libc.stdint cimport int64_t

from planner.runtime.bucket_queue cimport BucketQueue
from planner.runtime.meter cimport WorkMeter
from planner.mdp.bridge cimport MDP

cdef int64_t NEVER, MAX_COST

@cython.final
cdef class Dijkstra:
    cdef MDP mdp
    cdef WorkMeter meter
    cdef BucketQueue queue
    cdef long long[::1] costs
    cdef int[::1] owners, unsettled, first_arrivals, next_arrivals, arrival_actions
    cdef int arrival_count
    cdef readonly long long[::1] values
    cdef readonly int[::1] policy
    cdef readonly int64_t backups

    cdef int _add_state(self, int state) except -1
    cdef inline void _link(self, int action, int next_state) noexcept
    cdef int _settle(self) except -1
    cdef inline int _back_up(self, int action, int64_t next_value) except -1
    @cython.locals(count=int64_t)
    cpdef int64_t dead_end_count(self) noexcept
