cimport cython

from planner.runtime.stack cimport Stack
from rl.agents.tabular cimport TabularAgent

cdef int PLANNING_UPDATES

cdef class DynaQ(TabularAgent):
    cdef Stack tried_states, tried_actions, next_entries, next_states
    cdef int[::1] first_entries
    cdef double[::1] rewards, counts

    cpdef void meet(self, int state) except *
    cpdef void update(self, int state, int action, double reward, int next_state) except *
    @cython.locals(total=double, target=double)
    cdef inline void _rehearse(self, int state, int action) noexcept
    cdef int _new_entry(self, int state, int action, int next_state) except -1
