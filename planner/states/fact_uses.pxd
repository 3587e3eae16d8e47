cimport cython

from planner.grounding.rules cimport Rules
from planner.runtime.rows cimport Rows
from planner.runtime.stack cimport Stack

@cython.locals(rules=Rules, is_alone=Stack, fact=int)
cpdef list facts_needing_a_bit(object task, object budget)

@cython.locals(
    preconditions=Rows, keys=Rows, sizes=Stack, users=Stack, always=int, best=int, operator=int
)
cpdef Rows operator_index(object task, list group_sizes, object budget)
