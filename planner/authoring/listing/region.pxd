cimport cython
from libc.stdint cimport int64_t

from planner.runtime.bucket_queue cimport BucketQueue
from planner.runtime.stack cimport Stack
from planner.search.lazy_astar cimport LazyAStar
from planner.states.space cimport StateSpace

cdef int64_t MAX_COST
cdef signed char CLOSED

@cython.final
cdef class Region(LazyAStar):
    cdef readonly bint has_goal

    cpdef int explore(self, int64_t work) except -1
    @cython.locals(space=StateSpace)
    cpdef list edges(self, int state)
    @cython.locals(
        space=StateSpace, best="long long[::1]", queue=BucketQueue, first_entries=Stack,
        entries=Stack, count=int, state=int, entry=int,
    )
    cpdef object distances(self)
