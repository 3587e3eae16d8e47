from rl.simulation.hidden_world cimport HiddenWorld

cdef double MIN_CHANCE

cpdef dict predict(HiddenWorld world, int[::1] states, double[::1] chances, int action)
cpdef dict update(HiddenWorld world, dict predicted, int observation)
cdef int _add(dict chances, int state, double chance) except -1
