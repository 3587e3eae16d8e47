"""The h-add heuristic (Bonet and Geffner 2001, "Planning as heuristic search")."""

from planner.heuristics.relaxation import Relaxation


class HAdd(Relaxation):
    """With deletes ignored, a set of facts costs the sum of its members' costs."""

    admissible = False  # a step that serves two facts is counted twice
    is_additive = True
