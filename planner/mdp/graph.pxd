from planner.runtime.stack cimport Stack

cdef class Graph:
    cdef readonly object budget
    cdef readonly Stack is_goal
    cdef public int[::1] sources, targets, operators
    cdef public int edge_count

    cdef int add_edge(self, int source, int operator, int target) except -1
