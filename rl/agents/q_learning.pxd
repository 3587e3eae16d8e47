from rl.agents.tabular cimport TabularAgent

cdef class QLearning(TabularAgent):
    cpdef void update(self, int state, int action, double reward, int next_state) except *
