cimport cython

from planner.runtime.rows cimport Rows
from planner.runtime.stack cimport Stack
from planner.runtime.tuple_table cimport TupleTable
from planner.states.space cimport StateSpace
from planner.mdp.bridge cimport MDP
from rl.simulation.observation_model cimport ObservationModel

cdef int GOES_ON, ARRIVED, STUCK

@cython.final
cdef class HiddenWorld:
    cdef readonly MDP mdp
    cdef readonly ObservationModel observation_model
    cdef TupleTable table
    cdef Stack observations

    @cython.locals(space=StateSpace)
    cpdef int observation(self, int state) except -1
    @cython.locals(rows=Rows, seen=int)
    cpdef int find(self, HiddenWorld other, int state) except -2
    @cython.locals(own=int)
    cpdef int true_action(self, int state, int action) noexcept
