cimport cython
from libc.stdint cimport int64_t

from planner.mdp.graph cimport Graph
from planner.search.lazy_astar cimport LazyAStar
from planner.states.space cimport StateSpace

cdef signed char CLOSED

@cython.final
cdef class Region(LazyAStar):
    cdef readonly bint has_goal

    cpdef int explore(self, int64_t work) except -1
    @cython.locals(space=StateSpace)
    cpdef list edges(self, int state)
    @cython.locals(space=StateSpace, graph=Graph, state=int, at=int, is_expanded=bint)
    cpdef object distances(self)
