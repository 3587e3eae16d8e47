cimport cython
from libc.stdint cimport int64_t

from planner.mdp.bridge cimport MDP
from planner.mdp.graph cimport Graph
from planner.runtime cimport machine
from planner.runtime.bucket_queue cimport BucketQueue
from planner.runtime.meter cimport WorkMeter
from planner.runtime.stack cimport Stack

cdef int64_t NEVER, MAX_COST, WORK_PER_EDGE, BATCH

cdef class Dijkstra:
    cdef Graph graph
    cdef Stack goals
    cdef WorkMeter meter
    cdef BucketQueue queue
    cdef bint has_costs
    cdef long long[::1] costs
    cdef int[::1] starts, edges_into
    cdef readonly long long[::1] values
    cdef readonly int[::1] policy
    cdef readonly int64_t backups

    @cython.locals(count=int64_t)
    cpdef int64_t dead_end_count(self) noexcept
    @cython.locals(targets="int[::1]", starts="int[::1]", edge=int, state=int)
    cdef int _reverse_edges(self) except -1
    @cython.locals(edges=Stack, value=int64_t, state=int, at=int)
    cdef int _search(self) except -1
    @cython.locals(state=int, at=int)
    cdef int _pop_batch(self, int64_t value, Stack edges) except -1
    @cython.locals(value=int64_t)
    cdef int _relax(self, int edge, int64_t target_value, int choice) except -1

cdef class WorstCaseDijkstra(Dijkstra):
    cdef MDP mdp
    cdef bint has_outcomes
    cdef Stack action_of_edge, open_outcomes

    @cython.locals(mdp=MDP, outcomes=int, action=int, branch=int)
    cdef int _add_state(self, int state) except -1
    cdef int _relax(self, int edge, int64_t target_value, int choice) except -1
