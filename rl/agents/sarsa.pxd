from rl.agents.tabular cimport TabularAgent

cdef class Sarsa(TabularAgent):
    cdef int next_action

    cpdef int choose(self, int state) except -1
    cpdef void update(self, int state, int action, double reward, int next_state) except *
    cpdef void end_episode(self, bint is_cut_off) except *
