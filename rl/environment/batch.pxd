cimport cython
from libc.stdint cimport int64_t

from planner.mdp.bridge cimport MDP
from planner.states.space cimport StateSpace
from rl.simulation.observation_model cimport ObservationModel
from rl.simulation.simulator cimport Simulator

cdef void _clear(signed char[::1] entries, int64_t start, int64_t end) noexcept

@cython.final
cdef class SimulatorBatch:
    cdef readonly MDP mdp
    cdef readonly list simulators
    cdef ObservationModel observation_model
    cdef int[::1] operators, actions, columns
    cdef signed char[::1] facts, masks
    cdef long long[::1] lengths
    cdef unsigned long long[::1] seeds
    cdef int64_t fact_count, action_count, max_kept
    cdef readonly int64_t length
    cdef readonly bint terminated, has_succeeded

    @cython.locals(simulator=Simulator)
    cpdef int reset(self, int row) except -1
    @cython.locals(simulator=Simulator, reward=double)
    cpdef double step(self, int row, int64_t action) except? -1
    @cython.locals(has_ended=bint)
    cpdef int step_all(
        self, long long[::1] actions, int64_t cap, double[::1] rewards, signed char[::1] flags
    ) except -1
    @cython.locals(simulator=Simulator)
    cpdef list snapshot(self)
    @cython.locals(simulator=Simulator)
    cpdef int restore(self, list snapshot) except -1
    cdef int _true_action(self, int state, int64_t action) except -2
    @cython.locals(at=int64_t)
    cdef void _show(self, int row, int state) noexcept
    @cython.locals(simulator=Simulator)
    cdef int _forget_states(self) except -1
    cdef int _place(self, Simulator simulator, StateSpace space, int state) except -1
