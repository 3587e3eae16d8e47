cimport cython
from libc.stdint cimport int64_t

from planner.runtime.random_numbers cimport RandomNumbers

cdef int RATE_BITS

cdef class TabularAgent:
    cdef object budget
    cdef readonly RandomNumbers random
    cdef readonly double alpha, gamma, epsilon, floor
    cdef bint breaks_ties_at_random
    cdef readonly double[::1] q, values
    cdef double[::1] rates
    cdef readonly long long[::1] visits
    cdef readonly int[::1] first_actions, best_actions
    cdef readonly int state_count
    cdef readonly int64_t update_count
    cdef public int64_t watched_updates
    cdef public object watcher

    cpdef int choose(self, int state) except -1
    cpdef void update(self, int state, int action, double reward, int next_state) except *
    cpdef void end_episode(self, bint is_cut_off) except *
    cpdef void meet(self, int state) except *
    cpdef double share(self, int state, int action) except -1
    @cython.final
    cdef inline int count_actions(self, int state) noexcept
    cpdef int any_action(self, int state) noexcept
    cpdef int learn(
        self, int state, int action, double reward, int next_state, double next_value
    ) except -1
    @cython.final
    cdef inline double step_size(self, int action) noexcept
    @cython.final
    cdef inline int save_update(
        self, int state, int action, double reward, int next_state, double next_value, double q
    ) except -1
    cdef inline int check(self, int state, int action) except -1
    @cython.locals(other=int, best=int)
    cdef inline void store(self, int state, int action, double value) noexcept
    cpdef void scale_values(self, double factor) noexcept
    cdef int add_state(self, int action_count) except -1
    cdef inline double _rate(self, int64_t visits) noexcept
    @cython.locals(other=int)
    cdef inline int _any_best_action(self, int state) noexcept
