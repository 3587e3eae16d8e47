from rl.simulation.hidden_world cimport HiddenWorld
from rl.simulation.observation_model cimport ObservationModel
from rl.simulation.simulator cimport Simulator

cdef class ObservedSimulator(Simulator):
    cdef readonly HiddenWorld world
    cdef ObservationModel model

    cdef int step(self, int action) except -1
    cpdef int action_count(self, int state) except -1
