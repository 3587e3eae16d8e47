cimport cython

from planner.runtime.stack cimport Stack
from planner.runtime.tuple_table cimport TupleTable
from planner.mdp.bridge cimport MDP
from rl.simulation.observation_model cimport ObservationModel

cdef int GOES_ON, ARRIVED, STUCK

@cython.final
cdef class HiddenWorld:
    cdef readonly MDP mdp
    cdef readonly ObservationModel observation_model
    cdef TupleTable table
    cdef Stack observations

    cpdef int observation(self, int state) except -1
    cpdef int find(self, HiddenWorld other, int state) except -2
    cpdef int true_action(self, int state, int action) noexcept
