cimport cython

from rl.agents.tabular cimport TabularAgent

cdef class QLearning(TabularAgent):
    @cython.locals(max_next_q=double, target=double, alpha=double, q=double)
    cpdef void update(self, int state, int action, double reward, int next_state) except *
