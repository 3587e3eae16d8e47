cimport cython

from planner.runtime.rows cimport Rows
from planner.runtime.stack cimport Stack
from planner.runtime.tuple_table cimport TupleTable
from planner.states.space cimport StateSpace
from planner.mdp.bridge cimport MDP
from planner.runtime.random_numbers cimport RandomNumbers
from rl.simulation.observation_model cimport ObservationModel

cdef int GOES_ON, ARRIVED, STUCK
cdef double MIN_CHANCE

@cython.final
cdef class HiddenWorld:
    cdef readonly MDP mdp
    cdef readonly ObservationModel observation_model
    cdef TupleTable table
    cdef Stack observations
    cdef public int state
    cdef readonly int operator

    @cython.locals(space=StateSpace)
    cpdef int observation(self, int state) except -1
    @cython.locals(rows=Rows, seen=int)
    cpdef int find(self, HiddenWorld other, int state) except -2
    @cython.locals(own=int)
    cpdef int meaning(self, int state, int action) noexcept
    cpdef int take(self, int action, RandomNumbers random) except -1
    @cython.locals(joint=dict, state=int, chance=double, branch=int)
    cpdef dict forward(self, int[::1] states, double[::1] chances, int action, int observation)
