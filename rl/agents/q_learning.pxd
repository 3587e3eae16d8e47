from rl.agents.tabular cimport TabularAgent

cdef class QLearning(TabularAgent):
    cpdef int update(self, int state, int action, double reward, int next_state) except -1
