from planner.runtime.stack cimport Stack
from rl.agents.q_learning cimport QLearning

cdef int PLANNING_UPDATES

cdef class DynaQ(QLearning):
    cdef Stack tried_states, tried_actions, next_entries, next_states
    cdef int[::1] first_entries
    cdef double[::1] rewards, counts

    cpdef void meet(self, int state) except *
    cpdef void update(self, int state, int action, double reward, int next_state) except *
    cdef inline int _update_model(
        self, int state, int action, double reward, int next_state
    ) except -1
    cdef inline void _plan(self, int state, int action) noexcept
    cdef int _new_entry(self, int state, int action, int next_state) except -1
